"""`jumpbfs generate`: seeded judge input."""

from random import Random

from .._arguments import LARGEST
from .._errors import JumpBFSError
from .._judge.checkers import check_cell_count
from .._judge.random_cases import checkers_case, knight_case
from .output import open_output
from .progress import Progress

_PART_SIZE = 1 << 16


def _check_size(rows: int, cols: int, format: str) -> None:
    if format == "checkers":
        check_cell_count(rows, cols)
    elif rows != cols or rows > LARGEST:
        expected = "a square with sides up to 10^18, such as 8x8"
        raise JumpBFSError(f"--size must be {expected}, for knight cases, not {rows}x{cols}")


def generate(
    cases: int,
    size: tuple[int, int] | None,
    kind: str,
    seed: int | None,
    format: str,
    output: str | None,
) -> int:
    if size:
        _check_size(*size, format)
    # Random ignores the sign of an int, so the seed is given to it as text.
    random = Random(None if seed is None else str(seed))
    held = bytearray()
    with open_output(output) as write, Progress(output, cases, " cases") as progress:
        for index in range(cases):
            if format == "checkers":
                lines = checkers_case(random, size, kind)
            else:
                lines = knight_case(random, size, is_first=index == 0)
            for line in lines:
                held += line
                if len(held) > _PART_SIZE:
                    write(bytes(held))
                    held.clear()
            progress.done += 1
        write(bytes(held))
    return 0
