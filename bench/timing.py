"""Timing for a noisy machine: each ratio comes from two runs made back to back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter
from types import ModuleType
from typing import Any

from jumpbfs import fast, pure

from . import peers

_NAMES = {"numba": "Numba", "scipy": "SciPy"}
Job = Callable[[], Any]
Rivals = dict[str, Job | None]  # None for one that is not installed


@dataclass
class Contest:
    """Jobs that are ready to be timed, since their answers have been checked."""

    ours: Job
    rivals: Rivals
    cells: int = 0  # for the chart


Workload = tuple[str, Callable[[], Contest]]  # Only those that are asked for are prepared.


@dataclass
class Result:
    name: str
    cells: int
    seconds: float  # of the fast back end
    ratios: dict[str, float | None]  # each rival's time over that


class Disagreement(Exception):
    """The rival that it names gave another answer than the fast back end."""


def checked(ours: Job, rivals: Rivals, agree: Callable[[Any, Any], bool]) -> Contest:
    """Run every job once, which also compiles or prepares whatever it needs."""
    expected = ours()
    for rival, job in rivals.items():
        if job and not agree(expected, job()):
            raise Disagreement(rival)
    return Contest(ours, rivals)


def on_both_back_ends(
    ask: Callable[[ModuleType], Any],
    rival: str,
    job: Job | None,
    agree: Callable[[Any, Any], bool] = peers.same_map,
) -> Contest:
    """`ask` puts the question to either back end."""
    rivals = {_NAMES.get(rival, rival): job, "pure": partial(ask, pure)}
    return checked(partial(ask, fast), rivals, agree)


def _seconds(job: Job) -> float:
    began = perf_counter()
    job()
    return perf_counter() - began


def _wants_another(pairs: int, spent: float, budget: float) -> bool:
    """Every rival gets one pair of runs, and a slow one has six times as long to reach five."""
    return pairs == 0 or spent < (6 * budget if pairs < 5 else budget)


def compare(name: str, contest: Contest, budget: float) -> Result:
    """Time pairs for `budget` seconds a rival, and take the medians."""
    our_times, ratios = [], {}
    for rival, job in contest.rivals.items():
        began, pairs = perf_counter(), []
        while job and _wants_another(len(pairs), perf_counter() - began, budget):
            theirs = _seconds(job)
            our_times.append(_seconds(contest.ours))
            pairs.append(theirs / our_times[-1])
        ratios[rival] = median(pairs) if pairs else None
    return Result(name, contest.cells, median(our_times), ratios)
