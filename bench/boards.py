"""Seeded boards, each with its start."""

import numpy as np
from numpy.typing import NDArray

from jumpbfs import EMPTY, PIECE, START, WALL, load_board

Board = NDArray[np.uint8]
Cell = tuple[int, int]
Position = tuple[Board, Cell]
SEED = 1


def scattered(shape: tuple[int, ...], walls: float) -> Position:
    """A board or a stack of them, cleared around the middle so that the mover is not shut in."""
    board = (np.random.default_rng(SEED).random(shape, np.float32) < walls).view(np.uint8)
    row, col = shape[-2] // 2, shape[-1] // 2
    board[..., row - 2 : row + 3, col - 2 : col + 3] = EMPTY
    return board, (row, col)


def _pieces(rng: np.random.Generator, side: int, start: Cell, is_deep: bool) -> Board:
    """Among random pieces hop2 hardly moves. A deep board is crowded but for its landings."""
    board = (rng.random((side, side)) < (0.92 if is_deep else 0.6)).view(np.uint8) * PIECE
    if is_deep:
        board[start[0] % 3 :: 3, start[1] % 3 :: 3] = EMPTY
    return board


def deep(side: int) -> Position:
    start = side // 2, side // 2
    return _pieces(np.random.default_rng(SEED), side, start, True), start


def maze(side: int) -> Position:
    """Passages one cell wide, dug depth first, so that levels are tiny and many."""
    rng, board = np.random.default_rng(SEED), np.full((side, side), WALL, np.uint8)
    trail, board[0, 0] = [(0, 0)], EMPTY
    while trail:
        row, col = trail[-1]
        rooms = [(row + 2, col), (row - 2, col), (row, col + 2), (row, col - 2)]
        rooms = [room for room in rooms if 0 <= min(room) <= max(room) < side and board[room]]
        if rooms:
            trail.append(room := rooms[rng.integers(len(rooms))])
            board[room] = board[(row + room[0]) // 2, (col + room[1]) // 2] = EMPTY
        else:
            trail.pop()
    return board, (0, 0)


def from_file(path: str) -> Position:
    """The start is the file's first mark, or else the middle one of its empty cells."""
    board = load_board(path)
    marks, empty = np.argwhere(board == START), np.argwhere(board == EMPTY)
    row, col = (marks[0] if len(marks) else empty[len(empty) // 2]).tolist()
    board[board >= START] = EMPTY
    return board, (row, col)


def checkers_text(side: int, cases: int, is_deep: bool) -> bytes:
    """Distinct cases, or 5,000 of them over and over."""
    rng, texts = np.random.default_rng(SEED), []
    characters = np.full((side, 2 * side), ord(" "), np.uint8)
    characters[:, -1] = ord("\n")
    for _ in range(min(cases, 5000)):
        row, col = rng.integers(side, size=2).tolist()
        board = _pieces(rng, side, (row, col), is_deep)
        board[row, col] = START
        characters[:, ::2] = board + ord("0")
        texts.append(b"%d %d\n%s" % (side, side, characters.tobytes()))
    return b"".join(texts) * (cases // len(texts))
