"""Maps and routes as text: an aligned table, or an overview where a terminal is too small."""

import math
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._backends.judge_interface import Write
from .._draw.shades import (
    LARGEST_DRAWN_BOARD,
    PIECE_SHADE,
    WALL_SHADE,
    Shades,
    area_around,
    number_format,
    shade,
    shrink,
)
from .._types import BoardArray
from .._values import EMPTY, GOAL, PIECE, START, SYMBOLS, UNREACHABLE, WALL
from .output import is_terminal
from .streams import allow_escape_codes
from .tables import text_rows

Look: TypeAlias = tuple[str, int]  # a cell's text and its colour
Looks: TypeAlias = Callable[[Any], Look]  # gives the look of a shade from 0 up

# Colours are from the 256 that terminals share. The scale follows viridis, whose lightness rises
# evenly, so that it reads the same to colour-blind eyes.
_SCALE = (54, 61, 25, 31, 30, 36, 35, 71, 77, 113, 149, 185, 226)
_WHITE, _BLACK, _ROUTE, _WALL = 231, 16, 202, 236
_GROUND = {
    PIECE_SHADE: (SYMBOLS[PIECE], 244),
    WALL_SHADE: (SYMBOLS[WALL], _WALL),
    UNREACHABLE: (SYMBOLS[EMPTY], 253),
}
_ROUTE_SPOTS = {
    "route": ("+", _ROUTE),
    "start": (SYMBOLS[START], _SCALE[2]),
    "goal": (SYMBOLS[GOAL], _SCALE[-1]),
}
_RESET = "\033[0m"
_LONGEST_TABLE = 200  # rows
_MOST_NUMBERED_MOVES = 99
_ROUTE_MARGINS = (0, 2, 2)  # layers, rows and columns


