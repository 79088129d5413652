"""The part of a board where a leap may begin, which a user gives as the index `only_from`."""

from __future__ import annotations

from .._arguments import LARGEST, show, whole_number
from .._errors import JumpBFSError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._light_types import Index
    from .._values import Cell

    # Slices can be neither hashed nor sorted, so a *region* has a tuple for each entry of an index:
    # its int, or the three parts of its slice. A region of no entries is the whole board.
    Region = tuple[tuple[int, ...], ...]

_NOT_GIVEN = -1
_EXAMPLE = "such as numpy.s_[1::2, :]"


def as_region(index: object) -> Region:
    if not isinstance(index, tuple):
        raise TypeError(f"only_from must be an index with an entry for each axis, {_EXAMPLE}")
    if len(index) not in (2, 3):
        raise JumpBFSError(f"only_from must have two or three entries, {_EXAMPLE}")
    return tuple(map(_as_entry, index))


def _as_entry(entry: object) -> tuple[int, ...]:
    if not isinstance(entry, slice):
        return (_as_part(entry),)
    parts = entry.start, entry.stop, entry.step
    start, stop, step = (_NOT_GIVEN if part is None else _as_part(part) for part in parts)
    if step not in (_NOT_GIVEN, 1, 2):
        raise JumpBFSError(f"a slice in only_from must have a step of 1 or 2, not {step}")
    return start, stop, step


def _as_part(given: object) -> int:
    if isinstance(given, bool):
        raise TypeError("only_from takes ints and slices; for a mask, give a Board gates")
    part = whole_number(given, "each number in only_from", 0)
    if part > LARGEST:
        raise JumpBFSError(f"only_from has {show(part)}, which is beyond the limit of 10^18")
    return part


def as_index(region: Region) -> Index:
    return tuple(
        slice(*(None if part == _NOT_GIVEN else part for part in entry)) if entry[1:] else entry[0]
        for entry in region
    )


def ranges_of(index: Index, ends: Cell) -> list[range]:
    """Along each axis of a board, the coordinates in an index that lie before an end."""
    entries = (slice(None),) * (len(ends) - len(index)) + index
    return [
        range(end)[entry if isinstance(entry, slice) else slice(entry, entry + 1)]
        for entry, end in zip(entries, ends, strict=True)
    ]


def in_window(index: Index, low: Cell, high: Cell) -> Index:
    """The same cells, counted from the corner of a window."""
    shifted = []
    for along, first in zip(ranges_of(index, high), low, strict=True):
        start = along.start - first
        stop = max(along.stop - first, 0)
        shifted.append(slice(max(start, start % along.step), stop, along.step))
    return tuple(shifted)
