"""The grammar of a board in text: characters, numbers, or a Moving AI map."""

from __future__ import annotations

from .._backends.layout import MOST_AREA
from .._errors import InputError, counted, quote
from .._text.lines import EMPTY_FIELD, LONGEST_TEXT, Lines
from .._text.numbers import CellReader, is_number, read_number, unexpected, unquote
from .._text.source import Source
from .._values import EMPTY, GOAL, PIECE, START, WALL

Grid = tuple[int, int, bytearray]  # rows, columns and the cells, row after row


class _Characters:
    """Turns characters into cells, as CellReader does numbers."""

    def __init__(self, spellings: dict[int, bytes], expected: str) -> None:
        self._all = b"".join(spellings.values())
        values = b"".join(bytes([cell]) * len(text) for cell, text in spellings.items())
        self._values = bytes.maketrans(self._all, values)
        self._expected = expected

    def packed(self, text: bytes) -> bytes:
        stray = text.lstrip(self._all)
        if stray:
            first = stray[:4].decode(errors="surrogateescape")[0].encode(errors="surrogateescape")
            raise unexpected(self._expected, first)
        return text.translate(self._values)

    def separate(self, values: list[bytes]) -> bytes:
        characters = [unquote(value) for value in values]
        for text in characters:
            if len(text) > 1:
                self.packed(text)
                raise unexpected("one cell between separators", text, ": an empty cell is '.'")
        return self.packed(b"".join(characters))


_DRAWN = _Characters(
    {EMPTY: b".", WALL: b"#Xx*@", PIECE: b"oO", START: b"Ss", GOAL: b"GgEe"},
    "one of . # o S G (or X * @ for a wall, E for a goal)",
)
_MOVING_AI = _Characters({EMPTY: b".GS", WALL: b"@OTW"}, "one of . G S @ O T W")


def read_grid(stream: object, *, moving_ai: bool = False) -> Grid:
    lines = Lines(Source(stream), comments=False)
    try:
        return _read_grid(lines, moving_ai)
    except InputError as error:
        raise InputError(error.args[0], error.line or lines.number or None) from None


def _read_grid(lines: Lines, moving_ai: bool) -> Grid:
    lines.longest_value = MOST_AREA  # a packed row
    _next_line(lines)
    first = lines.peek(3)
    shape: tuple[int, int] | None = None
    if moving_ai or first[0].lower() == b"type":
        shape = _moving_ai_shape(lines)
        _next_line(lines)
        return _read_rows(lines, _MOVING_AI, shape)
    if len(first) == 2 and all(map(is_number, first)):
        height, width = lines.take_up_to(2)
        shape = _shape(height, width, " (a first line of two numbers is rows and columns)")
        _next_line(lines)
    has_numbers = unquote(lines.peek(1)[0])[:1] in b"0123456789+-"
    reader = CellReader(b"01234", "0, 1, 2, 3 or 4") if has_numbers else _DRAWN
    return _read_rows(lines, reader, shape)


def _next_line(lines: Lines) -> None:
    if not lines.next_line():
        raise InputError("the input ends with no row of cells in it")


def _shape(height: bytes, width: bytes, hint: str = "") -> tuple[int, int]:
    rows, cols = (read_number(value, "a size") for value in (height, width))
    if min(rows, cols) < 1:
        raise InputError(f"a board cannot be {rows} x {cols}{hint}")
    check_size(rows * cols)
    return rows, cols


def check_size(cells: int) -> None:
    if cells > MOST_AREA:
        raise InputError(f"too many cells: the limit is 2^30 ({MOST_AREA:,})")


def _moving_ai_shape(lines: Lines) -> tuple[int, int]:
    fields: dict[bytes, bytes] = {}
    while len(fields) < 3:
        key, *rest = lines.take_up_to(3)
        if key.lower() not in {b"type", b"height", b"width"} - set(fields) or len(rest) != 1:
            raise unexpected("a Moving AI header of type, height and width", key)
        fields[key.lower()] = rest[0]
        _next_line(lines)
    last = b" ".join(lines.take_up_to(2))
    if last.lower() != b"map":
        raise InputError(f"expected 'map' to end a Moving AI header, found {quote(last)}")
    return _shape(fields[b"height"], fields[b"width"])


def _read_rows(
    lines: Lines, reader: CellReader | _Characters, shape: tuple[int, int] | None
) -> Grid:
    cells, rows = bytearray(), 0
    cols, authority = (shape[1], "the header says") if shape else (0, "row 1 has")
    while True:
        last_line = lines.number
        count = _read_row(lines, reader, cells)
        rows, cols = rows + 1, cols or count
        if count != cols:
            raise InputError(f"row {rows} has {counted(count, 'cell')}, but {authority} {cols}")
        lines.longest_value = max(LONGEST_TEXT, cols)
        if not lines.next_line():
            break
        if lines.last_commas_line > last_line:
            raise InputError("a row of empty fields", lines.last_commas_line)
        if shape and rows == shape[0]:
            raise InputError(f"more rows than the header's {rows}")
    if shape and rows < shape[0]:
        raise InputError(f"the input ends after {counted(rows, 'row')} of the header's {shape[0]}")
    return rows, cols, cells


def _read_row(lines: Lines, reader: CellReader | _Characters, cells: bytearray) -> int:
    before = len(cells)
    values = lines.take(1)
    text = unquote(values[0])
    is_packed = text != EMPTY_FIELD and (text.isdigit() or isinstance(reader, _Characters))
    if is_packed and not lines.has_more():
        cells += reader.packed(text)
    else:
        while values and len(cells) <= MOST_AREA:
            cells += reader.separate(values)
            values = lines.take(MOST_AREA)
    check_size(len(cells))
    return len(cells) - before
