"""Random cases of the judge formats, made to catch wrong solutions."""

from collections.abc import Iterator
from random import Random

from .._values import EMPTY, PIECE, START, Cell
from .spelling import checkers_lines, knight_lines

_LARGEST_SIDE = 100
_JUDGE_SIDES = (5, _LARGEST_SIDE)
# A mix has small boards, whose faults are easy to see, and large ones, which fill a queue.
_MIXED_SIDES = [(5, 12), _JUDGE_SIDES, _JUDGE_SIDES, (90, _LARGEST_SIDE)]
_JUDGE_MOVES = 100
_HOP = 3  # the length of a move over two pieces

# The share of pieces among the cells where the mover could land, and among the others.
_PIECES = {
    "random": (0.5, 0.5),  # The mover seldom gets anywhere.
    "deep": (0, 0.92),
    "blocked": (0.15, 0.95),
    "packed": (0, 1),  # Every hop is open.
}


def checkers_case(random: Random, size: Cell | None, kind: str) -> Iterator[bytes]:
    sides = _JUDGE_SIDES
    if kind == "mixed":
        kind, sides = random.choice([*_PIECES, "snake"]), random.choice(_MIXED_SIDES)
    rows, cols = size or (random.randint(*sides), random.randint(*sides))
    if kind == "snake":
        return checkers_lines((rows, cols), _turned_snake(random, rows, cols))
    return checkers_lines((rows, cols), _scattered(random, rows, cols, *_PIECES[kind]))


def knight_case(random: Random, size: Cell | None, is_first: bool) -> Iterator[bytes]:
    side = size[0] if size else random.randint(1, random.choice([8, _LARGEST_SIDE, _LARGEST_SIDE]))
    # With many more moves than half the side, the answer is simply the whole board.
    moves = random.randint(1, random.choice([side // 2 + 1, max(side, _JUDGE_MOVES)]))
    if is_first and moves == 2:
        moves = 1  # a file that begins `n 2` could be taken for a board two columns wide
    return knight_lines(side, moves, (random.randrange(side), random.randrange(side)))


def _cells(random: Random, count: int, pieces: float) -> bytearray:
    cell_of_byte = (bytes([PIECE]) * round(256 * pieces)).ljust(256, bytes([EMPTY]))
    return bytearray(random.randbytes(count).translate(cell_of_byte))


def _scattered(
    random: Random, rows: int, cols: int, on_landings: float, elsewhere: float
) -> Iterator[bytearray]:
    start_row, start_col = random.randrange(rows), random.randrange(cols)
    landings = range(start_col % _HOP, cols, _HOP)
    for row in range(rows):
        cells = _cells(random, cols, elsewhere)
        if (row - start_row) % _HOP == 0:
            cells[landings.start :: _HOP] = _cells(random, len(landings), on_landings)
        if row == start_row:
            cells[start_col] = START
        yield cells


def _snake(random: Random, rows: int, cols: int) -> list[bytearray]:
    """One route from the top left corner, along every third row and to and fro."""
    board = [_cells(random, cols, 0.7) for _ in range(rows)]
    no_pieces = bytes(len(range(0, cols, _HOP)))
    for lap, row in enumerate(range(0, rows, _HOP)):
        board[row][:] = bytes([PIECE]) * cols
        board[row][::_HOP] = no_pieces
        if row + _HOP < rows:
            board[row + random.randint(1, 2)][::_HOP] = no_pieces
            turn = 0 if lap % 2 else (cols - 1) // _HOP * _HOP
            board[row + 1][turn] = board[row + 2][turn] = PIECE
    board[0][0] = START
    return board


def _turned_snake(random: Random, rows: int, cols: int) -> list[bytearray]:
    if random.getrandbits(1):
        board = _snake(random, rows, cols)
    else:
        columns = bytearray().join(_snake(random, cols, rows))
        board = [columns[row::rows] for row in range(rows)]
    down, across = random.choice([1, -1]), random.choice([1, -1])
    return [row[::across] for row in board[::down]]
