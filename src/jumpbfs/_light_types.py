"""Types in the signatures of modules that load with the judge path.

Importing `typing` would slow every start, so a running program sees plainer types than a checker.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable
    from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

    Whole: TypeAlias = SupportsIndex  # an int of Python's or of NumPy's
    Amount: TypeAlias = SupportsFloat
    Offset: TypeAlias = Collection[SupportsIndex]
    Offsets: TypeAlias = Iterable[Offset]
    Parts: TypeAlias = tuple[Any, ...]  # With Any, a checker takes these for a pair too.
    Index: TypeAlias = tuple[Any, ...]  # of ints and slices
    Buffer: TypeAlias = Any  # anything with the buffer protocol, which has no type before 3.12
else:
    Whole, Amount, Offsets = int, float, list[tuple[int, ...]]
    Buffer, Index = object, tuple[int | slice, ...]
    Offset = Parts = tuple[int, ...]
