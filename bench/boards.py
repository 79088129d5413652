"""Seeded boards, each with its start, and seeded judge input."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from jumpbfs import EMPTY, PIECE, START, WALL, fast, load_board

Board = NDArray[np.uint8]
Cell = tuple[int, ...]
Position = tuple[Board, Cell]
SEED = 1
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def size(shape: Cell) -> str:
    return "×".join(f"{side:,}" for side in shape)


def scattered(shape: tuple[int, ...], walls: float) -> Position:
    """A board or a stack of them, cleared around the middle so that the mover is not shut in."""
    board = (np.random.default_rng(SEED).random(shape, np.float32) < walls).view(np.uint8)
    row, col = shape[-2] // 2, shape[-1] // 2
    board[..., row - 2 : row + 3, col - 2 : col + 3] = EMPTY
    return board, (row, col)


def volume(shape: Cell, walls: float) -> Position:
    board, middle = scattered(shape, walls)
    return board, (shape[0] // 2, *middle)


def corridor(shape: Cell) -> Position:
    return np.zeros(shape, np.uint8), (0, 0)


def _pieces(rng: np.random.Generator, shape: Cell, start: Cell, is_deep: bool) -> Board:
    """Among random pieces hop2 hardly moves. A deep board is crowded but for its landings."""
    board = (rng.random(shape) < (0.92 if is_deep else 0.6)).view(np.uint8) * PIECE
    if is_deep:
        board[start[0] % 3 :: 3, start[1] % 3 :: 3] = EMPTY
    return board


def deep(shape: Cell) -> Position:
    start = shape[0] // 2, shape[1] // 2
    return _pieces(np.random.default_rng(SEED), shape, start, True), start


def maze(shape: Cell) -> Position:
    """Passages one cell wide, dug depth first, so that levels are tiny and many."""
    rng, board = np.random.default_rng(SEED), np.full(shape, WALL, np.uint8)
    trail, board[0, 0] = [(0, 0)], EMPTY
    while trail:
        row, col = trail[-1]
        rooms = [(row + 2, col), (row - 2, col), (row, col + 2), (row, col - 2)]
        rooms = [room for room in rooms if 0 <= room[0] < shape[0] and 0 <= room[1] < shape[1]]
        rooms = [room for room in rooms if board[room]]
        if rooms:
            trail.append(room := rooms[rng.integers(len(rooms))])
            board[room] = board[(row + room[0]) // 2, (col + room[1]) // 2] = EMPTY
        else:
            trail.pop()
    return board, (0, 0)


def wide_maze(shape: Cell, passage: int) -> Position:
    """Passages this wide, between walls one cell thick."""
    rooms = [side // (passage + 1) for side in shape]
    board = maze((2 * rooms[0] - 1, 2 * rooms[1] - 1))[0]
    for axis, side in enumerate(board.shape):
        board = board.repeat(np.resize([passage, 1], side), axis)
    return board, (0, 0)


def as_bools(shape: Cell) -> Position:
    board, start = scattered(shape, 0.3)
    return board.astype(bool), start


def city(shape: Cell) -> Position:
    """Blocks of buildings with streets between them at every angle. One block in five is a park.

    A cell belongs to the nearest of some random centres. It is street if two are about as near.
    """
    rng, (rows, cols) = np.random.default_rng(SEED), np.indices(shape)[..., None]
    centres = rng.random((shape[0] * shape[1] // 300, 2)) * shape
    gaps = np.hypot(rows - centres[:, 0], cols - centres[:, 1])
    nearest, second = np.moveaxis(np.sort(gaps)[..., :2], -1, 0)
    is_built = rng.random(len(centres)) < 0.8
    board = (is_built[gaps.argmin(-1)] & (second - nearest > 4)).view(np.uint8)
    return board, _middle(_largest_region(board))


def _middle(cells: NDArray[np.intp]) -> Cell:
    return tuple(cells[len(cells) // 2].tolist())


def _largest_region(board: Board) -> NDArray[np.intp]:
    labels, _ = fast.components(board, "step")
    return np.argwhere(labels == 1 + np.bincount(labels.ravel())[1:].argmax())


def pairs(board: Board, count: int, within: int | None = None) -> list[tuple[Cell, Cell]]:
    """Random starts and goals that steps can join, at most `within` rows and columns apart."""
    rng, region, found = np.random.default_rng(SEED), _largest_region(board), []
    for start in rng.choice(region, count):
        goals = region
        if within:  # The region is in row order, so the nearby rows are one slice of it.
            first, last = region[:, 0].searchsorted([start[0] - within, start[0] + within + 1])
            goals = region[first:last][abs(region[first:last, 1] - start[1]) <= within]
        found.append((tuple(start.tolist()), tuple(rng.choice(goals).tolist())))
    return found


def costs(shape: Cell, dtype: DTypeLike) -> NDArray[Any]:
    """From 1 up to, but not including, 10."""
    return np.random.default_rng(SEED).uniform(1, 10, shape).astype(dtype)


def hills(shape: Cell, dtype: DTypeLike) -> NDArray[Any]:
    """Costs from 1 to 10 that change smoothly, over some twenty cells."""
    noise = np.fft.rfft2(np.random.default_rng(SEED).random(shape))
    waves = np.hypot(np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1]))
    heights = np.fft.irfft2(noise * np.exp(-2 * (6 * np.pi * waves) ** 2), shape)
    return (1 + 9 * (heights - heights.min()) / np.ptp(heights)).astype(dtype)


def wide_costs(shape: Cell) -> NDArray[np.float64]:
    """Float costs with one very cheap cell and one very dear."""
    found = costs(shape, np.float64)
    found[0, 0], found[-1, -1] = 0.01, 1000
    return found


def gates(shape: Cell, shut: float) -> dict[Cell, NDArray[np.bool_]]:
    rng = np.random.default_rng(SEED + 1)  # The same seed would shut gates only in walls.
    return {step: rng.random(shape) >= shut for step in STEPS}


def can_move(is_empty: NDArray[np.bool_], offset: Cell) -> NDArray[np.bool_]:
    """The cells from which a king may make that move without cutting a corner."""
    (rows, cols), padded = is_empty.shape, np.pad(is_empty, 1)
    corners = [(1 + down, 1 + across) for down in (0, offset[0]) for across in (0, offset[1])]
    return np.all([padded[row : row + rows, col : col + cols] for row, col in corners], axis=0)


def from_file(path: str) -> Position:
    """The start is the file's first mark, or else the middle one of its empty cells."""
    board = load_board(path)
    marks = np.argwhere(board == START)
    start = _middle(marks[:1] if len(marks) else np.argwhere(board == EMPTY))
    board[board >= START] = EMPTY
    return board, start


