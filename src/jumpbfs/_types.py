"""Names for the types in public signatures."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

BoardArray: TypeAlias = NDArray[np.uint8]
MapArray: TypeAlias = NDArray[np.int32]
CellsArray: TypeAlias = NDArray[np.int64]

BoardLike: TypeAlias = NDArray[Any] | Sequence[Any] | str
CellsLike: TypeAlias = Sequence[int] | Sequence[Sequence[int]] | NDArray[Any]
