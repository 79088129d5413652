"""Matplotlib is optional and slow to import, so it is loaded only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from .._optional import require


def require_matplotlib() -> None:
    require("matplotlib", "plot", "pictures need Matplotlib")


if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure

    class FigureAxes(Axes):
        """Axes that are known to be on a whole Figure, which unlike a SubFigure can be saved."""

        @property
        def figure(self) -> Figure: ...

else:

    def __getattr__(name: str) -> type:
        """Lets `typing.get_type_hints` resolve `mpl.Axes`."""
        if name not in ("Axes", "FigureAxes"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("matplotlib.axes").Axes