def checkers_text(
    side: int,
    cases: int,
    is_deep: bool,
    separator: bytes = b" ",
    line_end: bytes = b"\n",
    comment: bytes = b"",
) -> bytes:
    """Distinct cases, or 5,000 of them over and over."""
    rng, texts = np.random.default_rng(SEED), []
    header = comment + b"%d%s%d\n" % (side, separator or b" ", side)
    characters = np.full((side, 2 * side), ord(" "), np.uint8)
    characters[:, -1] = ord("\n")
    for _ in range(min(cases, 5000)):
        row, col = rng.integers(side, size=2).tolist()
        board = _pieces(rng, (side, side), (row, col), is_deep)
        board[row, col] = START
        characters[:, ::2] = board + ord("0")
        texts.append(header + characters.tobytes().replace(b" ", separator))
    return b"".join(texts).replace(b"\n", line_end) * (cases // len(texts))


def knight_text(cases: int) -> bytes:
    """Sides and move counts up to the judge's 100."""
    rng = np.random.default_rng(SEED)
    sides, moves = rng.integers(1, 101, (2, cases))
    rows, cols = rng.integers(1, sides + 1, (2, cases))
    return b"".join(b"%d %d\n%d %d\n" % case for case in zip(sides, moves, rows, cols, strict=True))
