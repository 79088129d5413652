"""`jumpbfs generate`: seeded judge input."""

from collections.abc import Iterator
from random import Random

from .._arguments import LARGEST
from .._errors import JumpBFSError
from .._judge.checkers import check_cell_count
from .output import open_output
from .progress import Progress

_JUDGE_SIDES = (5, 100)
# The share of pieces. On a random board hop2 seldom moves; a deep one keeps its landings empty.
_PIECES = {"random": 0.5, "deep": 0.92}
_JUDGE_MOVES = 100
_HOP = 3  # the length of a move over two pieces
_PART_SIZE = 1 << 16


def checkers_case(random: Random, size: tuple[int, int] | None, kind: str) -> Iterator[bytes]:
    rows, cols = size or (random.randint(*_JUDGE_SIDES), random.randint(*_JUDGE_SIDES))
    start_row, start_col = random.randrange(rows), random.randrange(cols)
    digit_of_byte = (b"2" * round(256 * _PIECES[kind])).ljust(256, b"0")
    landings = range(2 * (start_col % _HOP), 2 * cols, 2 * _HOP)
    line = bytearray(b"0 " * (cols - 1) + b"0\n")
    yield b"%d %d\n" % (rows, cols)
    for row in range(rows):
        line[::2] = random.randbytes(cols).translate(digit_of_byte)
        if kind == "deep" and (row - start_row) % _HOP == 0:
            line[landings.start :: landings.step] = b"0" * len(landings)
        if row == start_row:
            line[2 * start_col] = ord("3")
        yield bytes(line)


def _knight_case(random: Random, size: tuple[int, int] | None, is_first: bool) -> Iterator[bytes]:
    side = size[0] if size else random.randint(*_JUDGE_SIDES)
    moves = random.randint(1, max(side, _JUDGE_MOVES))
    if is_first and moves == 2:
        moves = 1  # a file that begins `n 2` could be taken for a board two columns wide
    yield b"%d %d\n" % (side, moves)
    yield b"%d %d\n" % (random.randint(1, side), random.randint(1, side))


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
                lines = _knight_case(random, size, is_first=index == 0)
            for line in lines:
                held += line
                if len(held) > _PART_SIZE:
                    write(bytes(held))
                    held.clear()
            progress.done += 1
        write(bytes(held))
    return 0
