"""Moving AI's scenario files: pairs of cells on a map, each with its shortest length."""

import os
import re
from contextlib import suppress
from math import inf
from typing import BinaryIO, NamedTuple

from .._errors import InputError, quote
from .lines import as_lines, read_text

_VERSION = re.compile(r"version\s+1(\.0)?", re.I)
_FIELDS = "bucket, map, {}start x, start y, goal x, goal y and length"


class Scenario(NamedTuple):
    """One row of a `.scen` file.

    map: the map's file, as the row names it.
    start, goal: cells as (row, col), although the file has x and then y.
    length: the published cost of a cheapest route under the `octile` rule.

    >>> Scenario("arena.map", start=(1, 2), goal=(4, 2), length=3.0).goal
    (4, 2)
    """

    map: str
    start: tuple[int, int]
    goal: tuple[int, int]
    length: float


def load_scenarios(path: str | os.PathLike[str]) -> list[Scenario]:
    """Read a Moving AI `.scen` file, and return a Scenario for each row.

    path: the file. A bad row raises InputError with its line and the cause.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "arena.scen")
    ...     _ = path.write_text("version 1\\n0 arena.map 8 8 2 1 2 4 3\\n")
    ...     load_scenarios(path)
    [Scenario(map='arena.map', start=(1, 2), goal=(4, 2), length=3.0)]
    """
    with open(os.fsdecode(path), "rb") as stream:
        return [scenario for scenario, _ in read_scenarios(stream)]


Scenario.__module__ = load_scenarios.__module__ = "jumpbfs"


def read_scenarios(stream: BinaryIO) -> list[tuple[Scenario, tuple[int, ...]]]:
    """Each with the rows and columns that it gives its map, if it gives any."""
    return _scenarios(
        read_text(stream, lambda start: _scenarios(start.rpartition("\n")[0] or start))
    )


def _scenarios(text: str) -> list[tuple[Scenario, tuple[int, ...]]]:
    rows = [(n, line.strip()) for n, line in enumerate(as_lines(text), 1) if line.strip()]
    if not rows:
        raise InputError("the input ends with no scenario in it")
    has_version = bool(_VERSION.fullmatch(rows[0][1]))
    return [_scenario(line, number, has_version) for number, line in rows[has_version:]]


def _scenario(text: str, line: int, has_size: bool) -> tuple[Scenario, tuple[int, ...]]:
    count = 9 if has_size else 7
    with suppress(ValueError):
        # Among tabs, a map's name may hold spaces.
        bucket, name, *numbers, length = text.split("\t" if text.count("\t") == count - 1 else None)
        whole = [int(number) for number in (bucket, *numbers)]
        if len(whole) == count - 2 and min(whole) >= 0 and 0 <= float(length) < inf:
            _, *size, start_x, start_y, goal_x, goal_y = whole
            ends = (start_y, start_x), (goal_y, goal_x)
            return Scenario(name.strip(), *ends, float(length)), tuple(size[::-1])
    expected = (
        _FIELDS.format("width, height, ") if has_size else f"'version 1', or {_FIELDS.format('')}"
    )
    raise InputError(f"expected {expected}, found {quote(text)}", line)
