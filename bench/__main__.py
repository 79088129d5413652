"""Time jumpbfs beside its rivals, after checking that they agree.

Each ratio is a rival's time over the fast back end's, and `pure` is the fallback. The first table
has several rivals. For streams, `textbook` and `expert` are C++ with scanf and with buffers, and
`limit` is cat. For maps, they are two Numba searches and filling the result. The second table has
the other jobs, each beside its strongest rival. A rival that is not installed leaves a blank.
"""

import argparse
import platform
import tempfile
from collections.abc import Iterable
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from . import jobs, maps, memory, peers, report, streams
from .timing import Disagreement, Result, Workload, compare

_PACKAGES = {"cc3d": "connected-components-3d", "skimage": "scikit-image"}
_BUDGET = 0.4  # seconds for each rival of each workload


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("boards", nargs="*", metavar="FILE", help="time these boards instead")
    parser.add_argument("--quick", action="store_true", help="small sizes, to check that it runs")
    parser.add_argument(
        "--only", nargs="+", default=[""], metavar="NAME", help="rows whose name has one of these"
    )
    parser.add_argument("--chart", metavar="FILE.png", help="draw the growth with the board's size")
    options = parser.parse_args()
    if options.chart and (options.boards or any(options.only)):
        parser.error("the chart is of all the seeded sizes, so it takes no FILE and no --only")
    return options


def _is_wanted(name: str, options: argparse.Namespace) -> bool:
    return any(part in name for part in options.only)


def _print_table(
    table: report.Table, workloads: Iterable[Workload], options: argparse.Namespace
) -> list[Result]:
    results: list[Result] = []
    for name, prepare in workloads:
        if not _is_wanted(name, options):
            continue
        if not results:
            print(f"\n{table.header()}")
        try:
            results.append(compare(name, prepare(), 0 if options.quick else _BUDGET))
        except Disagreement as rival:
            raise SystemExit(f"{name}: fast and {rival} give different answers") from None
        print(table.row(results[-1]), flush=True)
    return results


def main() -> None:
    options = _options()
    is_quick = options.quick
    names = ("jumpbfs", "numpy", *peers.INSTALLED)
    versions = (f"{name} {version(_PACKAGES.get(name, name))}" for name in names)
    print(f"Python {platform.python_version()}", *versions, streams.COMPILER or "no C++", sep=", ")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.boards:
            first, second = maps.from_files(options.boards), jobs.from_files(options.boards)
        else:
            first = chain(streams.seeded(folder, is_quick), maps.seeded(is_quick))
            second = chain(jobs.seeded(folder, is_quick), streams.other_forms(folder, is_quick))
        results = _print_table(report.ALL_RIVALS, first, options)
        results += _print_table(report.BEST_RIVAL, second, options)
    peaks = [] if options.boards else memory.peaks(is_quick)
    lines = [f"{name}: {measure()}" for name, measure in peaks if _is_wanted(name, options)]
    if lines:
        print("", *lines, sep="\n")
    if not results and not lines:
        raise SystemExit(f"no row's name has {' or '.join(map(repr, options.only))}")
    if options.chart:
        growth = [r for r in results if r.name.startswith(maps.GROWTH) and r.cells >= 100**2]
        report.save_chart(options.chart, f"A distance map: {maps.GROWTH}", growth)


if __name__ == "__main__":
    main()
