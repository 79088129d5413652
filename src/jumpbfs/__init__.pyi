from . import fast as fast
from . import pure as pure
from ._board.board import Board
from ._draw.plot import plot
from ._errors import InputError, JumpBFSError
from ._judge.functions import read_boards, solve_stream
from ._reading.files import load_board
from ._reading.forms import parse_board
from ._reading.scenarios import Scenario, load_scenarios
from ._rules.families import hopper, leaper, rider, skidder
from ._rules.moves import Leap, Ride, Skid
from ._rules.rule import Rule
from ._search.queries import (
    components,
    count_reachable,
    distances,
    distances_batch,
    min_cost,
    min_moves,
    reachable,
    routes,
    shortest_path,
)
from ._search.routes import Routes
from ._values import EMPTY, GOAL, PIECE, START, UNREACHABLE, WALL

BACKEND: str
__version__: str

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
    "components",
    "count_reachable",
    "distances",
    "distances_batch",
    "hopper",
    "leaper",
    "load_board",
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
    "solve_stream",
]
