"""A text file as numbered lines.

Judge input is a stream of numbers, which `_text.lines` reads. A board needs each line as it was
written, since a legend may turn any separator into a cell.
"""

import codecs
import io
from collections.abc import Iterator
from typing import NamedTuple

from .._backends.layout import MOST_AREA
from .._errors import InputError
from .._text.lines import LONGEST_TEXT, too_long
from .._text.source import Source
from .fields import is_blank

_CTRL_Z = "\x1a"  # ends a file on DOS
_LONGEST_LINE = 2 * MOST_AREA
_MOST_BLANK_LINES = 1 << 20  # in a row


class Line(NamedTuple):
    number: int
    text: str
    is_preview: bool = False  # only the start of a very long line, which will follow in full


class LineReader:
    """Iterates over lines, once. A very long line is previewed first, to refuse endless junk."""

    def __init__(self, stream: object) -> None:
        self.number = 0  # of the last line that has ended
        self._chunk, self._position = "", 0
        self._has_offered = False
        self._lines = self._read(Source(stream))

    def __iter__(self) -> Iterator[Line]:
        return self._lines

    def skip(self, count: int) -> None:
        while self.number < count and (line := next(self._lines, None)):
            check_length(line)

    def offer(self) -> str:
        """The text that is at hand after the last line. A refused offer is not made again."""
        text = "" if self._has_offered else self._chunk[self._position :]
        self._has_offered = True
        return text

    def accept(self, count: int, length: int) -> None:
        """Pass over `count` offered lines of this length, which includes the line's end."""
        self.number += count
        self._position += count * length

    def _read(self, source: Source) -> Iterator[Line]:
        pieces: list[str] = []
        length = blank_lines = 0
        for chunk in _decode(source):
            self._chunk, self._position, self._has_offered = chunk, 0, False
            while (end := chunk.find("\n", self._position)) >= 0:
                text = _join([*pieces, chunk[self._position : end]])
                self.number, self._position, pieces, length = self.number + 1, end + 1, [], 0
                blank_lines = blank_lines + 1 if is_blank(text) else 0
                if blank_lines > _MOST_BLANK_LINES:
                    raise InputError(f"more than {_MOST_BLANK_LINES:,} blank lines", self.number)
                yield Line(self.number, text)
            pieces.append(chunk[self._position :])
            if length <= LONGEST_TEXT < length + len(pieces[-1]):
                yield Line(self.number + 1, _join(pieces), is_preview=True)
            length += len(pieces[-1])
            if length > _LONGEST_LINE:
                raise InputError("a line is longer than the limit of 2 GiB", self.number + 1)
        if length:
            self.number += 1
            yield Line(self.number, _join(pieces).removesuffix(_CTRL_Z))


def check_length(line: Line) -> None:
    """Refuse a very long line. Call this for every line that is not a row of cells."""
    if line.is_preview:
        raise too_long("a line that is no row", line.text, line.number)


def _decode(source: Source) -> Iterator[str]:
    utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
    while source.fill():
        yield decoder.decode(bytes(memoryview(source.data)[source.position : source.end]))
        source.position = source.end
    yield decoder.decode(b"", final=True)


def _join(pieces: list[str]) -> str:
    return "".join(pieces).lstrip("\ufeff")
