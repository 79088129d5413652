"""A text file as numbered lines, and a line as the symbols on it.

Judge input is a stream of numbers, which `_text.lines` reads. A board needs each line as it was
written, since a legend may turn any separator into a cell.
"""

import codecs
import io
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from .._backends.layout import MOST_AREA
from .._errors import InputError
from .._text.lines import LONGEST_TEXT, LOOKALIKES
from .._text.source import Source

Symbols = str | list[str]  # a str has one symbol in each character

COMMA = "\n"  # stands for every kind of comma, as no line holds it and so no legend can name it
_SPELLINGS = {
    spelling: plain.replace(",", COMMA)
    for spelling, plain in {"\t": " ", ",": ",", ";": ",", **LOOKALIKES}.items()
}
_FIRST_GAP = re.compile(r"[^ \n]( {0,8}\n {0,8}| {1,8})[^ \n]")
_EMPTY_QUOTES = re.compile(r'(?<![^ \n])""(?![^ \n])')
_QUOTED = re.compile(r'(?<![^ \n])"([^ \n]+)"(?![^ \n])')
_LONGEST_LINE = 2 * MOST_AREA
_MOST_BLANK_LINES = 1 << 20


class Line(NamedTuple):
    number: int
    text: str
    is_preview: bool = False


def read_lines(stream: object) -> Iterator[Line]:
    """Every line. A very long one is previewed first, so that endless junk can be refused."""
    number, length, blank_lines = 1, 0, 0
    pieces: list[str] = []
    for text in _decode(Source(stream)):
        *ends, rest = text.split("\n")
        for end in ends:
            line = _join(number, [*pieces, end])
            blank_lines = 0 if line.text.strip(" \t,;") else blank_lines + 1
            if blank_lines > _MOST_BLANK_LINES:
                raise InputError(f"more than {_MOST_BLANK_LINES:,} blank lines in a row", number)
            yield line
            number, length, pieces = number + 1, 0, []
        pieces.append(rest)
        if length <= LONGEST_TEXT < length + len(rest):
            yield _join(number, pieces)._replace(is_preview=True)
        length += len(rest)
        if length > _LONGEST_LINE:
            raise InputError(f"a line is longer than the limit of {_LONGEST_LINE:,}", number)
    if length:
        last = _join(number, pieces)
        yield Line(number, last.text.removesuffix("\x1a"))  # Ctrl-Z ends a file on DOS


def _decode(source: Source) -> Iterator[str]:
    utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
    while source.fill():
        yield decoder.decode(bytes(memoryview(source.data)[source.position : source.end]))
        source.position = source.end
    yield decoder.decode(b"", final=True)


def _join(number: int, pieces: list[str]) -> Line:
    return Line(number, "".join(pieces).lstrip("\ufeff"))


class Fields(NamedTuple):
    """What stands between a line's separators. An empty field is an empty str in a list."""

    symbols: Symbols
    gap: str | None  # the spaces and COMMA after each field, or None where those differ


class Splitter:
    """Splits lines at every separator that is not among `named`, and at `separator` too."""

    def __init__(self, named: Container[object] = (), separator: str = ",") -> None:
        spellings = {separator: COMMA, **_SPELLINGS}.items()
        self._spellings = [pair for pair in spellings if pair[0] not in named and pair[0] != " "]
        self._has_quotes = '"' not in named

    def split(self, text: str) -> Fields:
        """A lone field comes in a list, since only the caller knows if it is a packed row."""
        for spelling, plain in self._spellings:
            if spelling in text:
                text = text.replace(spelling, plain)
        if self._has_quotes and '"' in text:
            text = "".join(_QUOTED.split(_EMPTY_QUOTES.sub(2 * COMMA, text)))
        text = text.rstrip(" " + COMMA).lstrip(" ")
        if COMMA not in text and " " not in text:
            return Fields([text] if text else [], "")
        return _evenly_spaced(text) or _split_anywhere(text)


def _evenly_spaced(text: str) -> Fields | None:
    """Single characters with the same gap between them are cut out as one slice, which is fast."""
    match = _FIRST_GAP.match(text)
    if not match:
        return None
    gap, step = match[1], len(match[1]) + 1
    symbols = text[::step]
    is_even = " " not in symbols and COMMA not in symbols
    for place, character in enumerate(gap, 1):
        is_even = is_even and text[place::step] == character * (len(symbols) - 1)
    return Fields(symbols, gap) if is_even else None


def _split_anywhere(text: str) -> Fields:
    if " " not in text:
        return Fields(text.split(COMMA), COMMA)
    if COMMA not in text:
        return Fields(list(filter(None, text.split(" "))), None)
    while "  " in text:
        text = text.replace("  ", " ")
    text = text.replace(" " + COMMA, COMMA).replace(COMMA + " ", COMMA)
    return Fields(text.replace(" ", COMMA).split(COMMA), COMMA)
