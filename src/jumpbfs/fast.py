"""The compiled back end. Importing it where it is not built raises ImportError."""

from ._backends.choice import bind as _bind
from ._judge import functions as _judge
from ._search import queries as _queries

components = _bind(_queries.components, "fast")
count_paths = _bind(_queries.count_paths, "fast")
count_reachable = _bind(_queries.count_reachable, "fast")
distances = _bind(_queries.distances, "fast")
distances_batch = _bind(_queries.distances_batch, "fast")
min_cost = _bind(_queries.min_cost, "fast")
min_moves = _bind(_queries.min_moves, "fast")
reachable = _bind(_queries.reachable, "fast")
read_boards = _bind(_judge.read_boards, "fast")
routes = _bind(_queries.routes, "fast")
shortest_path = _bind(_queries.shortest_path, "fast")
solve_stream = _bind(_judge.solve_stream, "fast")

__all__ = [name for name in dir() if not name.startswith("_")]
