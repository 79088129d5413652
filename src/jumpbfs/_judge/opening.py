"""The top of a judge file: its titles, its case count, and which format its first case shows."""

from __future__ import annotations

from .._errors import InputError
from .._text.lines import EMPTY_FIELD, LONGEST_TEXT, Lines, too_long
from .._text.numbers import is_number
from .checkers import CheckersCase
from .header import read_count, read_header, read_square

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._backends.interface import Backend


def _is_title(text: bytes) -> bool:
    """A title does not start like a number. It may hold one, but not straight after a comma."""
    start = text.lstrip(b" ").removeprefix(b'"')
    if start[:1].isdigit() or text.lstrip(b" ").startswith((b"+", b"-")):
        return False
    if start.startswith((b"+", b"-")) and start[1:2].isdigit():
        return False
    import re  # slow to import, and most files have no title

    numbers = re.findall(rb'(,[ "+-]*)?\d+(?:\.\d+)*', text)
    return numbers in ([], [b""])


def skip_titles(lines: Lines) -> tuple[bytes | None, int]:
    """Returns the first title and the number of titles."""
    first, count = None, 0
    while True:
        with lines.lookahead():
            text = lines.next_text()
        if text is None:
            return first, count
        is_blank = not text.replace(b'""', b"").strip(b" ,")
        is_skipped = len(text) <= LONGEST_TEXT if is_blank else _is_title(text)
        if not is_skipped:
            return first, count
        lines.next_text()
        if len(text) > LONGEST_TEXT:
            raise too_long("a title", text, lines.number)
        if not is_blank:
            first, count = first or text.strip(b" ,"), count + 1


def _values_on_next_line(lines: Lines) -> list[bytes]:
    """The first few values, which are enough to tell whether there are one, two, four or more."""
    try:
        values = lines.take_up_to(10) if lines.next_line() else []
    except InputError:
        return []
    return [value for value in values if value != EMPTY_FIELD]


def take_count(lines: Lines) -> int | None:
    with lines.lookahead():
        first = _values_on_next_line(lines)
        second = _values_on_next_line(lines) if len(first) == 1 else []
    is_count = len(second) in (2, 4) and all(map(is_number, first + second))
    return read_count(lines) if is_count else None


def detect_format(lines: Lines, backend: Backend, count: int | None) -> str:
    with lines.lookahead():
        first = len(_values_on_next_line(lines))
        if first != 4 and (first != 2 or len(_values_on_next_line(lines)) != 2):
            return "checkers"
    last_line = _end_of_two_column_board(lines, backend)
    if last_line is None:
        return "knight"
    if _is_knight_input(lines, last_line, count):
        raise InputError(
            "these lines are both a checkers board and knight cases: "
            "choose with --format checkers or --format knight",
            last_line,
        )
    return "checkers"


def _end_of_two_column_board(lines: Lines, backend: Backend) -> int | None:
    with lines.lookahead():
        try:
            header = read_header(lines, "checkers")
            if header and header[1] == 2:
                CheckersCase(lines, backend, header)  # raises unless a whole board follows
                return lines.number
        except InputError:
            pass
    return None


def _is_knight_input(lines: Lines, last_line: int, count: int | None) -> bool:
    """Whether the lines up to `last_line` are whole cases, without waiting for a later one."""
    cases = 0
    with lines.lookahead():
        try:
            while lines.number < last_line or lines.has_more():
                header = read_header(lines, "knight")
                if header is None:
                    return lines.number == last_line and count in (None, cases)
                if lines.number == last_line and len(lines.peek(2)) < 2:
                    return False
                read_square(lines, header[0])
                cases += 1
        except InputError:
            return False
    return count is None or cases <= count
