# Jedi shows an imported name only if it is repeated after `as`.
from . import fast as fast
from . import pure as pure
from ._board.board import Board as Board
from ._draw.plot import plot as plot
from ._errors import InputError as InputError
from ._errors import JumpBFSError as JumpBFSError
from ._judge.functions import read_boards as read_boards
from ._judge.functions import solve_stream as solve_stream
from ._reading.files import load_board as load_board
from ._reading.forms import parse_board as parse_board
from ._reading.scenarios import Scenario as Scenario
from ._reading.scenarios import load_scenarios as load_scenarios
from ._rules.families import hopper as hopper
from ._rules.families import leaper as leaper
from ._rules.families import rider as rider
from ._rules.families import skidder as skidder
from ._rules.moves import Leap as Leap
from ._rules.moves import Ride as Ride
from ._rules.moves import Skid as Skid
from ._rules.rule import Rule as Rule
from ._search.queries import components as components
from ._search.queries import count_paths as count_paths
from ._search.queries import count_reachable as count_reachable
from ._search.queries import distances as distances
from ._search.queries import distances_batch as distances_batch
from ._search.queries import min_cost as min_cost
from ._search.queries import min_moves as min_moves
from ._search.queries import reachable as reachable
from ._search.queries import routes as routes
from ._search.queries import shortest_path as shortest_path
from ._search.routes import Routes as Routes
from ._values import EMPTY as EMPTY
from ._values import GOAL as GOAL
from ._values import PIECE as PIECE
from ._values import START as START
from ._values import UNREACHABLE as UNREACHABLE
from ._values import WALL as WALL

BACKEND: str
__version__: str
