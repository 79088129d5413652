"""The arrays that results go in: their dtypes, and the check that every distance fits."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._blocks import blocks
from .._errors import JumpBFSError, printable
from .._rules.cost_range import LARGEST_EXACT, CostRange
from .._values import Cell

INT32, FLOAT64 = np.dtype(np.int32), np.dtype(np.float64)
_DTYPES = [np.dtype(name) for name in ("int8", "int16", "int32", "int64", "float32", "float64")]


def new_map(
    shape: Cell, cost_range: CostRange, dtype: Any, out: Any, board: NDArray[Any] | None
) -> NDArray[Any]:
    """The array for a map: a new one, or the caller's once it is known to be safe."""
    dtype = (
        (INT32 if cost_range.is_whole else FLOAT64)
        if dtype is None
        else _checked(dtype, cost_range)
    )
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype != dtype:
        found = printable(str(out.dtype))
        raise JumpBFSError(f"out must have dtype {dtype}, not {found}; dtype= asks for another")
    if out.shape != shape:
        raise JumpBFSError(f"out must have shape {shape}, not {out.shape}")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise JumpBFSError("out must be C-contiguous and aligned")
    if not out.flags.writeable:
        raise JumpBFSError("out must be writable")
    check_apart(out, board)
    return out


def check_apart(out: NDArray[Any] | None, board: NDArray[Any] | None) -> None:
    if out is not None and board is not None and np.shares_memory(out, board):
        raise JumpBFSError("out must not share memory with the board")


def _checked(given: Any, cost_range: CostRange) -> np.dtype[Any]:
    expected = f"dtype must be one of {', '.join(map(str, _DTYPES))}"
    try:
        dtype: np.dtype[Any] = np.dtype(given)
    except TypeError:
        raise TypeError(f"{expected}, not {printable(repr(given))}") from None
    if dtype not in _DTYPES:
        raise JumpBFSError(f"{expected}, not {printable(str(dtype))}")
    if dtype.kind == "i" and not cost_range.is_whole:
        raise JumpBFSError(f"this search has float costs, which dtype {dtype} cannot hold")
    return dtype


def is_measured_in(dtype: np.dtype[Any], cost_range: CostRange) -> bool:
    """Whether a back end writes maps of this dtype itself."""
    return dtype == INT32 or (cost_range.has_costs and dtype == FLOAT64)


def scratch_map(shape: Cell, cost_range: CostRange) -> NDArray[Any]:
    """An array that a back end can write any map of this search in."""
    return np.empty(shape, FLOAT64 if cost_range.has_costs else INT32)


def check_total(total: float, cost_range: CostRange, dtype: np.dtype[Any] = FLOAT64) -> None:
    if cost_range.is_whole and total > LARGEST_EXACT:
        raise JumpBFSError("a total cost is above 2^53, beyond which whole totals are not exact")
    if total >= sys.float_info.max:
        raise JumpBFSError("a total cost is too large for float64")
    if dtype is not FLOAT64 and total > _largest(dtype):
        raise JumpBFSError(f"a distance of {total:,.16g} does not fit {dtype}; give a wider dtype")


def _largest(dtype: np.dtype[Any]) -> float:
    return 2 ** (8 * dtype.itemsize - 1) - 1 if dtype.kind == "i" else float(np.finfo(dtype).max)


def store(result: NDArray[Any], found: NDArray[Any], cost_range: CostRange) -> None:
    """Copy a scratch map to a result of another dtype."""
    for block in blocks(result.shape):
        check_total(found[block].max().item(), cost_range, result.dtype)
        result[block] = found[block]


def in_least_dtype(found: NDArray[Any], furthest: float, cost_range: CostRange) -> NDArray[Any]:
    """Totals for a query that takes no dtype: int32 if they fit it, int64, or float64."""
    check_total(furthest, cost_range)
    if not cost_range.is_whole or found.dtype == INT32:
        return found
    result = np.empty(found.shape, np.int32 if furthest <= _largest(INT32) else np.int64)
    for block in blocks(result.shape):  # Filling new memory of this size can take seconds.
        result[block] = found[block]
    return result
