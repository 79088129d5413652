"""Searches that a Numba user would write: from a textbook, and as an expert."""

import heapq
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numba
import numpy as np

from jumpbfs import PIECE, Rule

from .boards import Board, Cell

Search = Callable[..., Any]
_DIAGONAL = 2**0.5
_KNIGHT = tuple(move.offset for move in Rule.parse("knight"))
_STEPS_3D = tuple(move.offset for move in Rule.parse("step3d"))


@cache
def _textbook(hops: bool, rides: bool) -> Search:
    """Numba folds the flags away, so each search is as if written for its own rule."""

    @numba.njit
    def search(board: Board, start: Cell, offsets: Any) -> Any:
        rows, cols = board.shape
        moves = np.full((rows, cols), -1, np.int32)
        queue = np.empty((rows * cols, 2), np.int32)
        queue[0, 0], queue[0, 1], moves[start] = start[0], start[1], 0
        head, tail, stride = 0, 1, 3 if hops else 1
        while head < tail:
            row, col = queue[head, 0], queue[head, 1]
            head += 1
            level = moves[row, col] + 1
            for i in range(len(offsets)):
                down, across = offsets[i, 0], offsets[i, 1]
                r, c = row + stride * down, col + stride * across
                while 0 <= r < rows and 0 <= c < cols and board[r, c] == 0:
                    if moves[r, c] < 0:
                        if hops and (
                            board[row + down, col + across] != PIECE
                            or board[r - down, c - across] != PIECE
                        ):
                            break
                        queue[tail, 0], queue[tail, 1], moves[r, c] = r, c, level
                        tail += 1
                    if not rides or moves[r, c] < level:
                        break
                    r, c = r + down, c + across
        return moves

    return search


@cache
def _expert(hops: bool) -> Search:
    """A padded flat board, a level at a time, unsigned indices, and pushes with no branch."""
    pad = 3 if hops else 2

    @numba.njit
    def search(board: Board, start: Cell, offsets: Any) -> Any:
        rows, cols = board.shape
        width, size = cols + 2 * pad, (rows + 2 * pad) * (cols + 2 * pad)
        unseen, pieces = np.zeros(size, np.uint8), np.zeros(size if hops else 0, np.uint8)
        for r in range(rows):
            for c in range(cols):
                at = np.uint64((r + pad) * width + c + pad)
                unseen[at] = board[r, c] == 0
                if hops:
                    pieces[at] = board[r, c] == PIECE
        moves, queue = np.full(size, -1, np.int32), np.empty(rows * cols + 1, np.uint32)
        steps = offsets[:, 0] * width + offsets[:, 1]
        queue[0] = (start[0] + pad) * width + start[1] + pad
        unseen[queue[0]] = 0
        head, tail, level = 0, 1, 0
        while head < tail:
            level_end = tail
            for i in range(head, level_end):
                cell = queue[np.uint32(i)]
                moves[cell] = level
                for step in steps:
                    landing = np.uint32(cell + (3 * step if hops else step))
                    is_new = unseen[landing]
                    if hops:
                        is_new &= pieces[np.uint32(cell + step)] & pieces[np.uint32(landing - step)]
                    queue[np.uint32(tail)] = landing
                    tail += is_new
                    unseen[landing] = unseen[landing] - is_new if hops else 0
            head, level = level_end, level + 1
        return moves.reshape(-1, width)[pad:-pad, pad:-pad]

    return search


@cache
def _over_a_stack(search: Search) -> Search:
    @numba.njit
    def each(boards: Board, start: Cell, offsets: Any) -> Any:
        moves = np.empty(boards.shape, np.int32)
        for i in range(len(boards)):
            moves[i] = search(boards[i], start, offsets)
        return moves

    return each


