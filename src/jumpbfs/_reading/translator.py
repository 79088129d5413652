"""Symbols turned into cells under a legend, a row of text or a whole array at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._blocks import blocks
from .._errors import InputError, JumpBFSError
from .._text.numbers import unexpected
from .._types import BoardArray
from . import hints
from .fields import Symbols, as_utf8, is_numeral
from .legend import MARKS, MOVING_AI, ROLES, USUAL, Alphabet, Legend, Symbol, as_symbol
from .values import first_cell

_UNKNOWN = 255  # in place of a cell, for a symbol that means nothing


class _Remembered(dict[Any, int]):
    """Asks `find` once for each key, so that Python works for each symbol and not for each cell."""

    def __init__(self, find: Callable[[Any], int]) -> None:
        self._find = find

    def __missing__(self, key: Any) -> int:
        self[key] = self._find(key)
        return self[key]


class Translator:
    """Turns the symbols of one board into cells, and gathers what there is to say about it."""

    def __init__(self, legend: Legend) -> None:
        self.legend = legend
        self.seen: Alphabet = {}  # each symbol so far, and the cell that it became
        self.doubt = ""  # the first sign that the board was meant otherwise
        self.use(USUAL)

    def use(self, alphabet: Alphabet) -> None:
        """Choose what the symbols mean that the legend does not name."""
        self._alphabet = alphabet
        self._meanings = self.legend.over(alphabet)
        self._is_drawn: bool | None = None  # whether the usual symbols so far were characters
        self._by_code = _Remembered(lambda code: self._cell(chr(code)))
        self._by_value = _Remembered(self._cell)

    def row(self, symbols: Symbols) -> bytes:
        if isinstance(symbols, str):
            return symbols.translate(self._by_code).encode()
        return bytes(map(self._by_value.__getitem__, symbols))

    def array(self, array: NDArray[Any]) -> BoardArray:
        cells = np.empty(array.shape, np.uint8)
        for block in blocks(array.shape):
            cells[block] = self._any_part(array[block])
            if cells[block].max() == _UNKNOWN:
                cell = first_cell(cells[block] == _UNKNOWN, block)
                raise JumpBFSError(f"cell {cell}: {self._refusal(str(array[cell]))}")
        return cells

    def warn(self) -> None:
        """Call this once the whole board has been read, so that a refusal comes alone."""
        matched = {cell for symbol, cell in self.seen.items() if symbol in self.legend.named}
        idle = self.legend.roles - matched
        unmatched = hints.unmatched([key for key in ("walls", "floor") if ROLES[key] in idle])
        hints.give(self.doubt or self.alphabet_doubt(), unmatched)

    def alphabet_doubt(self) -> str:
        is_usual = self._alphabet is USUAL and not self.legend.roles
        return hints.another_alphabet(self.seen) if is_usual else ""

    def _any_part(self, part: NDArray[Any]) -> BoardArray:
        if part.dtype.kind in "UO":
            found = bytes(map(_Remembered(self._look_up).__getitem__, part.ravel().tolist()))
            return np.frombuffer(found, np.uint8).reshape(part.shape)
        if part.dtype not in (np.uint8, np.bool_):
            return self._wide_numbers(part)
        part = part.astype(np.uint8, copy=False)
        counts = np.bincount(part.ravel()).tolist()
        table = [self._look_up(value) if count else _UNKNOWN for value, count in enumerate(counts)]
        return np.array(table, np.uint8).take(part)

    def _wide_numbers(self, part: NDArray[Any]) -> BoardArray:
        """Every cell may hold another number, so the loop is over the legend's."""
        rest = _UNKNOWN if self.legend.rest is None else self.legend.rest
        cells = np.full(part.shape, rest, np.uint8)
        for symbol, cell in self._meanings.items():
            if not isinstance(symbol, str) and (is_symbol := part == symbol).any():
                np.copyto(cells, cell, where=is_symbol)
                self.seen[symbol] = cell
        return cells

    def _cell(self, text: str) -> int:
        cell = self._look_up(text)
        if cell == _UNKNOWN:
            raise self._refusal(text)
        return cell

    def _look_up(self, value: Any) -> int:
        symbol: Any = as_symbol(value) if isinstance(value, str) else value
        cell = self._meanings.get(symbol, None if _is_junk(symbol) else self.legend.rest)
        if cell is None or self._mixes_alphabets(symbol):
            return _UNKNOWN
        self.seen[symbol] = cell
        return cell

    def _mixes_alphabets(self, symbol: Symbol) -> bool:
        """A digit in a drawing may be a cost or a key, so the usual 0 to 4 do not hold there."""
        legend = self.legend
        if legend.replaces_alphabet or symbol in legend.named or (legend.roles and symbol in MARKS):
            return False
        if self._is_drawn is None:
            self._is_drawn = isinstance(symbol, str)
        return self._is_drawn != isinstance(symbol, str)

    def _refusal(self, text: str) -> InputError:
        is_word = len(text) != 1 and not is_numeral(text)
        if is_word:
            expected = "one cell between separators"
        elif self.legend.roles:
            expected = "a symbol of the legend"
        elif self._alphabet is MOVING_AI:
            expected = "one of . G S E @ O T W"
        elif is_numeral(text) if self._is_drawn is None else not self._is_drawn:
            expected = "0, 1, 2, 3 or 4"
        else:
            expected = "one of . # o S G (or X * @ for a wall, E for a goal)"
        return unexpected(expected, as_utf8(text), hints.for_symbol(text, is_word))


def _is_junk(symbol: Symbol) -> bool:
    """A word, a control character or a stray byte is no cell, even where all the rest is."""
    return isinstance(symbol, str) and (len(symbol) != 1 or hints.is_binary(symbol))
