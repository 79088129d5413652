"""Results as files: CSV, JSON, .npy and pictures."""

import io
import json
from collections.abc import Callable, Iterator

import numpy as np

from .._backends.judge_interface import Write
from .._draw.plot import figure_size, plot
from .._types import BoardLike, MapArray
from .._values import UNREACHABLE, Cell
from .tables import Labels, row_blocks


def _number_rows(found: MapArray, between: str, line_end: str) -> Iterator[bytes]:
    labels = Labels([str(n) for n in range(UNREACHABLE, found.max() + 1)], between, line_end)
    return (labels.rows(found[block] - UNREACHABLE) for block in row_blocks(found.shape))


def _save_csv(write: Write, found: MapArray) -> None:
    for text in _number_rows(found, ",", "\n"):
        write(text)


def _save_json(write: Write, found: MapArray) -> None:
    opening = b'{"distances": [['
    for text in _number_rows(found, ", ", "], ["):
        write(opening + text.removesuffix(b"], ["))
        opening = b"], ["
    write(b"]]}\n")


def _save_npy(write: Write, found: MapArray) -> None:
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(found))
    write(header.getvalue())
    write(found.data.cast("B"))


SAVE_MAP: dict[str, Callable[[Write, MapArray], None]] = {
    "csv": _save_csv,
    "json": _save_json,
    "npy": _save_npy,
}


def save_path(write: Write, path: list[Cell] | None) -> None:
    write(json.dumps({"moves": len(path) - 1 if path else None, "path": path}).encode() + b"\n")


def save_picture(
    write: Write,
    kind: str,
    title: str,
    board: BoardLike,
    found: MapArray,
    path: list[Cell] | None = None,
) -> None:
    from matplotlib.figure import Figure  # without pyplot, so that no window system is sought

    figure, picture = Figure(figure_size(*found.shape)), io.BytesIO()
    plot(board, found, path=path, ax=figure.add_subplot()).set_title(title)
    figure.savefig(picture, format=kind, dpi=150, bbox_inches="tight")
    write(picture.getvalue())
