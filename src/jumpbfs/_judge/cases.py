"""A judge file as a stream of cases, and the hand-off between it and a back end's scanner."""

from __future__ import annotations

from .._arguments import LARGEST
from .._errors import InputError, counted, quote
from .._text.lines import Lines
from .checkers import CheckersCase
from .header import read_header, read_square
from .opening import detect_format, skip_titles, take_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

    from .._backends.interface import Backend
    from .._backends.judge_interface import CaseScanner
    from .._text.source import Source
    from .._values import Cell

    KnightCase = tuple[int, int, Cell]  # n, k and the start
    Case = CheckersCase | KnightCase

# The scanner reads an unfinished case from its start each time that more input arrives. After this
# many tries the Python reader takes the case, or input that trickles in would take quadratic time.
_MOST_WAITS = 4


class Cases:
    """Iterates over the cases that the format's scanner, if there is one, does not answer."""

    def __init__(
        self,
        source: Source,
        backend: Backend,
        format: str,
        note: Callable[[str], None],
        scanners: Mapping[str, CaseScanner],
    ) -> None:
        self.done = 0
        self._lines = Lines(source, comments=True)
        self._backend = backend
        self.format = format
        self._note = note
        self._scanners = scanners
        self._count: int | None = None
        self._saw_data = False
        self._assumptions: list[str] = []  # for an error in the first case

    def __iter__(self) -> Iterator[Case]:
        lines = self._lines
        try:
            title, titles = skip_titles(lines)
            self._read_opening(titles)
            while case := self._read_case():
                if title and not self.done:
                    self._note(f"skipped {counted(titles, 'title line')}: {quote(title)}")
                yield case
                self.done += 1
                if scanner := self._scanners.get(self.format):
                    self._scan(scanner)
        except InputError as error:
            cause = error.args[0]
            if self._assumptions and not self.done:
                cause += f" ({', '.join(self._assumptions)})"
            raise InputError(cause, error.line or lines.number, self.done + 1) from None
        if self._count is not None and self.done < self._count:
            cause = f"the input ends after {counted(self.done, 'case')}, but its count is"
            raise InputError(f"{cause} {self._count}", lines.number, self.done + 1)
        if not self.done and (title or lines.saw_comment or self._saw_data):
            cause = "the input ends with no case in it"
            if titles > 1:
                cause += f", after {counted(titles, 'title line')}; a board file needs map or path"
            raise InputError(cause, lines.number)

    def _read_opening(self, titles: int) -> None:
        if titles:
            self._assumptions.append(f"after {counted(titles, 'title line')}")
        self._count = take_count(self._lines)
        if self._count is not None:
            self._assumptions.append(f"with line {self._lines.number} as the case count")
        if self.format == "auto":
            self.format = detect_format(self._lines, self._backend, self._count)
        self._assumptions.insert(0, f"read as {self.format}")

    def _read_case(self) -> Case | None:
        lines = self._lines
        if not (lines.has_more() or lines.next_line()):
            return None
        self._saw_data = True
        try:
            header = self._read_header()
        except InputError as error:
            hint = "; was the sample output pasted too?" if self.done else ""
            raise InputError(error.args[0] + hint, error.line) from None
        if header is None:
            return None
        if self.format == "knight":
            return (*header, read_square(lines, header[0]))
        return CheckersCase(lines, self._backend, header)

    def _read_header(self) -> tuple[int, int] | None:
        header = read_header(self._lines, self.format)
        if header and self.done == self._count:
            raise InputError(f"more cases than the count of {self._count}")
        if header is None and (extra := self._lines.next_value()):
            raise InputError(f"found {quote(extra)} after the closing 0 0")
        return header

    def _scan(self, scanner: CaseScanner) -> None:
        """Let the scanner answer cases until it meets one that it cannot take."""
        lines, source = self._lines, self._lines.source
        waits = 0
        while lines.between_lines():
            ran_out = True
            if source.position < source.lines_end:
                most = (self._count or LARGEST) - self.done
                text = source.data, source.position, source.lines_end
                position, cases, line_count, ran_out = scanner(*text, most)
                lines.skip_scanned(position, line_count)
                self.done += cases
                waits = 0 if cases else waits
            # To wait is safe only if the scanner has seen every ended line and found no fault.
            if not ran_out or waits == _MOST_WAITS:
                return
            waits += 1
            if not source.fill():
                return
