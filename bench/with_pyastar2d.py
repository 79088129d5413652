"""Four-way paths from pyastar2d, an A* in C++."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyastar2d

from jumpbfs import EMPTY

from .boards import Board, Cell


def cost_path_finder(costs: Any) -> Callable[[Cell, Cell], Any]:
    return partial(pyastar2d.astar_path, costs.astype(np.float32))


def path_finder(board: Board) -> Callable[[Cell, Cell], Any]:
    return cost_path_finder(np.where(board == EMPTY, 1, np.inf))
