"""Types in the signatures of moves and rules, which load with the judge path.

Importing `typing` would slow every start, so a running program sees plainer types than a checker.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable
    from typing import SupportsFloat, SupportsIndex, TypeAlias

    Whole: TypeAlias = SupportsIndex  # an int of Python's or of NumPy's
    Amount: TypeAlias = SupportsFloat
    Offset: TypeAlias = Collection[SupportsIndex]
    Offsets: TypeAlias = Iterable[Offset]
else:
    Whole, Amount, Offset, Offsets = int, float, tuple[int, ...], list[tuple[int, ...]]
