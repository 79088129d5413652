"""Names for the types in public signatures."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._rules.moves import Leap, Ride, Skid
from ._rules.rule import Rule


class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


BoardArray: TypeAlias = NDArray[np.uint8]
MapArray: TypeAlias = NDArray[np.int32]
CellsArray: TypeAlias = NDArray[np.int64]  # with a row for each cell
IndexArray: TypeAlias = NDArray[np.intc]  # of cells, by their places in row order
Path: TypeAlias = list[tuple[Any, ...]]  # With Any, a checker takes a cell for a pair too.

BoardLike: TypeAlias = _HasArray | Sequence[Any] | str
CellLike: TypeAlias = Sequence[SupportsIndex] | _HasArray
CellsLike: TypeAlias = CellLike | Collection[CellLike]
RuleLike: TypeAlias = Rule | str | Iterable[Leap | Ride | Skid | Collection[SupportsIndex]]
