"""`jumpbfs check`: someone's answers to judge input, held against ours."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from .._backends.choice import default_backend, load_backend
from .._errors import JumpBFSError, counted
from .._judge.checkers import CheckersCase
from .._judge.comparison import Comparison, Difference, RunOn, read_numbers
from .._judge.spelling import checkers_lines, knight_lines
from .._rules.rule import Rule
from .._text.lines import Lines
from .._text.source import Source
from .output import check_not_an_input, open_output, print_text
from .progress import Progress
from .solve import judge_rule, solve_file, total_size
from .streams import input_name, is_typed, naming_errors, open_input

if TYPE_CHECKING:
    from .._judge.cases import Case


def _compare(
    file: str, answers: str, format: str, rule: Rule | None, watch: Callable[[Case], None] | None
) -> int:
    """Returns the number of cases, or raises Difference."""
    backend = load_backend(default_backend())
    # The bar is gone before the verdict is printed, so the two may share a terminal.
    progress = Progress(os.devnull, total_size([file]), "B", wanted=not is_typed([file, answers]))
    with open_input(answers) as stream, progress:
        lines = Lines(Source(stream), comments=False)

        def read_theirs() -> bytes:
            with naming_errors(answers):  # or a fault here would be blamed on the judge input
                return read_numbers(lines)

        comparison = Comparison(read_theirs)
        write = comparison.compare
        cases = solve_file(
            backend, file, write, format, progress, rule=rule, spaced=True, watch=watch
        )
        if not cases:
            raise JumpBFSError(f"{input_name(file)}: there is no case to check")
        comparison.finish()
    return cases


def _lines_of(case: Case) -> Iterator[bytes]:
    if not isinstance(case, CheckersCase):
        return knight_lines(*case)
    cells, cols = case.cells, case.cols
    rows = (cells[first : first + cols] for first in range(0, len(cells), cols))
    return checkers_lines((case.rows, cols), rows)


def check(
    file: str, answers: str, format: str, output: str | None = None, rule: list[str] | None = None
) -> int:
    moves = judge_rule(rule, format)
    if file == answers == "-":
        raise JumpBFSError("only one of INPUT and ANSWERS can be standard input")
    check_not_an_input(output, [file, answers])
    in_hand: deque[Case] = deque(maxlen=1)
    try:
        cases = _compare(file, answers, format, moves, None if output is None else in_hand.append)
        status, verdict = 0, f"the answers agree ({counted(cases, 'case')})"
    except Difference as difference:
        status, verdict = 1, str(difference)
        if in_hand and not isinstance(difference, RunOn):
            with open_output(output) as write:
                write(b"".join(_lines_of(in_hand[0])))
    print_text(f"{input_name(answers)}: {verdict}\n")
    return status
