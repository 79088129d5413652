"""A file of costs: a grid of numbers in text, or `.npy`."""

import io
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._blocks import blocks
from .._errors import InputError, quote
from .._text.numbers import DIGIT_VALUES, unexpected
from . import hints
from .arrays import kind_of, read_npy
from .fields import Fields, Symbols, as_utf8
from .grids import Grid
from .heading import Heading
from .legend import Legend
from .text import Line, LineReader
from .values import first_cell

_EXPECTED = "a cost from 0, or inf"
_TIGHT_COMMA = re.compile(r"\d,\d")
_OTHER_SEPARATOR = re.compile(r"\d(?:\s*;\s*|\s+)\w")


def read_costs(stream: "io.BufferedReader[Any]", name: str) -> NDArray[Any]:
    """The costs: integers if every one is whole and finite, and otherwise float64."""
    costs = read_npy(stream) if kind_of(stream, name) == ".npy" else _read_text(stream)
    is_whole = True
    for block in blocks(costs.shape):
        part = costs[block]
        if not (part >= 0).all():
            cell = first_cell(~(part >= 0), block)
            raise InputError(f"cell {cell}: expected {_EXPECTED}, found {costs[cell]}")
        if is_whole and part.dtype.kind == "f":
            is_whole = float(part.max()) < 2**63 and bool((part == np.floor(part)).all())
    if costs.dtype.kind in "iu":
        return costs
    return costs.astype(np.int64 if is_whole else np.float64, copy=False)


def _read_text(stream: object) -> NDArray[np.float64]:
    lines = LineReader(stream)
    heading = Heading(lines)
    heading.take_from_costs()
    grid = _CostGrid(heading, Legend(), _as_floats)
    rows = grid.read(lines)
    hints.give(grid.looks.several_boards() or grid.looks.header())
    return np.frombuffer(bytearray().join(rows), np.float64).reshape(-1, grid.cols)


class _CostGrid(Grid):
    def _add(self, line: Line, fields: Fields, lines: LineReader) -> None:
        if _has_comma_in_number(line.text):
            cause = "write 1.5 or 1000, with no comma inside a number"
            raise InputError(f"{cause}: found {quote(line.text)}", line.number)
        super()._add(line, fields, lines)

    def _is_packed(self, field: str) -> bool:
        return field.isdigit()

    def _hint(self, line: Line, *, is_on_top: bool) -> str:
        return ""  # the legend and skip_lines are for the board's file


def _has_comma_in_number(text: str) -> bool:
    """`1,5;2,5` is two costs as a German spreadsheet saves them, and must not be read as four."""
    may_have_both = "," in text and any(separator in text for separator in "; \t")
    return may_have_both and bool(_OTHER_SEPARATOR.search(text) and _TIGHT_COMMA.search(text))


def _as_floats(symbols: Symbols) -> bytes:
    costs = _parse(symbols)
    if costs is None:
        culprit = next(symbol for symbol in symbols if _parse([symbol]) is None)
        raise unexpected(_EXPECTED, as_utf8(culprit))
    return costs.tobytes()


def _parse(symbols: Symbols) -> NDArray[np.float64] | None:
    if isinstance(symbols, str) and (digits := as_utf8(symbols)).isdigit():
        return np.frombuffer(digits.translate(DIGIT_VALUES), np.uint8).astype(np.float64)
    try:
        costs = np.fromiter(map(float, symbols), np.float64, len(symbols))
    except ValueError:
        return None
    return costs if (costs >= 0).all() else None
