"""Large arrays in pieces, for NumPy calls that would make large temporaries or take seconds.

Ctrl-C has to wait until such a call returns.
"""

from collections.abc import Iterator
from math import prod

BLOCK_CELLS = 1 << 18  # a few milliseconds of work, and small enough to stay in the cache

Block = tuple[slice, ...]


def blocks(shape: tuple[int, ...]) -> Iterator[Block]:
    """Cut a shape into blocks of at most BLOCK_CELLS, each a run of cells in row order.

    A block has a slice for each axis, so `array[block]` keeps its axes, and the slices' starts are
    its first cell.
    """
    first, rest = shape[0], shape[1:]
    if prod(rest) > BLOCK_CELLS:
        for index in range(first):
            for block in blocks(rest):
                yield slice(index, index + 1), *block
    elif all(rest):
        step, whole = BLOCK_CELLS // prod(rest), [slice(0, side) for side in rest]
        for index in range(0, first, step):
            yield slice(index, min(index + step, first)), *whole
