"""A text file as numbered lines, and a line as the symbols on it.

Judge input is a stream of numbers, which `_text.lines` reads. A board needs each line as it was
written, since a legend may turn any separator into a cell.
"""

import codecs
import io
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from .._backends.layout import MOST_AREA
from .._errors import InputError
from .._text.lines import LONGEST_TEXT, LOOKALIKES, too_long
from .._text.numbers import is_number
from .._text.source import Source

Symbols = str | list[str]  # a str has one symbol in each character

COMMA = "\n"  # stands for every kind of comma, as no line holds it and so no legend can name it
_SPELLINGS = {
    spelling: plain.replace(",", COMMA)
    for spelling, plain in {"\t": " ", ",": ",", ";": ",", **LOOKALIKES}.items()
}
_BLANKS = ' "' + "".join(spelling for spelling in _SPELLINGS if not spelling.isdigit())
_CTRL_Z = "\x1a"  # ends a file on DOS
_FIRST_GAP = re.compile(r"[^ \n]( {0,8}\n {0,8}| {1,8})[^ \n]")
_EMPTY_QUOTES = re.compile(r'(?<![^ \n])""(?![^ \n])')
_QUOTED = re.compile(r'(?<![^ \n])"([^ \n]+)"(?![^ \n])')
_LONGEST_LINE = 2 * MOST_AREA
_MOST_BLANK_LINES = 1 << 20  # in a row


class Line(NamedTuple):
    number: int
    text: str
    is_preview: bool = False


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
    """Only a row of cells may be very long."""
    if line.is_preview:
        raise too_long("a line that is no row", line.text, line.number)


def as_utf8(text: str) -> bytes:
    """Text as `_text.numbers` takes it, with the bytes that were not UTF-8 put back."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # half of a surrogate pair, as JSON allows
        return text.encode(errors="surrogatepass")


def is_numeral(field: str) -> bool:
    return '"' not in field and is_number(as_utf8(field))


def is_blank(text: str) -> bool:
    return not text.strip(_BLANKS)


def _decode(source: Source) -> Iterator[str]:
    utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
    while source.fill():
        yield decoder.decode(bytes(memoryview(source.data)[source.position : source.end]))
        source.position = source.end
    yield decoder.decode(b"", final=True)


def _join(pieces: list[str]) -> str:
    return "".join(pieces).lstrip("\ufeff")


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
        self.punctuation = " " + '"' * self._has_quotes + "".join(dict(self._spellings))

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


def symbols_alike(text: str, model: str, punctuation: str, count: int) -> str:
    """All the symbols of the leading lines that are laid out like `model`, with `count` on each.

    Nearly every large file has one character for a cell and the same punctuation on each line. Its
    text is then a table of bytes, from which NumPy cuts the columns that hold the cells.
    """
    model, punctuation = model + "\n", punctuation + "\n"
    if len(text) < len(model) or not (text.isascii() and model.isascii()):
        return ""
    pattern = np.frombuffer(model.encode(), np.uint8)
    is_fixed = np.isin(pattern, [ord(character) for character in punctuation])
    if len(model) - np.count_nonzero(is_fixed) != count:
        return ""
    codes = np.frombuffer(text.encode(), np.uint8, len(text) - len(text) % len(model))
    table = codes.reshape(-1, len(model))
    differs = ((table != pattern) & is_fixed).ravel()
    table = table[: differs.argmax() // len(model)] if differs.any() else table
    symbols = table.take(np.flatnonzero(~is_fixed), axis=1).tobytes().decode()
    return "" if any(character in symbols for character in punctuation) else symbols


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
