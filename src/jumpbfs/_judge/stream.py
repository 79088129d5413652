"""Judge input in, answers out."""

from __future__ import annotations

from functools import lru_cache, partial

from .._backends.graph import Graph
from .._errors import JumpBFSError
from .._rules.families import hopper
from .._text.source import Source
from .cases import Cases
from .checkers import MOST_CELLS, CheckersCase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._backends.interface import Backend
    from .._backends.judge_interface import CaseScanner, Write
    from .._rules.rule import Rule
    from .cases import Case

FORMATS = ("auto", "checkers", "knight")
_HOP2 = hopper(0, 1, pieces=2)


@lru_cache(maxsize=16)
def graph_of(rule: Rule, rows: int, cols: int) -> Graph:
    return Graph(rule, (rows, cols))


def check_rule(rule: Rule | None, format: str) -> None:
    if rule is None:
        return
    if format == "knight":
        raise JumpBFSError("a rule is for checkers input; knight input is always about the knight")
    if rule._has_regions:
        raise JumpBFSError("judge input takes no rule with only_from, such as hex-odd-r; use map")
    if rule._axes == 3:
        raise JumpBFSError("the rule has an offset of three parts, but checkers boards are 2-D")
    if rule._cost_range.has_costs:
        raise JumpBFSError("the rule has costs, but the answers to checkers input count moves")


def solve(
    backend: Backend,
    stream: object,
    write: Write,
    format: str,
    note: Callable[[str], None],
    *,
    rule: Rule | None = None,
    spaced: bool = False,
    watch: Callable[[Case], None] | None = None,
) -> Cases:
    """Answer a whole stream. Returns its reader, which knows the format and the count.

    A `rule` must have passed `check_rule`. `write` gets whole rows. If `spaced`, each case's last
    row comes with a blank line. `watch` is shown each case, after all earlier answers are written
    and before its own is. That is slower, as the scanners make no object for a case.
    """
    format, rule = (format, _HOP2) if rule is None else ("checkers", rule)
    checkers = backend.Checkers(graph_of(rule, MOST_CELLS, MOST_CELLS), write, spaced)
    counts = bytearray()

    def flush() -> None:
        checkers.flush()
        if counts:
            text = bytes(counts)
            counts.clear()
            write(text)

    scanners: dict[str, CaseScanner] = {
        "checkers": checkers.answer_clean,
        "knight": partial(backend.answer_knights, counts, spaced),
    }
    cases = Cases(Source(stream, flush), backend, format, note, {} if watch else scanners)
    try:
        for case in cases:
            if watch:
                flush()
                watch(case)
            if isinstance(case, CheckersCase):
                checkers.answer(graph_of(rule, case.rows, case.cols), case.cells)
            else:
                from .knight import count_knight

                side, moves, start = case
                count = count_knight(backend, side, side, start, moves)
                counts.extend(b"%d\n\n" % count if spaced else b"%d\n" % count)
    finally:
        flush()
    return cases
