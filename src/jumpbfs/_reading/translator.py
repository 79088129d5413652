"""Symbols turned into cells under a legend, a row of text or a whole array at a time."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._blocks import blocks
from .._errors import JumpBFSError, advised, quote
from .._types import BoardArray
from .._values import EMPTY
from .fields import Symbols, characters
from .legend import GIVE_A_LEGEND, MARKS, MOVING_AI, USUAL, Alphabet, Legend, Symbol, as_symbol
from .values import MAY_BE_COSTS, first_cell

SPACE_AS_FLOOR = 'if spaces are floor, give floor=" " (--floor " ")'
UNKNOWN = 9  # in place of a cell, for a symbol that means nothing
# Beside `walls` or `floor` alone, these are marks only if they occur once. Until that is known,
# each has a code in place of its cell.
_POSSIBLE_MARKS: Alphabet = {"s": 5, "g": 6, "e": 7, "E": 8}
# A control character, or a byte that is not UTF-8.
_BINARY = re.compile(r"[\x00-\x08\x0a-\x1f\ud800-\udfff]")


class _Remembered(dict[Any, int]):
    """Asks `find` once for each key, so that Python works for each symbol and not for each cell."""

    def __init__(self, find: Callable[[Any], int]) -> None:
        self._find = find

    def __missing__(self, key: Any) -> int:
        self[key] = self._find(key)
        return self[key]


class Translator:
    """Turns the symbols of one board into cells, and remembers which it has met."""

    def __init__(self, legend: Legend) -> None:
        self.legend = legend
        self.seen: Alphabet = {}  # each symbol so far, and the cell that it became
        self.lone_marks: list[Symbol] = []  # the possible marks that occur once
        self.has_numbers = False  # The board is an array of numbers, or a table of them.
        self.use(USUAL)

    def use(self, alphabet: Alphabet) -> None:
        """Choose what the symbols mean that the legend does not name."""
        self.alphabet, self.meanings = alphabet, self.legend.over(alphabet)
        if alphabet is USUAL and self.legend.rest is not None:
            self.meanings = _POSSIBLE_MARKS | self.meanings
        self._is_drawn: bool | None = None  # whether the usual symbols so far were characters
        self._by_code = _Remembered(lambda code: self._cell(chr(code)))
        self._by_value = _Remembered(self._cell)

    @property
    def has_met_binary(self) -> bool:
        return any(_BINARY.search(str(s)) for s, cell in self.seen.items() if cell == UNKNOWN)

    def row(self, symbols: Symbols) -> bytes:
        if isinstance(symbols, str):
            return symbols.translate(self._by_code).encode()
        return bytes(map(self._by_value.__getitem__, symbols))

    def array(self, array: NDArray[Any]) -> BoardArray:
        cells = np.empty(array.shape, np.uint8)
        self.has_numbers = array.dtype.kind in "biuf"
        for block in blocks(array.shape):
            cells[block] = self._any_part(array[block])
            if cells[block].max() == UNKNOWN:
                cell = first_cell(cells[block] == UNKNOWN, block)
                cause, option = self.refusal(str(array[cell]))
                raise advised(JumpBFSError(f"cell {cell}: {cause}"), option)
        return cells

    def settle_marks(self, cells: BoardArray) -> None:
        """A lone letter is a mark if nothing else on the board or in the legend has its role."""
        taken = self.legend.roles | set(self.seen.values())
        for letter, code in _POSSIBLE_MARKS.items():
            if self.seen.get(letter) == code:
                is_here = cells == code
                is_mark = USUAL[letter] not in taken and np.count_nonzero(is_here) == 1
                self.lone_marks += [letter] if is_mark else []
                cells[is_here] = USUAL[letter] if is_mark else self.legend.rest or EMPTY

    def refusal(self, text: str) -> tuple[str, str]:
        """What to say of a symbol that means nothing, and the option that would read it, if any."""
        symbol, option, found = as_symbol(text), GIVE_A_LEGEND, f"found {quote(text)}"
        if not text:
            return "expected a cell, found an empty field; fill it in", ""
        if _BINARY.search(text):
            remedy = "a picture needs its ending, as in a.png"
            return f"expected UTF-8 or UTF-16, not binary data, {found}; {remedy}", ""
        if is_word(symbol):
            return f"expected one cell between separators, {found}", ""
        if self.legend.roles:
            expected, option = "a symbol of the legend", "name it too"
        elif self.alphabet is MOVING_AI:
            expected = "one of . G S E @ O T W"
        elif isinstance(symbol, str) if self._is_drawn is None else self._is_drawn:
            expected = "one of . # o S G (or X * @ for a wall, E for a goal)"
        else:
            expected = "0, 1, 2, 3 or 4"
        is_plain = not (self.legend.roles or self._is_drawn)
        found += MAY_BE_COSTS * (not isinstance(symbol, str) and (is_plain or symbol % 1 > 0))
        return f"expected {expected}, {found}", SPACE_AS_FLOOR if symbol == " " else option

    def _any_part(self, part: NDArray[Any]) -> BoardArray:
        if part.dtype.kind == "O":
            return np.frombuffer(self.row(part.ravel().tolist()), np.uint8).reshape(part.shape)
        # Every cell may hold another number, so only one value of each kind is looked up.
        part = part.astype(np.uint8) if part.dtype == bool else part
        cells = np.full(part.shape, UNKNOWN, np.uint8)
        spelled = [n for n in map(as_symbol, self.legend.texts) if not isinstance(n, str)]
        numbers = {n: cell for n, cell in self.meanings.items() if not isinstance(n, str)}
        groups = [[n for n in numbers if numbers[n] == cell] for cell in set(numbers.values())]
        kinds = [is_among(part, group) for group in [*groups, spelled]]
        if part.dtype.kind == "f":
            kinds.append(~np.isfinite(part) | (part != np.floor(part)))
        for is_kind in [*kinds, True]:
            if (is_left := is_kind & (cells == UNKNOWN)).any():
                np.copyto(cells, self._cell(part.flat[is_left.argmax()].item()), where=is_left)
        return cells

    def _cell(self, value: Any) -> int:
        symbol = as_symbol(str(value)) if isinstance(value, str) or value != value else value
        is_junk = is_word(symbol) or (isinstance(symbol, str) and _BINARY.match(symbol))
        cell = self.meanings.get(symbol, None if is_junk else self.legend.rest)
        self.seen[symbol] = UNKNOWN if cell is None or self._mixes_alphabets(symbol) else cell
        return self.seen[symbol]

    def _mixes_alphabets(self, symbol: Symbol) -> bool:
        """A digit in a drawing may be a cost or a key, so the usual 0 to 4 do not hold there."""
        legend = self.legend
        if legend.replaces_alphabet or symbol in legend.named or (legend.roles and symbol in MARKS):
            return False
        if self._is_drawn is None:
            self._is_drawn = isinstance(symbol, str)
        return self._is_drawn != isinstance(symbol, str)


def is_among(array: NDArray[Any], numbers: list[Any]) -> NDArray[np.bool_]:
    """`numpy.isin`, for which NaN is one value like any other."""
    found = np.isin(array, numbers)
    return found | np.isnan(array) if any(number != number for number in numbers) else found


def is_word(symbol: Symbol) -> bool:
    return isinstance(symbol, str) and len(characters(symbol)) != 1
