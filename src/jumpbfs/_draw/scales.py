"""Which colour a distance gets, and which a cell's cost. It needs Matplotlib."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib import cm, colormaps, colors, ticker
from numpy.typing import NDArray

from .._rounding import TIE
from .shades import Shades

_TERRAIN = "#fbf8f0", "#8c6d46"  # from the cheapest cell to the dearest
_WIDEST_EVEN_RANGE = 100
_MOST_SAMPLES = 1 << 16
_MOST_JUMPS = 8
_JUMP = 4  # times all the narrower gaps between values together
_JUMPS_SHARE = 0.2  # of the colours
_TICKS_APART = 0.06  # of the colour bar


class _NormWithJumps(colors.FuncNorm):
    """It is even within each stretch of values, and spends few colours between them."""

    def __init__(self, stretches: NDArray[np.float64]) -> None:
        lengths = np.diff(ends := stretches.ravel())
        lengths[1::2] = _JUMPS_SHARE * lengths[::2].sum() / (len(stretches) - 1)
        places = np.append(0, lengths.cumsum())
        to_place = partial(np.interp, xp=ends, fp=places)
        super().__init__((to_place, partial(np.interp, xp=places, fp=ends)), ends[0], ends[-1])
        self._stretches = stretches

    def ticks(self, are_whole: bool) -> list[float]:
        locator = ticker.MaxNLocator(4, integer=are_whole)
        ticks: list[float] = []
        for low, high in self._stretches:
            for tick in [low, *locator.tick_values(low, high)] if low < high else [low]:
                is_apart = not ticks or self(tick) - self(ticks[-1]) >= _TICKS_APART
                ticks += [tick] if is_apart and low <= tick <= high else []
        return ticks


def distance_scale(shades: Shades) -> cm.ScalarMappable:
    """It begins at the least distance, which through a corridor is far from 0."""
    # Viridis, less its darkest end, which would pass for a wall.
    palette = colors.ListedColormap(colormaps["viridis"](np.linspace(0.18, 1, 256)))
    found = shades[shades >= 0]
    if not found.size or found.min() == found.max():
        return cm.ScalarMappable(colors.Normalize(0, found.max(initial=0) or 1), palette)
    stretches = _stretches(found)
    norm = _NormWithJumps(stretches) if len(stretches) > 1 else colors.Normalize(*stretches[0])
    return cm.ScalarMappable(norm, palette)


def _stretches(values: NDArray[Any]) -> Any:
    """The least and greatest value of each, parted where they jump, as they do at a barrier."""
    sample = values[:: values.size // _MOST_SAMPLES + 1]
    distinct = np.union1d(sample, [values.min(), values.max()]).astype(float)
    distinct = distinct[np.append(True, np.diff(distinct) > TIE * distinct[1:])]
    gaps = np.diff(distinct)
    rising = np.sort(gaps)
    is_jump = (rising[1:] > _JUMP * rising.cumsum()[:-1])[-_MOST_JUMPS:]
    least_jump = rising[1:][-_MOST_JUMPS:][is_jump].min(initial=np.inf)
    lasts = np.flatnonzero(gaps >= least_jump)
    return distinct[np.column_stack([np.append(0, lasts + 1), np.append(lasts, -1)])]


def terrain_scale(costs: NDArray[Any]) -> cm.ScalarMappable | None:
    if not len(costs) or (least := float(costs.min())) == (most := float(costs.max())):
        return None
    palette = colors.LinearSegmentedColormap.from_list("terrain", _TERRAIN)
    if len(stretches := _stretches(costs)) > 1:
        return cm.ScalarMappable(_NormWithJumps(stretches), palette)
    if most <= _WIDEST_EVEN_RANGE * (paid := float(costs[costs > 0].min())):
        return cm.ScalarMappable(colors.Normalize(least, most), palette)
    # On an even scale, the dearest cells would leave all the rest one colour.
    return cm.ScalarMappable(colors.SymLogNorm(paid, vmin=least, vmax=most), palette)


def bar_ticks(scale: cm.ScalarMappable, are_whole: bool) -> dict[str, Any]:
    """Keywords for the colour bar."""
    if isinstance(scale.norm, _NormWithJumps):
        return {"ticks": scale.norm.ticks(are_whole), "format": "{x:,.8g}"}
    if isinstance(scale.norm, colors.SymLogNorm):
        return {}
    ticks = ticker.MaxNLocator("auto", integer=are_whole)
    return {"ticks": ticks, "format": ticker.ScalarFormatter(useOffset=False)}
