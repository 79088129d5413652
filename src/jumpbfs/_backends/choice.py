"""The one place where a back end is chosen and loaded."""

from __future__ import annotations

import os
from functools import cache, wraps

from .._errors import JumpBFSError, quote, warn

TYPE_CHECKING: bool = False  # Without the annotation, editors skip the block below.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from .interface import Backend

    Function = TypeVar("Function", bound=Callable[..., object])

NAMES = ("fast", "pure")
_bound: dict[tuple[str, str], Any] = {}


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


def bind(method: Function, backend_name: str, short_way: Any = None) -> Function:
    """A function of `jumpbfs.fast` or `jumpbfs.pure`, from a method that knows its back end.

    It is a plain function to help(), pickle and an editor. A short way sees the arguments first.
    """
    name, most = method.__name__, method.__code__.co_argcount - 1

    @wraps(method)
    def function(*arguments: Any, **options: Any) -> Any:
        if (given := len(arguments)) > most:  # Python's own message would count `self`.
            raise TypeError(f"{name}() takes at most {most} arguments, but {given} were given")
        found = NotImplemented if short_way is None else short_way(*arguments, **options)
        return method(*arguments, **options) if found is NotImplemented else found

    function.__module__, function.__qualname__ = f"jumpbfs.{backend_name}", name
    # Threads that ask at once must get the same function, or it would not pickle.
    bound: Function = _bound.setdefault((name, backend_name), function)
    return bound
