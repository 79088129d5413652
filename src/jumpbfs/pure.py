"""The pure-Python back end: the functions, results and errors of `jumpbfs.fast`."""

from ._judge import functions as _judge
from ._search import queries as _queries

__all__ = [
    "count_reachable",
    "distances",
    "distances_batch",
    "min_moves",
    "reachable",
    "read_boards",
    "shortest_path",
    "solve_stream",
]

_search = _queries.Queries("pure")
count_reachable = _search.count_reachable
distances = _search.distances
distances_batch = _search.distances_batch
min_moves = _search.min_moves
reachable = _search.reachable
shortest_path = _search.shortest_path
solve_stream, read_boards = _judge.stream_functions("pure")
