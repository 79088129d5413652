"""Peak resident memory, each figure from a process of its own. Linux only."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from .boards import checkers_text

# Unlike getrusage(), this peak does not begin at the parent's.
_REPORT = "\nimport sys; sys.stderr.write(open('/proc/self/status').read().split('VmHWM:')[1])"
_SOLVE = "import sys, jumpbfs.__main__ as m; sys.argv[1:] = {}; m._main()"
_QUERY = (
    "import numpy as np; from jumpbfs import fast\n"
    "board = np.ones(({side}, {side}), np.uint8); board[:] = 0; board[::7, ::5] = 1\n"
    "fast.{query}(board, {rule!r}, (1, 1))"
)


def _peak_bytes(code: str, given: bytes = b"") -> int:
    command = [sys.executable, "-c", code + _REPORT]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return 1024 * int(subprocess.run(command, input=given, check=True, **streams).stderr.split()[0])


def report(is_quick: bool) -> Iterator[str]:
    if not Path("/proc/self/status").exists():
        return
    cases, side = (50, 1000) if is_quick else (5000, 6000)
    text = checkers_text(100, cases, True)
    for name, arguments in (("fast", []), ("pure", ["--backend", "pure"])):
        megabytes = _peak_bytes(_SOLVE.format(arguments), text) / 2**20
        yield f"peak memory, {cases:,} deep 100×100 cases, {name}: {megabytes:.1f} MiB"
    for query in ("distances", "count_reachable"):
        for rule in ("knight", "step"):
            large, small = (
                _peak_bytes(_QUERY.format(side=s, query=query, rule=rule)) for s in (side, 10)
            )
            extra = (large - small) / side**2 - 1
            yield f"bytes a cell beyond the board, {query}, {rule}: {extra:.2f}"
