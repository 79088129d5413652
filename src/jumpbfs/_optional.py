"""The packages that only some jobs need."""

from importlib import import_module
from types import ModuleType

from ._locks import no_fork


def require(package: str, extra: str, need: str) -> ModuleType:
    """`need` says what needs it, and `extra` is the one of jumpbfs that brings it."""
    try:
        with no_fork:
            return import_module(package)
    except ImportError as error:
        # A compiled module turns whatever stops its start-up into an ImportError.
        if isinstance(cause := error.__cause__ or error.__context__, KeyboardInterrupt):
            raise cause from None
        raise ImportError(
            f"{need} ({error}): run `pip install {package}`, "
            f'or `pip install ".[{extra}]"` in the source folder'
        ) from error
