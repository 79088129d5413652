"""The `jumpbfs` command: dispatch, and the exit status for each way of ending."""

from __future__ import annotations

import os
import sys
import warnings

from .._errors import JumpBFSError
from .streams import printable, say


def main() -> int:
    warnings.showwarning = lambda message, *_details, **_more: say(str(message))
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except OSError as error:
        name = f"{printable(os.fsdecode(error.filename))}: " if error.filename else ""
        say(f"{name}{error.strerror or error}")
    except MemoryError:
        say("out of memory")
    except (JumpBFSError, ImportError) as error:
        say(str(error))
    return 2


def _run(arguments: list[str]) -> int:
    # A judge's plain command skips argparse, which takes longer to load than a case to solve.
    if all(not word.startswith("-") and "." in word for word in arguments):
        from .solve import solve_files

        return solve_files(arguments, "auto", None, None)
    from .options import run_command

    return run_command(arguments)
