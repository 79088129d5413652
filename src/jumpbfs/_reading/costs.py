"""A file of costs: a grid of numbers in text, or `.npy`."""

import io
import os
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._blocks import blocks
from .._errors import InputError, quote
from . import hints
from .arrays import is_npy, read_npy
from .grids import Grid
from .heading import Heading
from .legend import Legend
from .text import Line, Symbols, read_lines
from .values import first_cell

_EXPECTED = "a cost from 0, or inf"
_COMMA_IN_NUMBER = re.compile(r"\d,\d")
_OTHER_SEPARATOR = re.compile(r"\d(?:\s*;\s*|\s+)\w")


def read_costs(stream: "io.BufferedReader[Any]", name: str) -> NDArray[Any]:
    """The costs: integers if every one is whole and finite, and otherwise float64."""
    if is_npy(stream, os.path.splitext(name)[1].lower()):
        costs = read_npy(stream)
    else:
        costs = _read_text(stream)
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
    lines = map(_refuse_decimal_commas, read_lines(stream))
    heading = Heading(lines)
    heading.take_from_costs()
    grid = _CostGrid(heading, Legend(), _as_floats)
    grid.read(lines)
    hints.give(hints.skipped(heading.skipped), grid.looks.several_boards() or grid.looks.header())
    return np.frombuffer(bytearray().join(grid.rows), np.float64).reshape(-1, grid.cols)


def _refuse_decimal_commas(line: Line) -> Line:
    """Else `1,5;2,5` would be read as four costs."""
    text = line.text
    has_both = "," in text and (";" in text or "\t" in text or " " in text)
    if has_both and _COMMA_IN_NUMBER.search(text) and _OTHER_SEPARATOR.search(text):
        cause = "a comma stands inside a number: write 1.5 and 1000, and not 1,5 or 1,000"
        raise InputError(f"{cause}; found {quote(text)}", line.number)
    return line


class _CostGrid(Grid):
    def _is_packed(self, field: str) -> bool:
        return field.isdigit()

    def _hint(self, line: Line, is_on_top: bool) -> str:
        return ""  # a legend and skip_lines are for the board's file


def _as_floats(symbols: Symbols) -> bytes:
    if isinstance(symbols, str) and symbols.isascii() and symbols.encode().isdigit():
        return (np.frombuffer(symbols.encode(), np.uint8) - float(ord("0"))).astype("f8").tobytes()
    if not _are_costs(symbols):
        culprit = next(symbol for symbol in symbols if not _are_costs([symbol]))
        raise InputError(f"expected {_EXPECTED}, found {quote(culprit)}")
    return _parse(symbols).tobytes()


def _parse(symbols: Symbols) -> NDArray[np.float64]:
    return np.fromiter(map(float, symbols), np.float64, len(symbols))


def _are_costs(symbols: Symbols) -> bool:
    try:
        return bool((_parse(symbols) >= 0).all())
    except ValueError:
        return False
