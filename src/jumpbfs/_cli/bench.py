"""`jumpbfs bench`: the two back ends on the same judge input."""

import io
from random import Random
from time import perf_counter

from .._backends.choice import load_backend
from .._backends.interface import Backend
from .._errors import JumpBFSError, counted
from .._judge.cases import Cases
from .._judge.random_cases import checkers_case
from .._judge.stream import solve
from .output import print_lines
from .progress import Progress
from .streams import input_name, open_input

_GENERATED_CASES = 500
_GENERATED_SIZE = (100, 100)
_LEAST_SECONDS = 0.3  # a quick run is repeated for this long, and its best time counts


def _run(backend: Backend, given: bytes) -> tuple[float, Cases, bytearray]:
    """The best time in seconds, the cases that were read, and their answers."""
    answers, began = bytearray(), perf_counter()
    cases = solve(backend, io.BytesIO(given), answers.extend, "auto", lambda _: None)
    best = perf_counter() - began
    while (again := perf_counter()) - began < _LEAST_SECONDS:
        solve(backend, io.BytesIO(given), lambda _: None, "auto", lambda _: None)
        best = min(best, perf_counter() - again)
    return best, cases, answers


def _compare(given: bytes, name: str) -> int:
    with Progress(None):
        fast, cases, answers = _run(load_backend("fast"), given)
        pure, _, pure_answers = _run(load_backend("pure"), given)
    if not cases.done:
        raise JumpBFSError(f"{name}: there is no case to time")
    agree = answers == pure_answers
    report = [
        f"{name}: {counted(cases.done, cases.format + ' case')}, {counted(len(given), 'byte')}",
        f"fast {1000 * fast:12,.3f} ms",
        f"pure {1000 * pure:12,.3f} ms",
        f"fast is {pure / fast:.1f} times as quick; the answers {'agree' if agree else 'DIFFER'}",
    ]
    print_lines(report)
    return 0 if agree else 1


def bench(file: str | None) -> int:
    if file is not None:
        with open_input(file) as stream:
            return _compare(stream.readall(), input_name(file))
    random = Random(0)
    cases = (
        b"".join(checkers_case(random, _GENERATED_SIZE, "deep")) for _ in range(_GENERATED_CASES)
    )
    return _compare(b"".join(cases), "generated deep {}x{}".format(*_GENERATED_SIZE))
