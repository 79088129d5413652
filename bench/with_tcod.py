"""Maps and paths from tcod, the roguelike library. It has no rides and no batches."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tcod.path

from jumpbfs import EMPTY, PIECE, Rule

from .boards import Board, Cell


def _leaps(board: Board, start: Cell, edges: Any) -> Any:
    moves = tcod.path.maxarray(board.shape, np.int32)
    moves[start] = 0
    return tcod.path.dijkstra2d(moves, (board == EMPTY).view(np.uint8), edge_map=edges, out=moves)


def _hops(board: Board, start: Cell, rule: Rule) -> Any:
    (rows, cols), cost = board.shape, (board == EMPTY).view(np.uint8)
    graph, pieces = tcod.path.CustomGraph(board.shape), np.pad(board == PIECE, 2)
    for move in rule:
        near, far = (pieces[2 + r :, 2 + c :][:rows, :cols] for r, c in move.over)
        graph.add_edge(move.offset, 1, cost=cost, condition=(near & far).view(np.uint8))
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    finder.resolve()
    return finder.distance


def searches(board: Board, rule: str, start: Cell) -> dict[str, Callable[[], Any]]:
    """Their maps mark a cell out of reach with the largest int32."""
    moves, edges = Rule.parse(rule), np.zeros((5, 5), int)
    if board.ndim == 3 or rule == "queen":
        return {}
    if rule == "hop2":
        return {"tcod": lambda: _hops(board, start, moves)}
    for move in moves:
        edges[move.offset[0] + 2, move.offset[1] + 2] = 1
    return {"tcod": lambda: _leaps(board, start, edges)}


def path_finder(board: Board) -> Callable[[Cell, Cell], Any]:
    """Four-way paths. tcod leaves the start out."""
    finder = tcod.path.AStar((board == EMPTY).astype(np.int8), diagonal=0)
    return lambda start, goal: [start, *finder.get_path(*start, *goal)]


def replanning(costs: Any, turns: list[tuple[Cell, Cell, int]]) -> Callable[[], Any]:
    """Each turn gives its goal a cost, and then finds a path there."""
    finder = tcod.path.AStar(costs, diagonal=0)

    def paths() -> list[Any]:
        found = []
        for start, goal, cost in turns:
            costs[goal] = cost
            found.append([start, *finder.get_path(*start, *goal)])
        return found

    return paths


def flee_map(board: Board, is_start: Any, start_costs: Any) -> Callable[[], Any]:
    """A king's moves, each of cost 5."""
    seeded = np.where(is_start, start_costs, np.iinfo(np.int32).max).astype(np.int32)
    floor = (board == EMPTY).view(np.uint8)
    return lambda: tcod.path.dijkstra2d(seeded, floor, 5, 5, out=np.empty_like(seeded))