@dataclass(frozen=True)
class Screen:
    """What a terminal can show: its size, its colours and its characters."""

    size: os.terminal_size | None = None  # None for a file or pipe, which takes any table
    has_colour: bool = False
    has_half_blocks: bool = False  # the character ▀, which shows two colours

    @staticmethod
    def of(output: str | None) -> "Screen":
        if not is_terminal(output):
            return Screen()
        has_colour = not os.environ.get("NO_COLOR")
        if has_colour:
            allow_escape_codes()
        is_utf8 = getattr(sys.stdout, "encoding", None) == "utf-8"
        return Screen(shutil.get_terminal_size(), has_colour, has_colour and is_utf8)

    def fits(self, rows: int, width: int) -> bool:
        return self.size is None or (width <= self.size.columns and rows <= _LONGEST_TABLE)

    def block_size(self, rows: int, cols: int) -> tuple[int, int]:
        """The cells that each spot of an overview stands for. A character is two squares tall."""
        columns, lines = self.size or (80, 24)
        side = max(-(-cols // columns), -(-rows // (2 * max(lines - 4, 1))))
        return side * (1 if self.has_half_blocks else 2), side


def _paint(text: str, colour: int, ink: int | None = None) -> str:
    if ink is None:
        ink = _WHITE if colour in (*_SCALE[:5], _WALL) else _BLACK
    return f"\033[38;5;{ink};48;5;{colour}m{text}"


def _layers(write: Write, shades: Shades, first: int = 0) -> Iterator[Shades]:
    """A 2-D array itself, or each layer of a 3-D one once its heading is written."""
    if shades.ndim == 2:
        yield shades
        return
    for number, layer in enumerate(shades, first):
        gap = "\n" if number > first else ""
        write(f"{gap}layer {number}:\n".encode())
        yield layer


def _table(write: Write, shades: Shades, looks: Looks, width: int, screen: Screen) -> None:
    def spell(value: Any) -> str:
        text, colour = _GROUND.get(value) or looks(value)
        return _paint(f"{text:>{width}} ", colour) if screen.has_colour else text.rjust(width)

    between, line_end = ("", f"{_RESET}\n") if screen.has_colour else (" ", "\n")
    for text in text_rows(shades, spell, between, line_end):
        write(text)


def _overview(write: Write, spots: Shades, looks: Looks, screen: Screen) -> None:
    rows = [[_GROUND.get(value) or looks(value) for value in row] for row in spots.tolist()]
    colours = [[colour for _, colour in row] for row in rows]
    if screen.has_half_blocks:
        lines = map(_half_blocks, colours[::2], [*colours[1::2], None])
    elif screen.has_colour:
        lines = map(_whole_blocks, colours)
    else:
        lines = map("".join, ([text for text, _ in row] for row in rows))
    write("".join(f"{line}\n" for line in lines).encode())


def _half_blocks(upper: list[int], lower: list[int] | None) -> str:
    if lower is None:
        return "".join(f"\033[38;5;{ink}m▀" for ink in upper) + _RESET
    return "".join(_paint("▀", b, ink=a) for a, b in zip(upper, lower, strict=True)) + _RESET


def _whole_blocks(colours: Sequence[int], blank: str = " ") -> str:
    return "".join(_paint(blank, colour) for colour in colours) + _RESET


def _footer(write: Write, key: str, block: tuple[int, int]) -> None:
    down, across = block
    note = f"Each spot is {down}x{across} cells. For all of them, redirect the output or use -o."
    write(f"{key}\n{note}\n".encode())


def draw_map(
    write: Write, cells: BoardArray | None, found: NDArray[Any], has_costs: bool, screen: Screen
) -> None:
    shades, most, form = shade(cells, found), found.max().item(), number_format(found)
    rows, cols = found.shape[-2:]

    def colour(distance: float) -> int:
        return _SCALE[int(distance * (len(_SCALE) - 1) / (most or 1))]

    def number(distance: float) -> Look:
        return format(distance, form), colour(distance)

    width = len(format(most, form))
    if screen.fits(rows, cols * (width + 1)):
        for layer in _layers(write, shades):
            _table(write, layer, number, width, screen)
        return

    span = max(most + 1, 10) if found.dtype.kind == "i" else most or 1

    def tenth(distance: float) -> Look:
        return str(min(int(10 * distance / span), 9)), colour(distance)

    block = screen.block_size(rows, cols)
    for layer in _layers(write, shades):
        _overview(write, shrink(layer, *block), tenth, screen)
    is_short = found.dtype.kind == "i" and most < len(_SCALE)
    scale = "0123456789"[: most + 1 if is_short else None]
    if screen.has_colour:
        scale = _whole_blocks([*map(colour, range(most + 1))] if is_short else _SCALE, "  ")
    _footer(write, f"{'cost' if has_costs else 'moves'}: 0 [{scale}] {most:{form}}", block)


def draw_path(
    write: Write,
    cells: BoardArray | None,
    shape: tuple[int, ...],
    path: Sequence[tuple[int, ...]],
    is_reached: bool,
    screen: Screen,
) -> None:
    moves, route = len(path) - 1, np.array(path, np.int64)
    marks = [str(move) if moves <= _MOST_NUMBERED_MOVES else "+" for move in range(moves + 1)]
    if is_reached:
        marks[-1] = SYMBOLS[GOAL]
    marks[0] = SYMBOLS[START]
    width = max(map(len, marks))
    area = tuple(slice(0, side) for side in shape)
    fits = screen.fits(math.prod(shape[:-1]), shape[-1] * (width + 1))
    if math.prod(shape) > LARGEST_DRAWN_BOARD or not fits:
        area = area_around(route, _ROUTE_MARGINS[-len(shape) :], shape)
        names = ("layers", "rows", "columns")[-len(shape) :]
        ranges = (f"{name} {a.start} to {a.stop - 1}" for name, a in zip(names, area, strict=True))
        write(f"{', '.join(ranges)}:\n".encode())
    route -= [axis.start for axis in area]
    nothing = np.broadcast_to(np.int32(UNREACHABLE), [axis.stop - axis.start for axis in area])
    shades = shade(None if cells is None else cells[area], nothing)
    rows, cols = shades.shape[-2:]
    if screen.fits(rows, cols * (width + 1)):
        shades[tuple(route.T)] = np.arange(moves + 1)
        for layer in _layers(write, shades, area[0].start):
            _table(write, layer, lambda move: (marks[move], _ROUTE), width, screen)
    else:
        _route_overview(write, shades, route, is_reached, area[0].start, screen)


def _route_overview(
    write: Write, shades: Shades, route: NDArray[Any], has_goal: bool, first: int, screen: Screen
) -> None:
    block = screen.block_size(*shades.shape[-2:])
    layers = np.array([shrink(layer, *block) for layer in shades.reshape(-1, *shades.shape[-2:])])
    spots = layers if shades.ndim == 3 else layers[0]
    route = route // (1, *block)[-shades.ndim :]
    goals = route[-1:] if has_goal else route[:0]
    for code, cells in enumerate([route, route[:1], goals]):  # in the order of _ROUTE_SPOTS
        spots[tuple(cells.T)] = code
    looks = list(_ROUTE_SPOTS.values())
    for layer in _layers(write, spots, first):
        _overview(write, layer, lambda code: looks[code], screen)
    key = (
        f"{_whole_blocks([colour], '  ') if screen.has_colour else mark} {name}"
        for name, (mark, colour) in _ROUTE_SPOTS.items()
    )
    _footer(write, "   ".join(key), block)
