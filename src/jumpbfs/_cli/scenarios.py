"""`jumpbfs scenarios`: our lengths for Moving AI's pairs, held against the published ones."""

import os
import time
import warnings
from functools import cached_property, lru_cache
from pathlib import PureWindowsPath

from .._board.board import Board
from .._errors import JumpBFSError, counted
from .._reading.files import load_board
from .._reading.scenarios import Scenario, read_scenarios
from .._values import WALL
from .output import print_lines
from .progress import Progress
from .question import queries_of
from .saving import cost_text
from .streams import input_name, naming_errors, open_buffered, say

_TOLERANCE = 0.01
_MOST_LISTED = 10
_MOST_KEPT_MAPS = 8


class _Map:
    def __init__(self, path: str) -> None:
        self._path = path
        with naming_errors(path):
            self._land = Board(load_board(path))
        self._sizes_met = {(), self._land.shape}

    @cached_property
    def _water(self) -> Board | None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # most maps have no water, and that is no mistake
            try:
                return Board(load_board(self._path, floor="Ww"))
            except JumpBFSError:  # a kind of file that has no letters
                return None

    def board_for(self, scenario: Scenario, given_size: tuple[int, ...]) -> Board | None:
        """The land or the water, whichever both ends are on. None if an end is blocked."""
        ends, (rows, cols) = (scenario.start, scenario.goal), self._land.shape[-2:]
        size = "x".join(map(str, self._land.shape))
        if given_size not in self._sizes_met:
            self._sizes_met.add(given_size)
            expected = "x".join(map(str, given_size))
            say(f"{input_name(self._path)}: the map is {size}, but a pair is for one of {expected}")
        if len(self._land.shape) != 2 or any(row >= rows or col >= cols for row, col in ends):
            raise JumpBFSError(
                f"{input_name(self._path)}: the pair from {ends[0]} to {ends[1]} is off this "
                f"{size} map; is it the right one?"
            )
        on_land = [self._land[end] != WALL for end in ends]
        if any(on_land):
            return self._land if all(on_land) else None
        water = self._water
        return water if water is not None and all(water[end] != WALL for end in ends) else None


def _map_beside(file: str, name: str) -> str:
    """A row may name its map under folders, with either kind of slash."""
    path = os.path.join(os.path.dirname(file), PureWindowsPath(name).name)
    if not os.path.isfile(path):
        raise JumpBFSError(f"{input_name(path)}: no such map; say where it is with --map")
    return path


def _agrees(published: float, ours: float | None) -> bool:
    """Some files give a length of 0 to a pair with no path."""
    return published == 0 if ours is None else abs(ours - published) <= _TOLERANCE


def _difference(number: int, scenario: Scenario, ours: float | None) -> str:
    place = f"pair {number}, from {scenario.start} to {scenario.goal}"
    found = "no path" if ours is None else cost_text(ours)
    return f"{place}: the file has {cost_text(scenario.length)}, but we find {found}"


def run_scenarios(file: str, map_file: str | None) -> int:
    min_cost = queries_of(None).min_cost
    with open_buffered(file) as stream:
        scenarios = read_scenarios(stream)
    read_map = lru_cache(_MOST_KEPT_MAPS)(lambda name: _Map(map_file or _map_beside(file, name)))
    differences, blocked, seconds = [], 0, 0.0
    # The bar is gone before the verdict is printed, so the two may share a terminal.
    with Progress(os.devnull, len(scenarios), " pairs") as progress:
        for number, (scenario, size) in enumerate(scenarios, 1):
            progress.done = number
            board = read_map(map_file or scenario.map).board_for(scenario, size)
            if board is None:
                blocked += 1
                continue
            began = time.perf_counter()
            ours = min_cost(board, "octile", scenario.start, scenario.goal)
            seconds += time.perf_counter() - began
            if not _agrees(scenario.length, ours):
                differences.append(_difference(number, scenario, ours))

    if blocked == len(scenarios):
        why = "each has a blocked end; is it the right map?" if blocked else "the file has none"
        raise JumpBFSError(f"{input_name(file)}: no pair was compared, since {why}")
    print_lines(_report(differences, len(scenarios) - blocked, blocked, seconds))
    return 1 if differences else 0


def _report(differences: list[str], solved: int, blocked: int, seconds: float) -> list[str]:
    lines = differences[:_MOST_LISTED]
    if len(differences) > _MOST_LISTED:
        lines.append(f"and {len(differences) - _MOST_LISTED:,} more that differ")
    if blocked:
        lines.append(f"left out: {counted(blocked, 'pair')} with a blocked end")
    agreeing = f"{solved - len(differences):,} of {solved:,} lengths agree to {_TOLERANCE}"
    lines.append(f"{agreeing}; the searches took {seconds:.3f} s")
    return lines
