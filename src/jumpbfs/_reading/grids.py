"""A board in text: a grid of characters or numbers, a Moving AI map or an ESRI grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, advised, counted, quote
from .._types import BoardArray
from .._values import WALL
from .costs import read_esri
from .doubts import check_doubts
from .fields import PACKED, Splitter, characters
from .header import Header
from .legend import MOVING_AI, Legend, has_numbers, is_fraction
from .table import Table
from .translator import SPACE_AS_FLOOR, UNKNOWN, Translator


def read_grid(
    lines: list[str], translator: Translator, skip_lines: int | None, *, is_cut: bool = False
) -> BoardArray:
    """Of the start of a file, which `is_cut`, only the symbols are checked."""
    header, legend, nothing = Header(lines, skip_lines), translator.legend, np.empty(0, np.uint8)
    if (nodata := header.take_esri()) is not None:
        return nothing if is_cut else _esri_cells(*read_esri(header, nodata), translator)
    try:
        header.take_from_board(legend)
        if header.is_moving_ai:
            translator.use(MOVING_AI)
        table = Table(header, translator, translator.row, is_board=True)
        translator.has_numbers = any(has_numbers(table.line(n)) for n in table.numbers[-1:])
        if is_cut and UNKNOWN not in translator.seen.values():
            return nothing
        cells = _cells_of(table)
    except InputError as error:
        is_advised = 'floor=" ' in error.args[0]  # as by the doubt about spaces
        if not is_advised and _is_parted_unequally(header, legend):
            advised(error, SPACE_AS_FLOOR)
        raise
    header.note_skipped()
    return cells


def _is_parted_unequally(header: Header, legend: Legend) -> bool:
    """Whether the lines are equally long, but spaces part them into different numbers of cells."""
    lengths = {len(characters(line)) for line in set(header.lines[header.top :]) if line}
    if len(lengths) != 1 or " " in legend.named:
        return False
    # A first row such as `1  1` has been taken for the size, so all lines of that length count.
    lines = {line for line in header.lines[header.skip_lines :] if len(characters(line)) in lengths}
    rows = list(map(Splitter(legend.named, header.separator).split, lines))
    widths = {len(characters(fields[0]) if gaps == {PACKED} else fields) for fields, gaps in rows}
    return len(widths) > 1 and not any("".join(gaps).strip(" ") for _, gaps in rows)


def _esri_cells(values: NDArray[Any], gaps: NDArray[Any], translator: Translator) -> BoardArray:
    """Any other value stands in for the gaps, which no legend need name."""
    cells = translator.array(np.where(gaps, values.flat[gaps.argmin()], values))
    cells[gaps] = WALL
    if gaps.any() and (nodata := values.item(gaps.argmax())) in translator.legend.named:
        translator.seen[nodata] = WALL
    return cells


def _cells_of(table: Table) -> BoardArray:
    translator, size = table.translator, table.header.size
    unknown = None  # the first row that holds a symbol with no meaning
    if UNKNOWN in translator.seen.values():
        unknown = next((index for index, row in enumerate(table.rows) if UNKNOWN in row), None)
    # What follows a Moving AI map is named first, since it may show the signs of any doubt.
    first_fault = len(table.rows) - 1 if unknown is None else unknown
    if size and table.header.is_moving_ai and first_fault >= size[0]:
        number = table.numbers[size[0]]
        cause = f"{quote(table.line(number))} follows the map's {counted(size[0], 'row')}"
        raise InputError(f"{cause}; delete it, or correct the header's height", number)
    check_doubts(table)
    if unknown is not None:
        number, row = table.numbers[unknown], table.rows[unknown]
        text = table.line(number).strip()
        if translator.legend.roles or not is_fraction(text):  # A lone 1.5 was split as three cells.
            text = table.symbols(number)[-len(row) :][row.index(UNKNOWN)]
        cause, option = translator.refusal(text)
        raise advised(InputError(cause, number), option, table.advice_to_skip(number))
    if table.is_literal:
        table.fill_out(translator.row(" "))
    return np.frombuffer(table.rectangle(), np.uint8).reshape(len(table.rows), -1)
