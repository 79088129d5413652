"""The compiled back end. Importing it where it is not built raises ImportError."""

from ._backends.choice import bind as _bind
from ._backends.choice import load_backend as _load
from ._judge.functions import JudgeFunctions as _JudgeFunctions
from ._search.queries import Queries as _Queries
from ._search.short_way import short_way_of as _short_way_of

_queries, _judge = _Queries(_load("fast")), _JudgeFunctions(_load("fast"))
_short_way = _short_way_of(_load("fast"))

bottlenecks = _bind(_queries.bottlenecks, "fast")
components = _bind(_queries.components, "fast")
count_paths = _bind(_queries.count_paths, "fast")
count_reachable = _bind(_queries.count_reachable, "fast", _short_way.count_reachable)
distances = _bind(_queries.distances, "fast", _short_way.distances)
distances_batch = _bind(_queries.distances_batch, "fast")
min_cost = _bind(_queries.min_cost, "fast", _short_way.min_cost)
min_moves = _bind(_queries.min_moves, "fast", _short_way.min_moves)
reachable = _bind(_queries.reachable, "fast", _short_way.reachable)
read_boards = _bind(_judge.read_boards, "fast")
routes = _bind(_queries.routes, "fast")
shortest_path = _bind(_queries.shortest_path, "fast", _short_way.shortest_path)
smooth_path = _bind(_queries.smooth_path, "fast", _short_way.smooth_path)
solve_stream = _bind(_judge.solve_stream, "fast")

__all__ = [name for name in dir() if not name.startswith("_")]
