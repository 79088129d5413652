"""The one place where a back end is chosen and loaded."""

from __future__ import annotations

import os
from functools import cache
from types import FunctionType

from .._errors import JumpBFSError, quote, warn

TYPE_CHECKING: bool = False  # Without the annotation, editors skip the block below.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from .interface import Backend

    Function = TypeVar("Function", bound=Callable[..., object])

NAMES = ("fast", "pure")
_bound: dict[tuple[object, str], Any] = {}


def load_backend(name: str) -> Backend:
    if name == "pure":
        from . import pure

        return pure
    try:
        import jumpbfs._native as native
    except ImportError as error:
        raise ImportError(
            f"the compiled back end is not built ({error}); install a C compiler and the Python "
            "headers, then run `pip install .` in the source folder, with the environment "
            "variable JUMPBFS_BUILD set to required"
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


def bind(function: Function, backend_name: str) -> Function:
    """A function of `jumpbfs.fast` or `jumpbfs.pure`: a copy whose global `backend` is that one.

    So each is written once, and is still a plain function to help(), pickle and an editor.
    """
    # Threads that ask at once must get the same copy, or it would not pickle.
    bound: Function = _bound.setdefault((function, backend_name), _copy(function, backend_name))
    return bound


def _copy(function: Any, backend_name: str) -> FunctionType:
    names = {**function.__globals__, "backend": load_backend(backend_name)}
    copy = FunctionType(function.__code__, names, function.__name__, function.__defaults__)
    copy.__kwdefaults__, copy.__annotations__ = function.__kwdefaults__, function.__annotations__
    copy.__module__ = f"jumpbfs.{backend_name}"
    return copy
