"""The pure-Python back end: the functions, results and errors of `jumpbfs.fast`."""

from ._backends.choice import bind as _bind
from ._backends.choice import load_backend as _load
from ._judge.functions import JudgeFunctions as _JudgeFunctions
from ._search.queries import Queries as _Queries

_queries, _judge = _Queries(_load("pure")), _JudgeFunctions(_load("pure"))

bottlenecks = _bind(_queries.bottlenecks, "pure")
components = _bind(_queries.components, "pure")
count_paths = _bind(_queries.count_paths, "pure")
count_reachable = _bind(_queries.count_reachable, "pure")
distances = _bind(_queries.distances, "pure")
distances_batch = _bind(_queries.distances_batch, "pure")
min_cost = _bind(_queries.min_cost, "pure")
min_moves = _bind(_queries.min_moves, "pure")
reachable = _bind(_queries.reachable, "pure")
read_boards = _bind(_judge.read_boards, "pure")
routes = _bind(_queries.routes, "pure")
shortest_path = _bind(_queries.shortest_path, "pure")
smooth_path = _bind(_queries.smooth_path, "pure")
solve_stream = _bind(_judge.solve_stream, "pure")

__all__ = [name for name in dir() if not name.startswith("_")]
