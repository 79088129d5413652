"""The one place where a back end is chosen and loaded."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module

from .._errors import JumpBFSError, quote, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from .interface import Backend

    Function = TypeVar("Function", bound=Callable[..., object])

NAMES = ("fast", "pure")


def load_backend(name: str) -> Backend:
    if name == "pure":
        from . import pure

        return pure
    try:
        import jumpbfs._native as native
    except ImportError as error:
        raise ImportError(
            f"the compiled back end is not built ({error}); install a C compiler and the Python "
            "headers, then run `JUMPBFS_BUILD=required pip install .` in the source folder"
        ) from error
    return native


@cache
def default_backend() -> str:
    forced = os.environ.get("JUMPBFS_BACKEND")
    if forced:
        if forced not in NAMES:
            raise JumpBFSError(f"JUMPBFS_BACKEND must be fast or pure, not {quote(forced)}")
        load_backend(forced)
        return forced
    try:
        load_backend("fast")
    except ImportError as error:
        warn(f"using the slow pure-Python back end, since {error}")
        return "pure"
    return "fast"


def publish(function: Function, backend_name: str) -> Function:
    """Name an inner function as one of `jumpbfs.fast` or `jumpbfs.pure`, for pickle and help()."""
    function.__module__ = f"jumpbfs.{backend_name}"
    function.__qualname__ = function.__name__
    return function


class BoundToBackend:
    """Its methods are the functions of `jumpbfs.fast` or `jumpbfs.pure`."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._backend = load_backend(name)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # A method pickles as getattr(self, its name), which this makes a public name.
        return import_module, (f"jumpbfs.{self._name}",)
