"""Timing for a noisy machine: each ratio comes from two runs made back to back."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

Job = Callable[[], object]


@dataclass
class Result:
    name: str
    cells: int
    seconds: float  # of the fast back end
    ratios: dict[str, float]  # each rival's time over that


def _seconds(job: Job) -> float:
    began = perf_counter()
    job()
    return perf_counter() - began


def compare(name: str, cells: int, ours: Job, rivals: dict[str, Job], budget: float) -> Result:
    """Time pairs for `budget` seconds a rival, and at least three pairs. Take the medians.

    A rival gets up to nine pairs while they fit in twenty times the budget.
    """
    our_times, ratios = [], {}
    for rival, job in rivals.items():
        began, pairs = perf_counter(), []
        while len(pairs) < 3 or perf_counter() - began < budget * (20 if len(pairs) < 9 else 1):
            theirs = _seconds(job)
            our_times.append(_seconds(ours))
            pairs.append(theirs / our_times[-1])
        ratios[rival] = median(pairs)
    return Result(name, cells, median(our_times), ratios)


def require_agreement(agrees: bool, name: str, rival: str) -> None:
    if not agrees:
        raise SystemExit(f"{name}: fast and {rival} give different answers")
