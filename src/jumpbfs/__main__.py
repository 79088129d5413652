"""The entry point of `jumpbfs` and `python -m jumpbfs`."""

import gc
import sys


def _main() -> int:
    gc.freeze()  # or a tenth of a short run goes on searching Python's own objects for garbage
    from ._cli import main

    return main()


if __name__ == "__main__":
    sys.exit(_main())
