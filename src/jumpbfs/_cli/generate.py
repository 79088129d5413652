"""`jumpbfs generate`: seeded `checkers` input."""

from collections.abc import Iterator
from random import Random

from .._judge.checkers import check_cell_count
from .progress import Progress
from .streams import open_output

_JUDGE_SIDES = (5, 100)
# The share of pieces. On a random board hop2 seldom moves; a deep one keeps its landings empty.
_PIECES = {"random": 0.5, "deep": 0.92}
_HOP = 3
_PART_SIZE = 1 << 16


def case_text(random: Random, size: tuple[int, int] | None, kind: str) -> Iterator[bytes]:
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


def generate(cases: int, size: tuple[int, int] | None, kind: str, seed: int | None) -> int:
    if size:
        check_cell_count(*size)
    # As text, since Random would give -1 the cases of 1.
    random, held = Random(None if seed is None else str(seed)), bytearray()
    with open_output() as write, Progress(None, cases, " cases") as progress:
        for _ in range(cases):
            for line in case_text(random, size, kind):
                held += line
                if len(held) > _PART_SIZE:
                    write(bytes(held))
                    held.clear()
            progress.done += 1
        write(bytes(held))
    return 0
