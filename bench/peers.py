"""The other libraries. Each has a module `with_<library>`, imported only if it is installed.

A function there prepares what its library needs, untimed, and returns the call that is timed.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from jumpbfs import UNREACHABLE

_LIBRARIES = ("numba", "tcod", "scipy", "dijkstra3d", "pyastar2d", "cc3d", "skimage")
INSTALLED = [name for name in _LIBRARIES if find_spec(name)]


def prepare(library: str, function: str, *arguments: Any) -> Any:
    """What that function of the library's module returns, or None without the library."""
    if library not in INSTALLED:
        return None
    return getattr(import_module(f".with_{library}", __package__), function)(*arguments)


def same_map(ours: Any, theirs: Any) -> bool:
    """Some mark a cell out of reach with the largest int32 or with inf, and one sums in float32."""
    theirs = np.where(theirs < np.iinfo(np.int32).max, theirs, UNREACHABLE).reshape(ours.shape)
    if ours.dtype.kind == "i":
        return np.array_equal(ours, theirs)
    return np.allclose(ours, theirs, rtol=1e-4 if theirs.dtype == np.float32 else 1e-9, atol=0)
