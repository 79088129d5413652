"""Results as rows of a Markdown table, and as a chart."""

from math import isqrt

from .timing import Result

RIVALS = ("pure", "textbook", "expert", "tcod", "limit")
_CURVES = {  # a label, and a colour from Okabe and Ito's palette for colour-blind readers
    "pure": ("jumpbfs.pure", "#56b4e9"),
    "tcod": ("tcod", "#009e73"),
    "textbook": ("textbook Numba", "#e69f00"),
    "expert": ("expert Numba", "#d55e00"),
    "fast": ("jumpbfs.fast", "#0072b2"),
    "limit": ("filling the result", "#777777"),
}


def _line(name: str, *figures: str) -> str:
    return f"| {name:<40} | {' | '.join(f'{figure:>8}' for figure in figures)} |"


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def header() -> str:
    columns = ("fast", *RIVALS)
    return f"{_line('workload', *columns)}\n{_line('---', *['--:'] * len(columns))}"


def row(result: Result) -> str:
    micro = result.seconds * 1e6
    time = f"{_rounded(micro)} µs" if micro < 1000 else f"{_rounded(micro / 1000)} ms"
    ratios = (result.ratios.get(rival) for rival in RIVALS)
    return _line(result.name, time, *(f"{_rounded(ratio)}×" if ratio else "" for ratio in ratios))


def save_chart(path: str, title: str, results: list[Result]) -> None:
    from matplotlib.figure import Figure

    ax = Figure((7.5, 4.5)).add_subplot(xscale="log", yscale="log", title=title)
    for name, (label, colour) in _CURVES.items():
        points = [
            (isqrt(result.cells), ratio * result.seconds / result.cells * 1e9)
            for result in results
            if (ratio := {"fast": 1, **result.ratios}.get(name))
        ]
        if points:
            ax.plot(*zip(*points, strict=True), "o-", color=colour, lw=3 if name == "fast" else 1.5)
            ax.annotate(label, points[-1], (8, 0), textcoords="offset points", va="center")
    sides = [isqrt(result.cells) for result in results]
    ax.set_xticks(sides, [f"{side:,}²" for side in sides])
    ax.set(xlabel="board", ylabel="nanoseconds a cell (lower is better)")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.spines[["top", "right"]].set_visible(False)
    ax.minorticks_off()
    ax.grid(axis="y", alpha=0.3)
    ax.figure.savefig(path, dpi=110, bbox_inches="tight")
