"""The checks of what a `Board` may carry besides its cells: costs, gates, links and so on."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arguments import LARGEST, coordinates, finite_cost, in_three_axes
from .._arrays import as_array
from .._errors import JumpBFSError, printable, quote
from .._rules.cost_range import LARGEST_EXACT, as_float
from .._types import CellsArray
from .._values import Cell
from .coordinates import check_on_board


class Links(NamedTuple):
    ends: CellsArray  # (K, 2, axes): from, then to
    costs: NDArray[np.float64]


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view


def as_costs(given: Any) -> NDArray[Any]:
    """An array of numbers with two or three axes. Its values are not read yet."""
    costs = as_array(given, "costs", "costs.astype(float).filled(numpy.inf), for walls")
    if costs.dtype.kind not in "biuf":
        remedy = (
            "from pandas, give frame.to_numpy(int) or frame.to_numpy(float, na_value=numpy.inf)"
        )
        if costs.size and isinstance(costs.flat[0], str):
            remedy = "for rows of digits, give [[int(digit) for digit in row] for row in rows]"
        if isinstance(given, Mapping):
            remedy = "for costs that depend on the direction, give move_costs"
        raise TypeError(f"costs must be ints or floats, not of dtype {costs.dtype.name}; {remedy}")
    if costs.ndim not in (2, 3):
        raise JumpBFSError(f"costs must be 2-D or 3-D, but its shape is {costs.shape}")
    return costs


def by_offset(given: Any, name: str, shape: Cell) -> dict[Cell, Any]:
    """The entries of `gates` or `move_costs`, each with its offset as a tuple."""
    if not isinstance(given, Mapping):
        raise TypeError(f"{name} must be a dict of offsets and arrays, not {type(given).__name__}")
    entries, known = {}, set()
    for key, value in given.items():
        offset = coordinates(key, f"each offset in {name}")
        if len(offset) > len(shape):
            raise JumpBFSError(
                f"the offset {offset} in {name} has three parts, but the board is 2-D"
            )
        if in_three_axes(offset) in known:
            twice = f"{offset[-2:]} and {in_three_axes(offset)}"
            raise JumpBFSError(f"{twice} in {name} are one move; give only one of them")
        known.add(in_three_axes(offset))
        entries[offset] = value
    return entries


def check_broadcasts(array: NDArray[Any], name: str, shape: Cell) -> None:
    try:
        np.broadcast_to(array, shape)
    except ValueError:
        cause = f"{name} has shape {array.shape}, which does not broadcast to the board's"
        raise JumpBFSError(f"{cause} {shape}") from None


def as_gates(given: Any, shape: Cell) -> dict[Cell, NDArray[np.bool_]]:
    """Copies of the masks, with the offsets and the shapes that they came in."""
    entries = by_offset(given, "gates", shape).items()
    return {key: _as_mask(mask, f"the mask of the gate {key}", shape) for key, mask in entries}


def _as_mask(given: Any, name: str, shape: Cell) -> NDArray[np.bool_]:
    mask = as_array(given, name)
    if mask.dtype != bool:
        raise TypeError(f"{name} must have dtype bool, not {mask.dtype.name}")
    check_broadcasts(mask, name, shape)
    return np.atleast_1d(mask).copy()


def pays_mean(pay: Any) -> bool:
    if not isinstance(pay, str):
        raise TypeError(f'pay must be "landing" or "mean", not {type(pay).__name__}')
    if pay not in ("landing", "mean"):
        raise JumpBFSError(f'pay must be "landing" or "mean", not {quote(pay)}')
    return pay == "mean"


def as_links(given: Any, shape: Cell) -> Links | None:
    if isinstance(given, (str, bytes, Mapping)) or not hasattr(given, "__iter__"):
        raise TypeError(f"links must be a sequence of (from, to), not {type(given).__name__}")
    axes = len(shape)
    is_array = isinstance(given, np.ndarray) and np.can_cast(given.dtype, np.int64)
    if isinstance(given, Links):  # from a pickle
        ends, costs = given.ends.astype(np.int64), given.costs.astype(np.float64)
    elif is_array and given.dtype != bool and given.shape[1:] == (2, axes):
        ends, costs = as_array(given, "links").astype(np.int64, "C"), np.ones(len(given))
    elif plain := _plain_links(given := list(given), axes):
        ends, costs = plain
    else:
        links = [_as_link(link, number, axes) for number, link in enumerate(given)]
        ends = np.array([link[:2] for link in links], np.int64).reshape(-1, 2, axes)
        costs = np.array([link[2] for link in links], np.float64)
    check_on_board(ends.reshape(-1, axes), "a link's end", shape)
    return Links(ends, costs) if len(ends) else None


def _plain_links(links: list[Any], axes: int) -> Links | None:
    """Links that are plainly in order, read many times as quickly as `_as_link` would."""
    if not (set(map(type, links)) <= {tuple, list} and set(map(len, links)) <= {2, 3}):
        return None
    cells = [link[end] for link in links for end in (0, 1)]
    if not set(map(type, cells)) <= {tuple, list, np.ndarray}:
        return None
    try:
        ends = np.array(cells)
        costs = np.array([link[2] if len(link) == 3 else 1 for link in links])
    except ValueError:
        return None
    are_cells = ends.dtype.kind in "iu" and ends.shape[1:] == (axes,) and ends.max() <= LARGEST
    are_costs = costs.dtype.kind in "iuf" and costs.ndim == 1
    if not (are_cells and are_costs and 0 <= costs.min() <= float(costs.max()) < LARGEST_EXACT):
        return None
    return Links(ends.astype(np.int64).reshape(-1, 2, axes), costs.astype(np.float64))


def _as_link(link: Any, number: int, axes: int) -> tuple[Cell, Cell, float]:
    name = f"link {number}"
    if isinstance(link, (str, set, frozenset, Mapping)) or not hasattr(link, "__len__"):
        raise TypeError(f"{name} must be (from, to) or (from, to, cost), not {type(link).__name__}")
    if len(link) not in (2, 3):
        cause = f"{name} must be (from, to) or (from, to, cost), but its length is {len(link)}"
        raise JumpBFSError(cause)
    source, target, *rest = link
    source, target = (coordinates(end, f"each end of {name}", (axes,)) for end in (source, target))
    return source, target, as_float(finite_cost(rest[0], f"the cost of {name}")) if rest else 1.0


def as_wrap(given: Any, axes: int) -> tuple[bool, ...]:
    value = given.tolist() if isinstance(given, np.ndarray) else given
    is_many = isinstance(value, Iterable) and not isinstance(value, str)
    parts = list(value) if is_many else [value] * axes
    if not all(isinstance(part, (bool, np.bool_)) for part in parts):
        shown = printable(reprlib.repr(given))
        raise TypeError(f"wrap must be True, False or a bool for each axis, not {shown}")
    if len(parts) != axes:
        raise JumpBFSError(f"wrap must have a bool for each of {axes} axes, not {len(parts)}")
    return tuple(map(bool, parts))
