"""The entry point of `jumpbfs` and `python -m jumpbfs`."""

import gc
import os
import sys


def _main() -> int:
    gc.freeze()  # or a tenth of a short run goes on searching Python's own objects for garbage
    from ._cli import main

    return main()


def _exit(status: int) -> None:
    """Skip Python's teardown, a twentieth of a short run, where nothing else depends on it."""
    if sys.orig_argv[1:3] == ["-m", "jumpbfs"] and "atexit" not in sys.modules:
        os._exit(status)  # the commands buffer no output
    sys.exit(status)


if __name__ == "__main__":
    _exit(_main())
