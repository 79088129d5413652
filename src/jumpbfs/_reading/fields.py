"""A line of a board's text as the symbols on it."""

import re
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from .._text.lines import LOOKALIKES
from .._text.numbers import is_number

Symbols = str | list[str]  # a str has one symbol in each character

# Every kind of comma that separates is replaced by this. A real comma would not do, since a legend
# may make that a cell, whereas no line holds a line end.
COMMA = "\n"
_SPELLINGS = {
    spelling: plain.replace(",", COMMA)
    for spelling, plain in {"\t": " ", ",": ",", ";": ",", **LOOKALIKES}.items()
}
_BLANKS = ' "' + "".join(spelling for spelling in _SPELLINGS if not spelling.isdigit())
_FIRST_GAP = re.compile(r"[^ \n]( {0,8}\n {0,8}| {1,8})[^ \n]")
_EMPTY_QUOTES = re.compile(r'(?<![^ \n])""(?![^ \n])')
_QUOTED = re.compile(r'(?<![^ \n])"([^ \n]+)"(?![^ \n])')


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
        separators = "".join(spelling for spelling, _ in self._spellings)
        self.punctuation = separators + (' "' if self._has_quotes else " ")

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
