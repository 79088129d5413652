"""Moving AI's scenario files: pairs of cells on a map, each with its shortest length."""

import os
import re
from math import inf
from typing import NamedTuple

from .._errors import InputError, quote
from .text import LineReader, check_length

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
        return read_scenarios(stream)


Scenario.__module__ = load_scenarios.__module__ = "jumpbfs"


def read_scenarios(stream: object) -> list[Scenario]:
    scenarios: list[Scenario] = []
    has_version = False
    for line in LineReader(stream):
        text = line.text.strip()
        check_length(line)
        if not scenarios and not has_version and _VERSION.fullmatch(text):
            has_version = True
        elif text:
            try:
                scenarios.append(_scenario(text, has_version))
            except ValueError:
                fields = _FIELDS.format("width, height, " if has_version else "")
                version = "" if scenarios or has_version else "'version 1', or "
                cause = f"expected {version}{fields}, found {quote(text)}"
                raise InputError(cause, line.number) from None
    if not scenarios and not has_version:
        raise InputError("the input ends with no scenario in it")
    return scenarios


def _scenario(text: str, has_size: bool) -> Scenario:
    # Among tabs, a map's name may hold spaces.
    count = 9 if has_size else 7
    bucket, name, *numbers, length = text.split("\t" if text.count("\t") == count - 1 else None)
    whole = [int(number) for number in (bucket, *numbers)]
    if len(whole) != count - 2 or min(whole) < 0 or not 0 <= float(length) < inf:
        raise ValueError(text)
    start_x, start_y, goal_x, goal_y = whole[-4:]
    return Scenario(name.strip(), (start_y, start_x), (goal_y, goal_x), float(length))
