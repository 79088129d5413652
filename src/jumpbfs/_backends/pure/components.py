"""The groups of empty cells that moves join, in either direction, found by union-find."""

from array import array

from ..._light_types import Buffer
from ..._values import EMPTY
from .grid import Grid
from .neighbours import Neighbours


def label_components(grid: Grid, neighbours: Neighbours, labels: Buffer) -> int:
    """Fill the flat `labels`, and return the number of groups."""
    kinds, cols = grid.kinds, grid.layout.sides[2]
    indices = array("i")
    for first in grid.line_starts():
        indices.extend(range(first, first + cols))
    parents = array("i", range(len(kinds)))  # A group's root is its first cell.

    def root_of(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    for index in indices:
        if kinds[index] == EMPTY:
            # One step of a ride is enough, since the next cell has a ride of its own.
            for landing, _, _ in neighbours.of(index, lambda *_: True):
                a, b = root_of(index), root_of(landing)
                parents[max(a, b)] = min(a, b)

    numbers: dict[int, int] = {}
    for cell, index in enumerate(indices):
        is_empty = kinds[index] == EMPTY
        labels[cell] = numbers.setdefault(root_of(index), len(numbers) + 1) if is_empty else 0
    return len(numbers)
