"""Arrays as text, a block of rows at a time and with no Python object for a cell."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCK_CELLS = 1 << 18


def row_blocks(shape: tuple[int, ...]) -> Iterator[slice]:
    step = max(_BLOCK_CELLS // shape[1], 1)
    return (slice(row, row + step) for row in range(0, shape[0], step))


class Labels:
    """A text for each code from 0 up. `rows` joins them as a 2-D array of codes says."""

    def __init__(self, texts: Sequence[str], between: str, line_end: str = "\n") -> None:
        # NumPy pads to one width with NULs, which `rows` deletes.
        self._texts = np.array([(text + between).encode() for text in texts])
        self._last_texts = np.array([(text + line_end).encode() for text in texts])

    def rows(self, codes: NDArray[Any]) -> bytes:
        parts = self._texts.take(codes[:, :-1]), self._last_texts.take(codes[:, -1:])
        return np.hstack([part.view(np.uint8) for part in parts]).tobytes().translate(None, b"\0")
