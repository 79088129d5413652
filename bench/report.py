"""Results as rows of a Markdown table, and as a chart."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt

from .timing import Result

_RIVALS = ("pure", "textbook", "expert", "tcod", "limit")
_CURVES = {  # a label, and a colour from Okabe and Ito's palette for colour-blind readers
    "pure": ("jumpbfs.pure", "#56b4e9"),
    "tcod": ("tcod", "#009e73"),
    "textbook": ("textbook Numba", "#e69f00"),
    "expert": ("expert Numba", "#d55e00"),
    "fast": ("jumpbfs.fast", "#0072b2"),
    "limit": ("filling the result", "#777777"),
}


def _rounded(number: float) -> str:
    if number >= 10:
        return f"{number:,.0f}"
    return f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def _time(seconds: float) -> str:
    micro = seconds * 1e6
    return f"{_rounded(micro)} µs" if micro < 1000 else f"{_rounded(micro / 1000)} ms"


def _ratio(result: Result, rival: str) -> str:
    ratio = result.ratios.get(rival)
    return f"{_rounded(ratio)}×" if ratio else ""


def _all_ratios(result: Result) -> list[str]:
    return [_ratio(result, rival) for rival in _RIVALS]


def _one_rival(result: Result) -> list[str]:
    (rival,) = result.ratios.keys() - {"pure"}
    return [rival, _ratio(result, rival), _ratio(result, "pure")]


@dataclass
class Table:
    columns: dict[str, str]  # each heading, and the format that aligns its column
    after_the_time: Callable[[Result], list[str]]

    def header(self) -> str:
        rules = ("--:" if form.startswith(">") else "---" for form in self.columns.values())
        return f"{self._line(*self.columns)}\n{self._line(*rules)}"

    def row(self, result: Result) -> str:
        return self._line(result.name, _time(result.seconds), *self.after_the_time(result))

    def _line(self, *texts: str) -> str:
        return f"| {' | '.join(map(format, texts, self.columns.values()))} |"


ALL_RIVALS = Table({"workload": "<40", **dict.fromkeys(("fast", *_RIVALS), ">8")}, _all_ratios)
BEST_RIVAL = Table(
    {"job": "<40", "fast": ">8", "rival": "<25", "ratio": ">8", "pure": ">8"}, _one_rival
)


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
            width = 3 if name == "fast" else 1.5
            ax.plot(*zip(*points, strict=True), "o-", color=colour, lw=width, label=label)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    sides = [isqrt(result.cells) for result in results]
    ax.set_xticks(sides, [f"{side:,}²" for side in sides])
    ax.set(xlabel="board", ylabel="nanoseconds a cell (lower is better)")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.spines[["top", "right"]].set_visible(False)
    ax.minorticks_off()
    ax.grid(axis="y", alpha=0.3)
    ax.figure.savefig(path, dpi=110, bbox_inches="tight")
