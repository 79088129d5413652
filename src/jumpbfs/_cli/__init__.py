"""The `jumpbfs` command: dispatch, and the exit status for each way of ending."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # unlike signal, it does not load enum
import os
import sys
import warnings

from .._errors import JumpBFSError, printable
from .streams import say


def main() -> int:
    """Run the command. Status 1 comes only from a command's own verdict, never from an error."""
    _ignore_unhelpful_settings()
    stderr, was_interrupted = sys.stderr, False

    def interrupt(*_signal_and_frame: object) -> None:
        # A compiled module that is interrupted while it loads may print a traceback, and turns the
        # KeyboardInterrupt into an ImportError. That would be reported as a broken installation.
        nonlocal was_interrupted
        was_interrupted, sys.stderr = True, None
        raise KeyboardInterrupt

    is_watching = _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler
    if is_watching:
        _signal.signal(_signal.SIGINT, interrupt)
    try:
        status = _status_of_run()
    finally:
        if is_watching:
            _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        sys.stderr = stderr
    return 130 if was_interrupted else status


def _ignore_unhelpful_settings() -> None:
    # A note is one line on stderr, even where PYTHONWARNINGS would make it an exception.
    warnings.filters = [rule for rule in warnings.filters if rule[0] != "error"]
    warnings.showwarning = lambda message, *_details, **_more: say(str(message))
    # Pictures go to files. Matplotlib would refuse to load with the back end that Jupyter names.
    os.environ.pop("MPLBACKEND", None)
    # NumPy starts threads for matrix products. Each reserves memory, and nothing here needs them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def _status_of_run() -> int:
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except Exception as error:
        say(_described(error))
        return 2


def _described(error: Exception) -> str:
    if isinstance(error, JumpBFSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        name = f"{printable(os.fsdecode(error.filename))}: " if error.filename else ""
        return f"{name}{error.strerror or error}"
    cause = str(error).strip().rpartition("\n")[2]  # NumPy puts a page of advice before it
    return cause if isinstance(error, ImportError) else f"{type(error).__name__}: {cause}"


def _run(arguments: list[str]) -> int:
    # A judge's plain command skips argparse, which takes longer to load than a case to solve.
    if all(not word.startswith("-") and "." in word for word in arguments):
        from .solve import solve_files

        return solve_files(arguments, "auto", None, None, None)
    from .options import run_command

    return run_command(arguments)
