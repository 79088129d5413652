"""A line of text as the symbols on it."""

import re
from collections.abc import Container, Sequence

from .._text.lines import LOOKALIKES
from .._text.numbers import is_number

Symbols = str | list[str]  # a str has one symbol in each character
PACKED = ""  # the gap in a line with no separator
BOOLS = {"false": 0, "true": 1}

_BLANKS = ' \t,;"' + "".join(wide for wide in LOOKALIKES if not wide.isdigit())
_MARKS = "\u0300-\u036f\u20d0-\u20ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
# A flag, or a character with its accents, its skin tone and the emoji that are joined to it.
_CHARACTER = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|.(?:[{_MARKS}]|\u200d.)*", re.S)


def characters(text: str) -> Symbols:
    """Characters as a reader counts them. A variation selector changes only how one is drawn."""
    return text if text.isascii() else _CHARACTER.findall(re.sub("[\ufe0e\ufe0f]", "", text))


def is_numeral(field: str) -> bool:
    return field.isascii() and '"' not in field and is_number(field.encode())


def filled(lines: list[str], first: int) -> Sequence[int]:
    """The numbers of the lines that hold more than separators, counted from `first`."""
    blank = {line for line in set(lines) if not line.strip(_BLANKS)}
    numbers = range(first, first + len(lines))
    return [n for n in numbers if lines[n - first] not in blank] if blank else numbers


class Splitter:
    """Splits lines at each separator that is not among `named`, and at Excel's `separator`."""

    def __init__(self, named: Container[object] = (), separator: str = ",") -> None:
        spellings = [(w, plain) for w, plain in LOOKALIKES.items() if plain not in named]
        self._lookalikes = {ord(wide): plain for wide, plain in spellings if wide not in named}
        self._commas = "".join(c for c in {",", ";", separator} - {" ", "\t"} if c not in named)
        self._blanks = " " if "\t" in named else " \t"
        self._quote = "" if '"' in named else '"'
        self._gaps = self._commas + self._blanks
        self._punctuation = self._gaps + self._quote

    def split(self, line: str) -> tuple[Symbols, set[str]]:
        """The fields, of which some may be empty, and the kinds of gap between them."""
        if not line.isascii():
            line = line.translate(self._lookalikes)
        line = line.rstrip(self._gaps).lstrip(" ")
        if len(line) % 2 and (gap := line[1:2]) and gap in self._gaps:
            # Nearly every large board has one character for a cell, and slicing is fast.
            symbols, is_even = line[::2], line[1::2] == gap * (len(line) // 2)
            if is_even and not any(map(symbols.__contains__, self._punctuation)):
                return symbols, {gap}
        commas = "".join(comma for comma in self._commas if comma in line)
        if "\t" in self._blanks and "\t" in line:
            if commas or "\t" not in line.lstrip(self._blanks):
                line = line.replace("\t", " ").lstrip(" ")
            else:
                commas = "\t"
        gap = commas[:1] or " "
        others = f" {self._quote}{commas}".replace(gap, "")
        if any(c in line for c in others) or (gap == " " and "  " in line):
            fields = self._split_unevenly(line, re.escape(commas))
        else:
            fields = line.split(gap) if line else []
        if len(fields) == 1 and not commas:
            return fields, {PACKED}
        return fields, set(commas or re.findall(" +", line))

    def _split_unevenly(self, line: str, commas: str) -> list[str]:
        quoted = f'"([^"]*)"(?![^ {commas}])' if self._quote else "(?!)()"
        gap = f" *[{commas}] *| +" if commas else " +"
        pairs = re.findall(f"(?:{quoted}|([^ {commas}]*))(?:{gap}|$)", line)
        fields = [inside or bare for inside, bare in pairs]
        while fields and not fields[-1]:
            fields.pop()
        return fields
