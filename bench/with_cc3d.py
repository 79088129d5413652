"""Regions from cc3d, a library made for that one job."""

from functools import partial
from typing import Any

import cc3d

from .timing import Job


def components(is_empty: Any, neighbours: int) -> Job:
    return partial(cc3d.connected_components, is_empty, connectivity=neighbours)
