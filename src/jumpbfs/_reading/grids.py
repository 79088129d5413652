"""A board in text: a grid of characters or numbers, a Moving AI map or an ESRI grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError
from .._types import BoardArray
from .._values import WALL
from .costs import read_esri
from .doubts import advising_to_skip, check_doubts
from .header import Header
from .legend import MOVING_AI, has_numbers
from .table import Table
from .translator import UNKNOWN, Translator


def read_grid(
    lines: list[str], translator: Translator, skip_lines: int | None, *, is_cut: bool = False
) -> BoardArray:
    """Of the start of a file, which `is_cut`, only the symbols are checked."""
    header, legend, nothing = Header(lines, skip_lines), translator.legend, np.empty(0, np.uint8)
    if (nodata := header.take_esri()) is not None:
        return nothing if is_cut else _esri_cells(*read_esri(header, nodata), translator)
    header.take_from_board(legend)
    if header.is_moving_ai:
        translator.use(MOVING_AI)
    table = Table(header, translator, translator.row, is_board=True)
    translator.has_numbers = any(has_numbers(table.line(n)) for n in table.numbers[-1:])
    if is_cut and UNKNOWN not in translator.seen.values():
        return nothing
    check_doubts(table)
    with advising_to_skip(header, lambda count: read_grid(lines, Translator(legend), count)):
        cells = _cells_of(table)
    header.note_skipped()
    return cells


def _esri_cells(values: NDArray[Any], gaps: NDArray[Any], translator: Translator) -> BoardArray:
    """Any other value stands in for the gaps, which no legend need name."""
    cells = translator.array(np.where(gaps, values.flat[gaps.argmin()], values))
    cells[gaps] = WALL
    if gaps.any() and (nodata := values.item(gaps.argmax())) in translator.legend.named:
        translator.seen[nodata] = WALL
    return cells


def _cells_of(table: Table) -> BoardArray:
    translator = table.translator
    for number, row in zip(table.numbers, table.rows, strict=True):
        if UNKNOWN in row:
            symbols = table.split(number)[0][-len(row) :]
            raise InputError(translator.refusal(symbols[row.index(UNKNOWN)]), number)
    if table.is_literal:
        table.fill_out(translator.row(" "))
    return np.frombuffer(table.rectangle(), np.uint8).reshape(len(table.rows), -1)
