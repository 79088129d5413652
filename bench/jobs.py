"""Paths, costs and the library's other jobs, each beside its strongest rival and the fallback."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import dist
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import jumpbfs
from jumpbfs import EMPTY, Board, fast

from . import boards, changing, games, odd_cells, other_ways, peers, rasters
from .boards import Position
from .timing import Contest, Job, Workload, checked, on_both_back_ends

_PAIRS = 30
_STARTS = 50
_NEAR = 20  # the most rows or columns between the ends of a near path


def _same_lengths(ours: list[Any], theirs: list[Any]) -> bool:
    lengths = (
        [sum(dist(*move) for move in pairwise(path)) for path in paths] for paths in (ours, theirs)
    )
    return np.allclose(*lengths, rtol=1e-9)


def _paths(
    position: Position, rule: str, library: str, is_kept: bool = True, within: int | None = None
) -> Contest:
    cells = position[0]
    board, pairs = Board(cells) if is_kept else cells, boards.pairs(cells, _PAIRS, within)
    find = peers.prepare(library, "path_finder", cells)
    return on_both_back_ends(
        lambda api: [api.shortest_path(board, rule, *pair) for pair in pairs],
        library,
        find and (lambda: [find(*pair) for pair in pairs]),
        _same_lengths,
    )


def _paths_over(costs: Any) -> Contest:
    board, pairs = Board(costs=costs), boards.pairs(np.zeros(costs.shape, np.uint8), _PAIRS)
    find = peers.prepare("pyastar2d", "cost_path_finder", costs)

    def cost_the_same(*answers: list[Any]) -> bool:
        totals = ([costs[tuple(np.transpose(p))].sum(dtype=float) for p in ps] for ps in answers)
        return np.allclose(*totals, rtol=1e-4)  # pyastar2d sums in float32.

    return on_both_back_ends(
        lambda api: [api.shortest_path(board, "step", *pair) for pair in pairs],
        "pyastar2d",
        find and (lambda: [find(*pair) for pair in pairs]),
        cost_the_same,
    )


def _regions(cells: boards.Board, rule: str) -> Contest:
    return on_both_back_ends(
        lambda api: api.components(cells, rule)[0],
        "cc3d",
        peers.prepare("cc3d", "components", cells == EMPTY, 8 if rule == "king" else 4),
        _same_regions,
    )


def _same_regions(ours: Any, theirs: Any) -> bool:
    """Whether the labels match one to one, in whatever order they were given out."""
    pairs = {*zip(ours.flat, theirs.flat, strict=True)}
    return len(pairs) == len(np.unique(ours)) == len(np.unique(theirs))


def _map(position: Position, rule: str, library: str, function: str) -> Contest:
    cells, start = position
    rival = peers.prepare(library, function, cells, start)
    return on_both_back_ends(lambda api: api.distances(cells, rule, start), library, rival)


def _expert_steps(cells: boards.Board, start: boards.Cell) -> Job | None:
    searches = peers.prepare("numba", "searches", cells, "step", start)
    return searches and searches["expert"]


def _step_map(position: Position) -> Contest:
    cells, start = position
    rival = _expert_steps(cells, start)
    return on_both_back_ends(lambda api: api.distances(cells, "step", start), "expert Numba", rival)


def _map_with_extras(position: Position, **extras: Any) -> Contest:
    """The rival has no wrap or gates, so it answers, and is checked, on the plain board."""
    cells, start = position
    board, rival = Board(cells, **extras), "expert Numba, plain board"
    plain = checked(
        partial(fast.distances, cells, "step", start),
        {rival: _expert_steps(cells, start)},
        peers.same_map,
    )
    contest = on_both_back_ends(lambda api: api.distances(board, "step", start), rival, None)
    contest.rivals |= plain.rivals
    return contest


def _cost_map(costs: Any, library: str) -> Contest:
    """Our time includes making the Board."""
    start = costs.shape[0] // 2, costs.shape[1] // 2
    rival = peers.prepare(library, "cost_map", costs, start)
    return on_both_back_ends(
        lambda api: api.distances(Board(costs=costs), "step", start), library, rival
    )


def _routes(cells: boards.Board) -> Contest:
    starts = [start for start, _ in boards.pairs(cells, _STARTS)]

    def ask(api: ModuleType) -> Any:
        routes = api.routes(cells, "step", starts)
        return routes.distances, routes.toward, routes.nearest

    rival = peers.prepare("scipy", "routes", cells, starts)
    return on_both_back_ends(ask, "scipy", rival, _same_first_map)


def _components(cells: boards.Board) -> Contest:
    rival = peers.prepare("scipy", "components", cells == EMPTY)
    return on_both_back_ends(
        lambda api: api.components(cells, "step"), "scipy", rival, _same_first_map
    )


def _same_first_map(ours: tuple[Any, ...], theirs: tuple[Any, ...]) -> bool:
    return peers.same_map(ours[0], theirs[0])


def _csv(cells: boards.Board, path: Path) -> Contest:
    """Reading a board needs no back end, so it has no fallback."""
    np.savetxt(path, cells, "%d", ",")
    rivals = {"numpy.loadtxt": partial(np.loadtxt, path, np.uint8, delimiter=",")}
    return checked(partial(jumpbfs.load_board, path), rivals, np.array_equal)


def _on_a_game_map(name: str, make: Callable[[], Position]) -> Iterator[Workload]:
    far = f"{_PAIRS} far paths"
    yield f"{far}, array, {name}", lambda: _paths(make(), "step", "pyastar2d", is_kept=False)
    yield f"{far}, Board, {name}", lambda: _paths(make(), "step", "pyastar2d")
    yield f"{_PAIRS} octile paths, {name}", lambda: _paths(make(), "octile", "numba")
    yield f"octile map, {name}", lambda: _map(make(), "octile", "dijkstra3d", "octile_map")
    yield f"step map, {name}", lambda: _step_map(make())
    for rule in ("king", "octile"):
        yield f"components, {rule}, {name}", lambda rule=rule: _regions(make()[0], rule)
    yield from odd_cells.on_a_game_map(name, make)


def seeded(folder: Path, is_quick: bool) -> Iterator[Workload]:
    town, side, edge = (64, 100, 16) if is_quick else (256, 1000, 128)
    city, square, wide, cube = (town, town), (side, side), (2 * side, 2 * side), (edge,) * 3
    size, cluttered = boards.size(square), partial(boards.scattered, square, 0.3)
    yield from _on_a_game_map(f"city, {boards.size(city)}", partial(boards.city, city))
    yield (
        f"{_PAIRS} near paths, Board, {boards.size(wide)}",
        lambda: _paths(boards.scattered(wide, 0.2), "step", "tcod", within=_NEAR),
    )
    yield (
        f"{_PAIRS} octile paths, wide maze, {boards.size(city)}",
        lambda: _paths(boards.wide_maze(city, 15), "octile", "numba"),
    )
    for kind, dtype in (("whole", np.uint8), ("float", np.float32)):
        name = f"{_PAIRS} paths, hills, {kind} costs, {boards.size(city)}"
        yield name, lambda dtype=dtype: _paths_over(boards.hills(city, dtype))
    yield f"whole costs, {size}", lambda: _cost_map(boards.costs(square, np.uint8), "dijkstra3d")
    yield f"float costs, {size}", lambda: _cost_map(boards.costs(square, np.float64), "scipy")
    yield f"odd costs, 0.01 to 1,000, {size}", lambda: _cost_map(boards.wide_costs(square), "scipy")
    yield from odd_cells.on_a_raster(2 * side)
    yield from rasters.workloads(square)
    yield from other_ways.workloads(town)
    yield from games.workloads(town)
    yield from changing.workloads(town, side)
    yield (
        f"step3d volume, {boards.size(cube)}",
        lambda: _map(boards.volume(cube, 0.3), "step3d", "numba", "volume_map"),
    )
    yield f"step with wrap, {size}", lambda: _map_with_extras(cluttered(), wrap=True)
    yield (
        f"step with gates, {size}",
        lambda: _map_with_extras(cluttered(), gates=boards.gates(square, 0.02)),
    )
    yield f"routes from {_STARTS} starts, {size}", lambda: _routes(cluttered()[0])
    yield f"components, {size}", lambda: _components(boards.scattered(square, 0.35)[0])
    yield f"loading a CSV board, {size}", lambda: _csv(cluttered()[0], folder / "board.csv")


def from_files(paths: list[str]) -> Iterator[Workload]:
    for path in paths:
        yield from _on_a_game_map(path, partial(boards.from_file, path))
