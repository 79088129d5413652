"""Peak resident memory, each figure from a process of its own. Linux only."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from .boards import checkers_text

# Unlike getrusage(), this peak does not begin at the parent's.
_REPORT = "\nimport sys; sys.stderr.write(open('/proc/self/status').read().split('VmHWM:')[1])"
_SOLVE = "import sys, jumpbfs.__main__ as m; sys.argv[1:] = {}; m._main()"
_QUERY = (
    "import numpy as np; from jumpbfs import Board, fast\n"
    "board = np.ones(({side}, {side}), np.uint8); board[:] = 0; board[::7, ::5] = 1\n"
    "{query}"
)
_COSTS = "board += 1; board = Board(costs=board)\n"
_QUERIES = {
    **{
        f"{query}, {rule}": f"fast.{query}(board, {rule!r}, (1, 1))"
        for query in ("count_reachable", "distances")
        for rule in ("knight", "step", "rook", "octile")
    },
    "shortest_path, step": "fast.shortest_path(board, 'step', (1, 1), (len(board) - 1,) * 2)",
    "components, step": "fast.components(board, 'step')",
    "routes, step": "fast.routes(board, 'step', (1, 1))",
    "reachable, step": "fast.reachable(board, 'step', (1, 1))",
    "distances, step, small whole costs": f"{_COSTS}fast.distances(board, 'step', (1, 1))",
    "the same in reverse": f"{_COSTS}fast.distances(board, 'step', (1, 1), reverse=True)",
}
_BATCH = "fast.distances_batch(board, 'step', [(1, 1)] * {maps}, dtype={dtype!r})"


def _peak_bytes(code: str, given: bytes = b"") -> int:
    command = [sys.executable, "-c", code + _REPORT]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return 1024 * int(subprocess.run(command, input=given, check=True, **streams).stderr.split()[0])


def _mebibytes(code: str, given: bytes = b"") -> str:
    return f"{_peak_bytes(code, given) / 2**20:.1f} MiB"


def _solving(cases: int, arguments: list[str]) -> str:
    return _mebibytes(_SOLVE.format(arguments), checkers_text(100, cases, True))


def _bytes_a_cell(query: str, side: int) -> str:
    large, small = (_peak_bytes(_QUERY.format(side=each, query=query)) for each in (side, 10))
    return f"{(large - small) / side**2 - 1:.2f}"


def peaks(is_quick: bool) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each figure's name, and the call that measures it."""
    if not Path("/proc/self/status").exists():
        return
    cases, side, maps = (20, 500, 10) if is_quick else (2000, 3000, 1000)
    for backend, arguments in (("fast", []), ("pure", ["--backend", "pure"])):
        name = f"peak memory, {cases:,} deep 100×100 cases, {backend}"
        yield name, partial(_solving, cases, arguments)
    for dtype in ("int32", "int16"):
        code = _QUERY.format(side=256, query=_BATCH.format(maps=maps, dtype=dtype))
        yield f"peak memory, {maps:,} maps of 256×256, {dtype}", partial(_mebibytes, code)
    for name, query in _QUERIES.items():
        yield f"memory beyond the board, bytes a cell, {name}", partial(_bytes_a_cell, query, side)
