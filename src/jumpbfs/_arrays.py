"""What NumPy would drop in silence on the way to an array: a mask, or what a `Board` carries."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.ma import is_masked  # Left to NumPy, this import would fall in the middle of a query.
from numpy.typing import NDArray

from ._errors import JumpBFSError, counted

_WHOLE_KINDS = (int, float, str, np.generic)
_DEEPEST = 3  # levels of lists


def as_array(given: Any, name: str, remedy: str = ".filled()") -> NDArray[Any]:
    """`numpy.asarray`, unless something would be lost. `remedy` fills in masked cells."""
    if type(given) is np.ndarray:
        return given
    masked = f"{name} has masked cells; say what they are with {remedy}"
    if not isinstance(given, Sequence):
        return _unmasked(given, masked)
    has_text = _check_parts(given, masked, 1)
    try:
        return _unpadded(given) if has_text else np.asarray(given)
    except ValueError:
        raise JumpBFSError(f"the rows of {name} differ: {_describe_ragged(given)}") from None


def _unpadded(lists: Any) -> NDArray[Any]:
    """As objects, since NumPy would make every item text, and as long as the longest."""
    array = np.asarray(lists, object)
    if any(issubclass(kind, (list, tuple, np.ndarray)) for kind in set(map(type, array.flat))):
        raise ValueError("the lists are not equally long")
    return array


def _unmasked(given: Any, masked: str) -> NDArray[Any]:
    array = np.asanyarray(given)
    if type(array) is not np.ndarray and is_masked(array):
        raise JumpBFSError(masked)
    return np.asarray(array)


def _check_parts(parts: Sequence[Any], masked: str, depth: int) -> bool:
    """Returns whether there is text among them."""
    if isinstance(parts, (str, bytes, memoryview)):
        return not isinstance(parts, memoryview)
    kinds = set(map(type, parts))
    has_text = any(issubclass(kind, str) for kind in kinds)
    if all(kind is np.ndarray or issubclass(kind, _WHOLE_KINDS) for kind in kinds):
        return has_text
    for part in parts:
        if getattr(part, "_carries_extras", False):
            raise JumpBFSError(
                f"{part!r} is in a list, where only its cells would count: give board.cells if "
                "that is meant, or give the list to distances_batch"
            )
        if not isinstance(part, Sequence):
            _unmasked(part, masked)
        elif depth < _DEEPEST:
            has_text |= _check_parts(part, masked, depth + 1)
        elif not isinstance(part, str):
            raise JumpBFSError("the lists are nested too deep: a board has two axes or three")
    return has_text


def _describe_ragged(items: Any, depth: int = 0) -> str:
    shapes = []
    for i, item in enumerate(items):
        try:
            shapes.append(_unpadded(item).shape)
        except ValueError:
            cause = _describe_ragged(item, depth + 1) if depth < 2 else "lists are nested too deep"
            return f"in item {i}, {cause}"
        if shapes[i] == shapes[0]:
            continue
        if len(shapes[i]) == len(shapes[0]) == 1:
            return f"row {i} has {counted(shapes[i][0], 'cell')}, but row 0 has {shapes[0][0]}"
        return f"row or board {i} has shape {shapes[i]}, but the first has {shapes[0]}"
    return "they are not equally long"
