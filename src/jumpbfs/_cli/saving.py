"""Results as files: CSV, JSON and .npy."""

import json
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.judge_interface import Write
from .tables import text_rows


def _save_csv(write: Write, found: NDArray[Any]) -> None:
    """A blank line parts the layers of a 3-D map."""
    for number, layer in enumerate(found.reshape(-1, *found.shape[-2:])):
        if number:
            write(b"\n")
        for text in text_rows(layer, repr, ","):
            write(text)


def _save_json(write: Write, found: NDArray[Any]) -> None:
    """The brackets after a block of rows are held back, until it is known what follows them."""
    opening = b'{"distances": ' + b"[" * found.ndim
    for layer in found.reshape(-1, *found.shape[-2:]):
        for text in text_rows(layer, repr, ", ", "], ["):
            write(opening + text.removesuffix(b"], ["))
            opening = b"], ["
        opening = b"]], [["
    write(b"]" * found.ndim + b"}\n")


def _save_npy(write: Write, found: NDArray[Any]) -> None:
    file: Any = SimpleNamespace(write=write)
    np.save(file, found)


SAVE_MAP: dict[str, Callable[[Write, NDArray[Any]], None]] = {
    "csv": _save_csv,
    "json": _save_json,
    "npy": _save_npy,
}


def save_path(write: Write, path: list[Any] | None, **more: float | None) -> None:
    answer = {"moves": len(path) - 1 if path else None, **more, "path": path}
    write(json.dumps(answer).encode() + b"\n")


def cost_text(cost: float) -> str:
    """Whole totals are exact. Others are cut short of their rounding errors."""
    return str(cost) if isinstance(cost, int) else f"{cost:.10g}"
