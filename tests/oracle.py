"""The rules' meaning, written as plainly as possible. It shares no code with the package."""

from collections import deque

import numpy as np


def landings(empty, pieces, rule, cell):
    """Every cell that one move from `cell` lands on."""

    def shifted(origin, offset):
        return origin[0] + offset[0], origin[1] + offset[1]

    for move in rule:
        kind = type(move).__name__
        if kind == "Leap":
            if (
                shifted(cell, move.offset) in empty
                and all(shifted(cell, offset) in empty for offset in move.clear)
                and all(shifted(cell, offset) in pieces for offset in move.over)
            ):
                yield shifted(cell, move.offset)
            continue
        line = [cell]
        while shifted(line[-1], move.offset) in empty:
            line.append(shifted(line[-1], move.offset))
        yield from line[1:][: move.max_steps] if kind == "Ride" else line[1:][-1:]


def graph(board, rule, starts):
    """Each empty cell's landings. The mover's own cell is empty."""
    cells = dict(np.ndenumerate(np.asarray(board)))
    empty = {cell for cell, value in cells.items() if value not in (1, 2)} | set(starts)
    pieces = {cell for cell, value in cells.items() if value == 2} - empty
    return {cell: set(landings(empty, pieces, rule, cell)) for cell in empty}


def search(edges, starts):
    moves, queue = dict.fromkeys(starts, 0), deque(starts)
    while queue:
        cell = queue.popleft()
        for landing in edges[cell]:
            if landing not in moves:
                moves[landing] = moves[cell] + 1
                queue.append(landing)
    return moves


def distances(board, rule, starts, max_moves=None, reverse=False):
    edges = graph(board, rule, starts)
    if reverse:
        forward, edges = edges, {cell: set() for cell in edges}
        for cell, ends in forward.items():
            for end in ends:
                edges[end].add(cell)
    result = np.full(np.shape(board), -1)
    for cell, moves in search(edges, starts).items():
        if max_moves is None or moves <= max_moves:
            result[cell] = moves
    return result


def checkers_answer(board):
    """The judge's answer, straight from the problem's words."""
    cells = dict(np.ndenumerate(np.asarray(board)))
    edges = {
        (r, c): [
            (r + 3 * dr, c + 3 * dc)
            for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if [cells.get((r + i * dr, c + i * dc)) for i in (1, 2, 3)] == [2, 2, 0]
        ]
        for r, c in cells
    }
    moves = search(edges, [cell for cell, value in cells.items() if value == 3])
    rows, cols = np.shape(board)
    lines = (" ".join(str(moves.get((r, c), 0)) for c in range(cols)) for r in range(rows))
    return "".join(line + "\n" for line in lines).encode()
