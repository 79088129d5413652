from . import fast as fast
from . import pure as pure
from ._draw.plot import plot
from ._errors import InputError, JumpBFSError
from ._reading.files import load_board
from ._reading.forms import parse_board
from ._reading.scenarios import Scenario, load_scenarios
from ._rules.moves import Leap, Ride, Skid
from ._rules.rule import Rule, hopper, leaper, rider, skidder
from ._values import EMPTY, GOAL, PIECE, START, UNREACHABLE, WALL
from .pure import (
    count_reachable,
    distances,
    distances_batch,
    min_moves,
    reachable,
    read_boards,
    shortest_path,
    solve_stream,
)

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
    "InputError",
    "JumpBFSError",
    "Leap",
    "Ride",
    "Rule",
    "Scenario",
    "Skid",
    "count_reachable",
    "distances",
    "distances_batch",
    "hopper",
    "leaper",
    "load_board",
    "load_scenarios",
    "min_moves",
    "parse_board",
    "plot",
    "reachable",
    "read_boards",
    "rider",
    "shortest_path",
    "skidder",
    "solve_stream",
]
