"""A fork waits for every import that a query puts off, so a child never meets a module's lock."""

import subprocess
import sys

WATCHED = """
import sys
import numpy as np
import jumpbfs
from jumpbfs._locks import no_fork

def watch(event, arguments):
    if event == "import" and not no_fork._is_owned():
        print(arguments[0])

sys.addaudithook(watch)
board = jumpbfs.Board(["S.o.", "...G"], costs=np.ma.ones((2, 4), int), links=[((0, 0), (1, 1))])
board[np.array([[1, 0]])] = np.array([1])
for api in jumpbfs.fast, jumpbfs.pure:
    for given in board, "S..G", np.int16([[3, 0, 4]]):
        for query in "distances", "routes", "reachable", "shortest_path", "count_paths":
            getattr(api, query)(given, "king")
        api.components(given, "king")
        api.distances_batch([given] * 4, "step", threads=2)
    try:
        api.distances(board, "knigt")
    except jumpbfs.JumpBFSError:
        pass
"""


def test_no_query_imports_a_module_unguarded():
    assert subprocess.check_output([sys.executable, "-c", WATCHED]).split() == []
