"""Arrays as text, a block of rows at a time. Each value in a block is spelled only once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCK_CELLS = 1 << 19


def text_rows(
    table: NDArray[Any], spell: Callable[[Any], str], between: str, line_end: str = "\n"
) -> Iterator[bytes]:
    """The rows of a 2-D array, some whole rows in each item."""
    step = max(_BLOCK_CELLS // table.shape[1], 1)
    for top in range(0, len(table), step):
        block = table[top : top + step]
        parts = _spelled(block[:, :-1], spell, between), _spelled(block[:, -1:], spell, line_end)
        yield np.hstack(parts).tobytes().translate(None, b"\0")


def _spelled(block: NDArray[Any], spell: Callable[[Any], str], after: str) -> Any:
    """Each cell's text as uint8, which NumPy pads to one width with NULs."""
    least, most = block.min(initial=0), block.max(initial=0)
    if block.dtype.kind == "i" and most < block.size:
        values, codes = np.arange(least, most + 1), block - least  # quicker than a sort
    else:
        values, codes = np.unique(block, return_inverse=True)
    texts = np.array([(spell(value) + after).encode() for value in values.tolist()], bytes)
    return texts.take(codes.reshape(block.shape)).view(np.uint8)
