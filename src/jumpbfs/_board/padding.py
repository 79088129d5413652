"""The board's cells among those of a padded grid."""

from typing import Any

from numpy.typing import NDArray

from .._backends.layout import Layout


def board_within(layout: Layout, padded: NDArray[Any]) -> NDArray[Any]:
    """A view, with three axes, of the board's cells in an array that is laid out as the grid is."""
    layers, rows, cols = layout.sides
    planes = padded[layout.origin :][: layers * layout.plane]
    return planes.reshape(layers, -1, layout.width)[:, :rows, :cols]
