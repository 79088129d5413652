"""A file of costs: a grid of numbers in text, an ESRI grid, JSON, `.npy` or a GeoTIFF."""

from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, quote, warn
from .._rules.cost_range import LARGEST_EXACT
from .._text.numbers import DIGIT_VALUES
from .._values import Cell
from .doubts import check_doubts
from .fields import BOOLS, Symbols
from .header import Header
from .legend import Legend
from .table import Table
from .translator import Translator, is_among

# The numbers, and a mask of the cells that are walls.
CostsAndGaps = tuple[NDArray[Any], NDArray[np.bool_]]


class CostFile(NamedTuple):
    values: NDArray[Any]
    gaps: NDArray[np.bool_]  # the cells that are walls
    esri: dict[str, str]  # its header, if it is such a grid

    def with_infinite_gaps(self) -> NDArray[Any]:
        return np.where(self.gaps, np.inf, self.values) if self.gaps.any() else self.values


def costs_of_text(
    lines: list[str], skip_lines: int | None, board: Cell | None, *, is_cut: bool = False
) -> CostFile | None:
    """`board` is the shape that they go with, if any. A file's cut start is only checked."""
    header = Header(lines, skip_lines, is_alone=board is None)
    if (nodata := header.take_esri()) is not None:
        return None if is_cut else CostFile(*read_esri(header, nodata), header.esri)
    header.take_from_costs(board)
    table = Table(header, Translator(Legend()), _as_floats, is_board=False)
    if is_cut:
        return None
    check_doubts(table)
    values = np.frombuffer(table.rectangle()).reshape(len(table.rows), -1)
    header.note_skipped()
    return CostFile(values, np.zeros(values.shape, bool), {})


def read_esri(header: Header, nodata: float) -> CostsAndGaps:
    """The values below an ESRI header, whose rows may break anywhere."""
    (rows, cols), below = header.size or (0, 0), header.lines[header.top :]
    found: dict[str, Any] = dict.fromkeys(below)
    for line in found:
        try:
            found[line] = _as_floats(line.split())
        except InputError as error:
            raise InputError(error.args[0], header.top + below.index(line) + 1) from None
    data = bytearray().join(map(found.__getitem__, below))
    if (count := len(data) // 8) != rows * cols:
        raise InputError(f"the grid has {count:,} values, but its header says {rows} x {cols}")
    values = np.frombuffer(data).reshape(rows, cols)
    with np.errstate(over="ignore"):
        # GDAL holds such a grid as float32, and may write more digits in it than in the header.
        is_int32, single = nodata % 1 == 0 and abs(nodata) < 2**31, np.float32(nodata)
        if not is_int32 and 0 < abs(single) < np.inf:
            return values, values.astype(np.float32) == single
    return values, is_among(values, [nodata])


def checked_costs(
    values: NDArray[Any], gaps: NDArray[np.bool_], walls: Legend | None
) -> CostsAndGaps:
    """The costs are integers if every one is whole and finite, and otherwise float64."""
    if walls:
        if any(isinstance(symbol, str) for symbol in walls.named) or walls.texts:
            raise InputError("among costs, --walls names numbers, as in --walls=-1,0 or 200..255")
        gaps = gaps | is_among(values, list(walls.named))
        if walls.named and not gaps.any():
            warn("no cell matches the legend's walls")
    if gaps.any():
        values = np.where(gaps, 1, values)
    if not (is_cost := values >= 0).all():
        cell = tuple(map(int, np.unravel_index(is_cost.argmin(), values.shape)))
        found = f"{values[cell]:.17g}"
        remedy = f"{'' if walls else 'leave the board out and '}give --walls={found}"
        cause = f"cell {cell}: expected a cost from 0, or inf, found {found}"
        raise InputError(f"{cause}; if it stands for a wall, {remedy} (walls= in Python)")
    if values.dtype.kind in "iu":
        return values, gaps
    is_whole = float(values.max(initial=0)) < 2**63 and (values == np.floor(values)).all()
    return values.astype(np.int64 if is_whole else np.float64, copy=False), gaps


def _as_floats(symbols: Symbols) -> NDArray[np.float64]:
    if isinstance(symbols, str) and (digits := symbols.encode(errors="replace")).isdigit():
        return np.frombuffer(digits.translate(DIGIT_VALUES), np.uint8).astype(float)
    if (values := _parse(symbols)) is None:
        symbols = [str(BOOLS.get(symbol.lower(), symbol)) for symbol in symbols]
        values = _parse(symbols)
    if values is None:
        culprit = next(symbol for symbol in symbols if _parse([symbol]) is None)
        found = quote(culprit) if culprit else "an empty field; fill it in"
        advice = ": write it with no comma, as in 1200 or 1.5" * ("," in culprit)
        advice += "; part the numbers with commas" * ("|" in culprit or ":" in culprit)
        raise InputError(f"expected a number, found {found}{advice}")
    for text in map(symbols.__getitem__, (abs(values) >= LARGEST_EXACT).nonzero()[0].tolist()):
        if text.lstrip("+-").isdigit() and Decimal(text) != float(text):
            raise InputError(f"{quote(text)} would be rounded, as it is above 2^53")
    return values


def _parse(symbols: Symbols) -> NDArray[np.float64] | None:
    try:
        # Python would take 1_0 for 10.
        return None if "_" in "".join(symbols) else np.fromiter(map(float, symbols), float)
    except ValueError:
        return None
