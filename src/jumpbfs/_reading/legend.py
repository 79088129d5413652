"""The legend: which symbol is which kind of cell. Text, lists, arrays and pictures all use it."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from .._arguments import show
from .._errors import JumpBFSError
from .._text.lines import LOOKALIKES
from .._text.numbers import read_number
from .._values import EMPTY, GOAL, PIECE, START, WALL
from .fields import is_numeral

Symbol: TypeAlias = str | float  # a character or a number; 1, 1.0 and True are one key of a dict
Alphabet: TypeAlias = dict[Symbol, int]
_Name: TypeAlias = str | int | np.integer[Any] | np.bool_
Names: TypeAlias = _Name | Iterable[_Name] | None

ROLES = {"walls": WALL, "floor": EMPTY, "pieces": PIECE, "start": START, "goal": GOAL}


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
        for keyword, names in given.items():
            for symbol in _symbols(names, keyword):
                if symbol in self.named:
                    first = next(key for key in given if ROLES[key] == self.named[symbol])
                    where = first if first == keyword else f"both {first} and {keyword}"
                    raise JumpBFSError(f"{symbol!r} is named twice, in {where}")
                self.named[symbol] = ROLES[keyword]
        unsaid = {WALL, EMPTY} - self.roles
        self.replaces_alphabet = len(unsaid) < 2
        self.rest = unsaid.pop() if len(unsaid) == 1 else None  # the cell for all other symbols

    def over(self, alphabet: Alphabet) -> Alphabet:
        """The named symbols, and those of the alphabet that keep their meaning beside them."""
        if self.replaces_alphabet:
            alphabet = MARKS if alphabet is USUAL else {}
        kept = {symbol: cell for symbol, cell in alphabet.items() if cell not in self.roles}
        return kept | self.named


def _symbols(names: Any, keyword: str) -> list[Symbol]:
    if isinstance(names, str):
        return [as_symbol(character) for character in names]
    is_collection = np.iterable(names) and not isinstance(names, (bytes, bytearray))
    symbols: list[Symbol] = []
    for name in names if is_collection else [names]:
        if isinstance(name, str):
            symbols += [as_symbol(name)] if is_numeral(name) else _symbols(name, keyword)
        elif isinstance(name, int) and name.bit_length() > 64:
            raise JumpBFSError(f"{keyword} names {show(name)}, but the limit is 64 bits")
        elif isinstance(name, (int, np.integer, np.bool_)):
            symbols.append(int(name))
        else:
            kind = type(name).__name__
            raise TypeError(f"{keyword} must be a str, an int or a collection of those, not {kind}")
    return symbols


def as_symbol(text: str) -> Symbol:
    """A number in any of its spellings, or else the text itself."""
    plain = LOOKALIKES.get(text, text).replace("−", "-").replace("－", "-")
    if not is_numeral(plain):
        return str(text)
    number = float(plain)
    return read_number(plain.encode(), "a cell", is_cell=True) if number.is_integer() else number
