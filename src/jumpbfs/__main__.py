"""The entry point of `jumpbfs` and `python -m jumpbfs`."""

import gc
import sys


def _main() -> int:
    gc.freeze()  # or a tenth of a short run goes on searching Python's own objects for garbage
    try:
        from ._cli import main

        return main()
    except KeyboardInterrupt:  # before or after `main` watches for it
        return 130
    finally:
        gc.freeze()  # Python's teardown would search what has been loaded since


if __name__ == "__main__":
    sys.exit(_main())
