"""Maps and routes as text: an aligned table, or an overview where a terminal is too small."""

import os
import shutil
from dataclasses import dataclass

import numpy as np

from .._backends.judge_interface import Write
from .._draw.shades import PIECE_SHADE, shade, shrink
from .._types import BoardArray, MapArray
from .._values import EMPTY, GOAL, PIECE, START, SYMBOLS, UNREACHABLE, WALL, Cell
from .streams import is_terminal
from .tables import Labels, row_blocks

# Colours are from the 256 that terminals share. The scale follows viridis, whose lightness rises
# evenly, so that it reads the same to colour-blind eyes.
_SCALE = (54, 61, 25, 31, 30, 36, 35, 71, 77, 113, 149, 185, 226)
_WHITE, _BLACK, _ROUTE = 231, 16, 202
_GROUND = ((SYMBOLS[PIECE], 244), (SYMBOLS[WALL], 236), (SYMBOLS[EMPTY], 253))  # by shade
_LONGEST_TABLE = 200  # rows, on a terminal
_LARGEST_ROUTE_BOARD = 1 << 26  # cells, elsewhere
_MOST_NUMBERED_MOVES = 99
_ROUTE_MARGIN = 2

Look = tuple[str, int]  # a cell's text and its colour


@dataclass(frozen=True)
class Screen:
    size: os.terminal_size | None  # None for a file or pipe, which takes any table
    has_colour: bool

    @staticmethod
    def of(output: str | None) -> "Screen":
        if not is_terminal(output):
            return Screen(None, False)
        is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return Screen(shutil.get_terminal_size(), not is_plain)

    def fits(self, rows: int, cols: int, looks: list[Look]) -> bool:
        width = cols * (_width(looks) + 1)
        return self.size is None or (width <= self.size.columns and rows <= _LONGEST_TABLE)


def _width(looks: list[Look]) -> int:
    return max(len(text) for text, _ in looks)


def _paint(text: str, colour: int, ink: int | None = None) -> str:
    if ink is None:
        ink = _WHITE if colour in (*_SCALE[:5], 236) else _BLACK
    return f"\033[38;5;{ink};48;5;{colour}m{text}"


def _table(write: Write, shades: MapArray, looks: list[Look], screen: Screen) -> None:
    """`looks` has an item for each shade, from the lowest."""
    width = _width(looks)
    if screen.has_colour:
        labels = Labels([_paint(f"{t:>{width}} ", colour) for t, colour in looks], "", "\033[0m\n")
    else:
        labels = Labels([text.rjust(width) for text, _ in looks], " ")
    for block in row_blocks(shades.shape):
        write(labels.rows(shades[block] - PIECE_SHADE))


def _block_size(shape: tuple[int, ...], screen: Screen) -> Cell:
    """A character is twice as tall as wide. With colour, it shows two blocks."""
    columns, lines = screen.size or (80, 24)
    side = max(-(-shape[1] // columns), -(-shape[0] // (2 * max(lines - 4, 1))))
    return side * (1 if screen.has_colour else 2), side


def _overview(write: Write, shades: MapArray, looks: list[Look], screen: Screen) -> None:
    codes = (shades - PIECE_SHADE).tolist()
    if not screen.has_colour:
        write("".join("".join(looks[code][0] for code in row) + "\n" for row in codes).encode())
        return
    colours = [[looks[code][1] for code in row] for row in codes]
    for upper, lower in zip(colours[::2], [*colours[1::2], None], strict=False):
        if lower is None:
            line = "".join(f"\033[38;5;{ink}m▀" for ink in upper)
        else:
            line = "".join(_paint("▀", b, ink=a) for a, b in zip(upper, lower, strict=True))
        write(f"{line}\033[0m\n".encode())


def _footer(write: Write, key: str, block: Cell) -> None:
    note = "Each spot is {}x{} cells. For all of them, redirect the output or use -o.".format(
        *block
    )
    write(f"{key}\n{note}\n".encode())


def draw_map(write: Write, board: BoardArray | Cell, found: MapArray, screen: Screen) -> None:
    shades, most = shade(None if isinstance(board, tuple) else board, found), int(found.max())
    colours = [_SCALE[moves * (len(_SCALE) - 1) // max(most, 1)] for moves in range(most + 1)]
    looks = [*_GROUND, *((str(moves), colour) for moves, colour in enumerate(colours))]
    if screen.fits(found.shape[0], found.shape[1], looks):
        _table(write, shades, looks, screen)
        return
    tenths = [(str(10 * moves // max(most + 1, 10)), c) for moves, c in enumerate(colours)]
    block = _block_size(found.shape, screen)
    _overview(write, shrink(shades, *block), [*_GROUND, *tenths], screen)
    scale = "0123456789"[: most + 1]
    if screen.has_colour:
        scale = "".join(_paint("  ", colour) for colour in dict.fromkeys(colours)) + "\033[0m"
    _footer(write, f"moves: 0 [{scale}] {most}", block)


def draw_path(write: Write, board: BoardArray | Cell, path: list[Cell], screen: Screen) -> None:
    moves = len(path) - 1
    stops = [str(stop) if moves <= _MOST_NUMBERED_MOVES else "+" for stop in range(1, moves)]
    marks = [SYMBOLS[START], *stops, SYMBOLS[GOAL]][: moves + 1]
    looks = [*_GROUND, *((mark, _ROUTE) for mark in marks)]
    rows, cols = board if isinstance(board, tuple) else board.shape
    route = np.array(path)
    top, left, bottom, right = 0, 0, rows, cols
    if rows * cols > _LARGEST_ROUTE_BOARD or not screen.fits(rows, cols, looks):
        top, left = np.maximum(route.min(0) - _ROUTE_MARGIN, 0).tolist()
        bottom, right = np.minimum(route.max(0) + _ROUTE_MARGIN + 1, (rows, cols)).tolist()
        write(f"rows {top} to {bottom - 1}, columns {left} to {right - 1}:\n".encode())
    route -= top, left
    shades = shade(
        None if isinstance(board, tuple) else board[top:bottom, left:right],
        np.broadcast_to(UNREACHABLE, (bottom - top, right - left)),
    )
    if screen.fits(bottom - top, right - left, looks):
        shades[route[:, 0], route[:, 1]] = np.arange(moves + 1)
        _table(write, shades, looks, screen)
        return
    block = _block_size(shades.shape, screen)
    shades, route = shrink(shades, *block), route // block
    looks = [*_GROUND, ("+", _ROUTE), (SYMBOLS[START], _SCALE[2]), (SYMBOLS[GOAL], _SCALE[-1])]
    shades[route[:, 0], route[:, 1]] = 0
    shades[tuple(route[0])], shades[tuple(route[-1])] = 1, 2
    _overview(write, shades, looks, screen)
    key = (
        f"{_paint('  ', colour)}\033[0m {name}" if screen.has_colour else f"{mark} {name}"
        for (mark, colour), name in zip(looks[-3:], ("route", "start", "goal"), strict=True)
    )
    _footer(write, "   ".join(key), block)