def searches(board: Board, rule: str, start: Cell) -> dict[str, Callable[[], Any]]:
    hops, rides = rule == "hop2", rule == "queen"
    offsets = np.array([move.offset for move in Rule.parse("step" if hops else rule)])
    styles = {"textbook": _textbook(hops, rides)} | ({} if rides else {"expert": _expert(hops)})
    if board.ndim == 3:
        styles = {name: _over_a_stack(search) for name, search in styles.items()}
    return {name: lambda s=search: s(board, start, offsets) for name, search in styles.items()}


@numba.njit
def _octile_a_star(board: Board, start: Cell, goal: Cell) -> list[Cell]:
    """A* over a binary heap, cutting no corner. The goal must be within reach."""
    rows, cols = board.shape
    totals, is_done = np.full((rows, cols), np.inf), np.zeros((rows, cols), np.bool_)
    came_from = np.empty((rows, cols), np.int32)
    totals[start], heap = 0, [(0.0, start[0] * cols + start[1])]
    while not is_done[goal]:
        index = heapq.heappop(heap)[1]
        row, col = divmod(index, cols)
        if is_done[row, col]:
            continue
        is_done[row, col] = True
        for r in range(max(row - 1, 0), min(row + 2, rows)):
            for c in range(max(col - 1, 0), min(col + 2, cols)):
                total = totals[row, col] + (1.0 if r == row or c == col else _DIAGONAL)
                if total < totals[r, c] and not (board[r, c] or board[row, c] or board[r, col]):
                    totals[r, c], came_from[r, c] = total, index
                    down, across = abs(r - goal[0]), abs(c - goal[1])
                    estimate = max(down, across) + (_DIAGONAL - 1) * min(down, across)
                    heapq.heappush(heap, (total + estimate, r * cols + c))
    path = [goal]
    while path[-1] != start:
        path.append(divmod(came_from[path[-1]], cols))
    return path[::-1]


def path_finder(board: Board) -> Callable[[Cell, Cell], Any]:
    return partial(_octile_a_star, board)


@numba.njit
def _volume(board: Board, start: Cell) -> Any:
    layers, rows, cols = board.shape
    moves, queue = np.full(board.shape, -1, np.int32), np.empty((board.size, 3), np.int32)
    queue[0], moves[start] = start, 0
    head, tail = 0, 1
    while head < tail:
        layer, row, col = queue[head, 0], queue[head, 1], queue[head, 2]
        head += 1
        for up, down, across in _STEPS_3D:
            z, r, c = layer + up, row + down, col + across
            is_inside = 0 <= z < layers and 0 <= r < rows and 0 <= c < cols
            if is_inside and board[z, r, c] == 0 and moves[z, r, c] < 0:
                queue[tail, 0], queue[tail, 1], queue[tail, 2] = z, r, c
                moves[z, r, c] = moves[layer, row, col] + 1
                tail += 1
    return moves


def volume_map(board: Board, start: Cell) -> Callable[[], Any]:
    return partial(_volume, board, start)


@numba.njit
def _knight_routes(board: Board, start: Cell, goal: Cell, modulus: int) -> Any:
    rows, cols = board.shape
    moves, ways = np.full((rows, cols), -1, np.int32), np.zeros((rows, cols), np.int64)
    queue = np.empty((rows * cols, 2), np.int32)
    queue[0], moves[start], ways[start] = start, 0, 1
    head, tail = 0, 1
    while head < tail and (queue[head, 0], queue[head, 1]) != goal:
        row, col = queue[head, 0], queue[head, 1]
        head += 1
        for down, across in _KNIGHT:
            r, c = row + down, col + across
            if 0 <= r < rows and 0 <= c < cols and board[r, c] == 0:
                if moves[r, c] < 0:
                    queue[tail, 0], queue[tail, 1], moves[r, c] = r, c, moves[row, col] + 1
                    tail += 1
                if moves[r, c] == moves[row, col] + 1:
                    ways[r, c] = (ways[r, c] + ways[row, col]) % modulus
    return ways[goal]


def knight_routes(board: Board, start: Cell, goal: Cell, modulus: int) -> Callable[[], Any]:
    return partial(_knight_routes, board, start, goal, modulus)
