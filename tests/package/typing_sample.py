"""Code as users write it, which `mypy --strict` must accept. `make lint` checks that it does."""

import gzip
import io
from pathlib import Path
from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import jumpbfs
from jumpbfs import Board, Leap, Ride, Routes, Rule, Skid, fast, pure

MAZE = ["S..#", ".#..", "...G"]


def boards_in_every_form(walls: NDArray[np.bool_]) -> None:
    jumpbfs.distances(walls, "step", (0, 0))
    jumpbfs.distances(walls.shape, "step", (0, 0))
    jumpbfs.distances([[3, 0], [1, 0]], "king", dtype=np.int16)
    jumpbfs.distances("S.\n.G", "king", out=np.empty((2, 2), np.int32))
    jumpbfs.distances([MAZE, MAZE], "step3d", (0, 0, 0))
    jumpbfs.distances(jumpbfs.parse_board(MAZE, walls="#", pieces=[2, "o"]), "step")


def cells_in_every_form(walls: NDArray[np.bool_]) -> None:
    row, col = np.int64(0), np.intp(1)
    exits = {(0, 0), (2, 3)}
    assert_type(jumpbfs.min_moves(walls, "step", (row, col), exits), int | None)
    assert_type(jumpbfs.count_reachable(walls, "step", ~walls, max_moves=np.int32(2)), int)
    jumpbfs.min_cost(walls, "octile", [0, 1], frozenset(exits), max_cost=np.float32(2.5))
    cells, moves = jumpbfs.reachable(walls, "step", np.argwhere(~walls)[0])
    jumpbfs.distances_batch(walls, "step", cells[moves < 2], threads=None, dtype="int8")


def rules_in_every_form() -> list[Rule]:
    moves = Rule([Leap((0, 2), over=[(0, 1)], cost=2.5), Ride((1, 0), max_steps=3), Skid((0, -1))])
    jumpbfs.distances(MAZE, [(0, 1), (1, 0)])
    jumpbfs.distances(MAZE, [move for move in moves if move.cost == 1 and move.offset[0] >= 0])
    return [
        moves | Rule.parse("step@2") | Rule([(0, 1)]),
        jumpbfs.leaper(np.int64(1), 2, cost=np.float32(3)) | jumpbfs.hopper(0, 1, pieces=2),
        jumpbfs.rider(0, 0, 1, max_steps=2) | jumpbfs.skidder(0, 1),
    ]


def a_kept_board(walls: NDArray[np.bool_]) -> Board:
    board = Board(
        walls,
        costs=np.ones(walls.shape),
        gates={(0, 1): ~walls},
        links=[((0, 0), (2, 3)), ((2, 3), (0, 0), 2.5)],
        wrap=(False, True),
    )
    rows, cols = board.shape
    board[rows - 1, : cols // 2] = jumpbfs.WALL
    if board[0, 0] == jumpbfs.EMPTY and board.costs is not None:
        board[board.costs > 1] = np.uint8(jumpbfs.PIECE)
    board.set_costs((0, 1), 2.5)
    board.set_costs(..., np.ones(walls.shape))
    jumpbfs.routes(board, "step", ~walls, start_costs=board.costs, open_ends=True)
    assert_type(jumpbfs.count_paths(walls, "step", (0, 0), (1, 1), modulo=np.int64(7)), int)
    labels, count = jumpbfs.components(np.asarray(board), "step")
    return Board(labels != count)


def a_chase(board: Board, monsters: NDArray[np.int32]) -> tuple[int, int]:
    field = assert_type(jumpbfs.routes(board, "king", (0, 0), reverse=True), Routes)
    monsters = field.toward[tuple(monsters.T)]
    path = field.path(monsters[0])
    if path is None:
        return (0, 0)
    row, col = path[0]
    return row, col


def both_back_ends() -> bool:
    return fast.shortest_path(MAZE, "knight") == pure.shortest_path(MAZE, "knight")


def streams(packed: Path) -> list[int]:
    try:
        with gzip.open(packed) as source:
            assert_type(jumpbfs.solve_stream(source, io.BytesIO(), format="checkers"), int)
    except jumpbfs.InputError as error:
        assert_type(error.line, int | None)
    with gzip.open(packed, "rb") as source:
        return [jumpbfs.count_reachable(case, "hop2") for case in jumpbfs.read_boards(source)]


def files_and_pictures(folder: Path) -> None:
    maze = jumpbfs.load_board(folder / "pond.map", floor=range(200, 256), skip_lines=1)
    for scenario in jumpbfs.load_scenarios(folder / "pond.scen"):
        route = jumpbfs.shortest_path(maze, "octile", scenario.start, scenario.goal)
        found = jumpbfs.distances(maze, "octile", scenario.start)
        jumpbfs.plot(maze, found, path=route).figure.savefig("route.png")
