"""Time jumpbfs beside its rivals, after checking that they agree.

Each ratio is a rival's time over the fast back end's. For streams, `textbook` and `expert` are C++
with scanf and with buffers, and `limit` is cat. For maps, they are two Numba searches and filling
the result.
"""

import argparse
import platform
import tempfile
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from . import maps, memory, report, streams


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("boards", nargs="*", metavar="FILE", help="time these boards instead")
    parser.add_argument("--quick", action="store_true", help="small sizes, to check that it runs")
    parser.add_argument("--chart", metavar="FILE.png", help="draw the growth with the board's size")
    options = parser.parse_args()
    if options.boards and options.chart:
        parser.error("the chart is of the seeded boards, so it takes no FILE")
    budget = 0 if options.quick else 1.5

    versions = (f"{name} {version(name)}" for name in ("jumpbfs", "numpy", *maps.LIBRARIES))
    print(f"Python {platform.python_version()}", *versions, streams.COMPILER or "no C++", sep=", ")
    print(f"\n{report.header()}")
    growth = []
    with tempfile.TemporaryDirectory() as folder:
        seeded = chain(
            streams.seeded(Path(folder), budget, options.quick), maps.seeded(budget, options.quick)
        )
        for result in maps.from_files(options.boards, budget) if options.boards else seeded:
            print(report.row(result), flush=True)
            if result.name.startswith(maps.GROWTH) and result.cells >= 100**2:
                growth.append(result)
    if not options.boards:
        print("", *memory.report(options.quick), sep="\n")
    if options.chart:
        report.save_chart(options.chart, f"A distance map: {maps.GROWTH}", growth)


if __name__ == "__main__":
    main()
