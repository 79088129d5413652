"""How many moves to each cell? Breadth-first search on a grid, under a jump rule.

>>> import jumpbfs
>>> jumpbfs.distances((3, 4), "knight", (0, 0))
array([[0, 3, 2, 5],
       [3, 4, 1, 2],
       [2, 1, 4, 3]], dtype=int32)

Cells are (row, col). The functions come from the compiled back end `jumpbfs.fast` where it is
built, and otherwise from `jumpbfs.pure`; `BACKEND` says which.
"""

from importlib import import_module as _import_module

from ._backends import choice as _backend
from ._errors import InputError, JumpBFSError
from ._locks import no_fork as _no_fork
from ._rules.families import euclidean, hopper, leaper, rider, skidder
from ._rules.moves import Leap, Ride, Skid
from ._rules.rule import Rule
from ._values import EMPTY, GOAL, PIECE, START, UNREACHABLE, WALL

__version__ = "1.3.0"

__all__ = [
    "BACKEND",
    "EMPTY",
    "GOAL",
    "PIECE",
    "START",
    "UNREACHABLE",
    "WALL",
    "Board",
    "InputError",
    "JumpBFSError",
    "Leap",
    "Ride",
    "Routes",
    "Rule",
    "Scenario",
    "Skid",
    "bottlenecks",
    "components",
    "count_paths",
    "count_reachable",
    "distances",
    "distances_batch",
    "euclidean",
    "hopper",
    "leaper",
    "load_board",
    "load_costs",
    "load_scenarios",
    "min_cost",
    "min_moves",
    "parse_board",
    "plot",
    "reachable",
    "read_boards",
    "rider",
    "routes",
    "shortest_path",
    "skidder",
    "smooth_path",
    "solve_stream",
]

# These load on first use, since NumPy would take longer than most judge inputs do. Any other name
# that is not imported above comes from the back end. `__init__.pyi` shows them all to editors.
_HOMES = {
    "Board": "_board.board",
    "Routes": "_search.routes",
    "Scenario": "_reading.scenarios",
    "load_board": "_reading.files",
    "load_costs": "_reading.files",
    "load_scenarios": "_reading.scenarios",
    "parse_board": "_reading.forms",
    "plot": "_draw.plot",
}


def __getattr__(name: str) -> object:
    if name not in __all__ and name not in _backend.NAMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with _no_fork:
        globals()[name] = value = _load(name)
    return value


def _load(name: str) -> object:
    if name in _backend.NAMES:
        return _import_module(f".{name}", __name__)
    if name == "BACKEND":
        return _backend.default_backend()
    if name == "solve_stream":  # the back end's module would bring NumPy with it
        from ._judge.functions import JudgeFunctions

        default = _backend.default_backend()
        return _backend.bind(JudgeFunctions(_backend.load_backend(default)).solve_stream, default)
    home = _HOMES.get(name) or _backend.default_backend()
    return getattr(_import_module(f".{home}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
