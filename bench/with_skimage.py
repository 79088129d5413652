"""scikit-image's searches over rasters, which begin with the array."""

from typing import Any

import numpy as np
from skimage.graph import MCP_Geometric
from skimage.morphology import reconstruction

from .boards import Cell
from .timing import Job


def mean_map(costs: Any, start: Cell) -> Job:
    return lambda: MCP_Geometric(costs).find_costs([start])[0]


def filled_hollows(heights: Any, rim: Any) -> Job:
    return lambda: reconstruction(np.where(rim, heights, heights.max()), heights, "erosion")
