"""The legend: which symbol is which kind of cell. Text, lists, arrays and pictures all use it."""

import re
from collections.abc import Iterable, Iterator
from math import nan
from typing import Any, TypeAlias

import numpy as np

from .._arguments import show
from .._errors import InputError, JumpBFSError, printable
from .._text.lines import LOOKALIKES
from .._values import EMPTY, GOAL, PIECE, START, WALL
from .fields import BOOLS, Splitter, characters, is_numeral

Symbol: TypeAlias = str | float  # a character or a number; 1, 1.0 and True are one key of a dict
Alphabet: TypeAlias = dict[Symbol, int]
_Name: TypeAlias = str | int | np.integer[Any] | np.bool_
Names: TypeAlias = _Name | Iterable[_Name] | None

ROLES = {"walls": WALL, "floor": EMPTY, "pieces": PIECE, "start": START, "goal": GOAL}
GIVE_A_LEGEND = "name the symbols with a legend, such as walls= or floor= (--walls, --floor)"
NAME_A_NUMBER = "give a number, a list or a range, such as -1, [1, 2] or range(1, 4) (1,2 or 1..3)"
_MOST_SYMBOLS = 1 << 20
_PLAIN = str.maketrans({**LOOKALIKES, "−": "-", "－": "-"})


def _alphabet(spellings: dict[int, Iterable[Symbol]]) -> Alphabet:
    return {symbol: cell for cell, symbols in spellings.items() for symbol in symbols}


_DRAWN = _alphabet({EMPTY: ".", WALL: "#Xx*@", PIECE: "oO", START: "Ss", GOAL: "GgEe"})
USUAL = _DRAWN | {cell: cell for cell in ROLES.values()}
MOVING_AI = _alphabet({EMPTY: ".GSEgse", WALL: "@OTWotw"})
GREYS = _alphabet({WALL: range(128), EMPTY: range(128, 256)})
MARKS = _alphabet({START: "S", GOAL: "G"})


class Legend:
    """The symbols that a caller has named, by the keywords of `load_board`."""

    def __init__(self, **keywords: Names) -> None:
        given = {keyword: names for keyword, names in keywords.items() if names is not None}
        self.roles = {ROLES[keyword] for keyword in given}
        self.named: Alphabet = {}
        self.texts: list[str] = []  # each str that was taken as several characters
        for keyword, names in given.items():
            for symbol in self._symbols(names, keyword):
                if symbol in self.named:
                    first = next(key for key in given if ROLES[key] == self.named[symbol])
                    where = first if first == keyword else f"both {first} and {keyword}"
                    cause = f"{printable(repr(symbol))} is named twice, in {where}"
                    if isinstance(names, str) and re.search(r"\d\d|\d[ ,.-]+\d", names):
                        raise InputError(f"{cause}, as a str is characters; {NAME_A_NUMBER}")
                    raise JumpBFSError(cause)
                self.named[symbol] = ROLES[keyword]
                if len(self.named) > _MOST_SYMBOLS:
                    raise JumpBFSError(f"{keyword} passes the limit of {_MOST_SYMBOLS:,} symbols")
        unsaid = {WALL, EMPTY} - self.roles
        self.replaces_alphabet = len(unsaid) < 2
        self.rest = unsaid.pop() if len(unsaid) == 1 else None  # the cell for all other symbols

    def over(self, alphabet: Alphabet) -> Alphabet:
        """The named symbols, and those of the alphabet that keep their meaning beside them."""
        if self.replaces_alphabet:
            alphabet = MARKS if alphabet is USUAL else {}
        kept = {symbol: cell for symbol, cell in alphabet.items() if cell not in self.roles}
        return kept | self.named

    def _symbols(self, names: Any, keyword: str) -> Iterator[Symbol]:
        is_collection = np.iterable(names) and not isinstance(names, (str, bytes, bytearray))
        for name in names if is_collection else [names]:
            if isinstance(name, str) and is_collection and not isinstance(as_symbol(name), str):
                yield as_symbol(name)
            elif isinstance(name, str):
                self.texts += [name] if len(name) > 1 else []
                yield from map(as_symbol, characters(name))
            elif isinstance(name, int) and name.bit_length() > 64:
                raise JumpBFSError(f"{keyword} names {show(name)}, but the limit is 64 bits")
            elif isinstance(name, (int, np.integer, np.bool_)):
                yield int(name)
            else:
                expected = "a str, an int or a collection of those"
                raise TypeError(f"{keyword} must be {expected}, not {type(name).__name__}")


def as_symbol(text: str) -> Symbol:
    """A number in any of its spellings, or else the text itself."""
    text = "".join(characters(text.strip(" ") or text[:1]))
    plain = text.translate(_PLAIN).lower()
    if plain.lstrip("+-") in ("nan", "inf") and len(plain) < 5:
        return nan if "nan" in plain else float(plain)  # Only this one NaN is found in a dict.
    if not is_numeral(plain) or re.match(r"[+-]?0\d", plain):  # 000 may be a thousands group.
        return BOOLS.get(plain, text)
    return int(plain) if re.fullmatch(r"[+-]?\d{1,20}", plain) else float(plain)


def is_fraction(text: str) -> bool:
    return isinstance(number := as_symbol(text), float) and number % 1 > 0


def has_numbers(line: str) -> bool:
    """Whether a line is separated numbers, whatever a legend makes of it."""
    symbols = map(as_symbol, set(Splitter().split(line)[0]))
    return not line.strip().isdigit() and not any(isinstance(symbol, str) for symbol in symbols)
