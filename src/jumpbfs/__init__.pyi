# Jedi shows an imported name only if it is repeated after `as`.
from . import fast as fast
from . import pure as pure
from ._board.board import Board as Board
from ._draw.plot import plot as plot
from ._errors import InputError as InputError
from ._errors import JumpBFSError as JumpBFSError
from ._reading.files import load_board as load_board
from ._reading.files import load_costs as load_costs
from ._reading.forms import parse_board as parse_board
from ._reading.scenarios import Scenario as Scenario
from ._reading.scenarios import load_scenarios as load_scenarios
from ._rules.families import euclidean as euclidean
from ._rules.families import hopper as hopper
from ._rules.families import leaper as leaper
from ._rules.families import rider as rider
from ._rules.families import skidder as skidder
from ._rules.moves import Leap as Leap
from ._rules.moves import Ride as Ride
from ._rules.moves import Skid as Skid
from ._rules.rule import Rule as Rule
from ._search.routes import Routes as Routes
from ._values import EMPTY as EMPTY
from ._values import GOAL as GOAL
from ._values import PIECE as PIECE
from ._values import START as START
from ._values import UNREACHABLE as UNREACHABLE
from ._values import WALL as WALL
from .fast import bottlenecks as bottlenecks
from .fast import components as components
from .fast import count_paths as count_paths
from .fast import count_reachable as count_reachable
from .fast import distances as distances
from .fast import distances_batch as distances_batch
from .fast import min_cost as min_cost
from .fast import min_moves as min_moves
from .fast import reachable as reachable
from .fast import read_boards as read_boards
from .fast import routes as routes
from .fast import shortest_path as shortest_path
from .fast import smooth_path as smooth_path
from .fast import solve_stream as solve_stream

BACKEND: str
__version__: str
