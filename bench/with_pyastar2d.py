"""Four-way paths from pyastar2d, an A* in C++."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyastar2d

from jumpbfs import EMPTY

from .boards import Board, Cell


def path_finder(board: Board) -> Callable[[Cell, Cell], Any]:
    return partial(pyastar2d.astar_path, np.where(board == EMPTY, 1, np.inf).astype(np.float32))
