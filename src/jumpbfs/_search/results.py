"""What becomes of a search's results: the census of the board, and the array for the map."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.layout import MoveTable
from .._errors import JumpBFSError, warn
from .._reading.values import check_values
from .._values import HAS_BAD_VALUE, HAS_PIECE, HAS_WALL, Cell


def act_on_census(
    census: int, table: MoveTable, array: NDArray[Any] | None, corner: Cell | None = None
) -> None:
    """Act on what the back end saw in `array`, which is a window if it has a corner."""
    if census & HAS_BAD_VALUE and array is not None:
        check_values(array, corner, is_stack=True)
        raise JumpBFSError("the board changed while it was being searched")
    if table.needs_pieces and census & (HAS_WALL | HAS_PIECE) == HAS_WALL and corner is None:
        warn("the rule hops over pieces (2), but the board has only walls (1): should they be 2?")


def as_out(out: Any, shape: tuple[int, ...], board: NDArray[Any] | None) -> Any:
    """The array for a result: a new one, or the caller's once it is known to be safe."""
    if out is None:
        return np.empty(shape, np.int32)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype != np.int32:
        raise JumpBFSError(f"out must have dtype int32, not {out.dtype}")
    if out.shape != shape:
        raise JumpBFSError(f"out must have shape {shape}, not {out.shape}")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise JumpBFSError("out must be C-contiguous and aligned")
    if not out.flags.writeable:
        raise JumpBFSError("out must be writable")
    if board is not None and np.shares_memory(out, board):
        raise JumpBFSError("out must not share memory with the board")
    return out
