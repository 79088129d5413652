"""`jumpbfs check`: someone's answers to judge input, held against ours."""

import os

from .._backends.choice import default_backend, load_backend
from .._errors import JumpBFSError, counted
from .._judge.comparison import Comparison, Difference, read_numbers
from .._text.lines import Lines
from .._text.source import Source
from .output import print_text
from .progress import Progress
from .solve import solve_file, total_size
from .streams import input_name, is_typed, naming_errors, open_input


def _compare(file: str, answers: str, format: str) -> int:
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
        cases = solve_file(backend, file, comparison.compare, format, progress, spaced=True)
        comparison.finish()
    return cases


def check(file: str, answers: str, format: str) -> int:
    if file == answers == "-":
        raise JumpBFSError("only one of INPUT and ANSWERS can be standard input")
    try:
        cases = _compare(file, answers, format)
        status, verdict = 0, f"the answers agree ({counted(cases, 'case')})"
    except Difference as difference:
        status, verdict = 1, str(difference)
    print_text(f"{input_name(answers)}: {verdict}\n")
    return status
