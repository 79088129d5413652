"""`checkers` streams, timed as whole processes from a file to the null device."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .boards import checkers_text
from .timing import Result, compare, require_agreement

FAST = [sys.executable, "-m", "jumpbfs"]
PURE = [*FAST, "--backend", "pure"]
COMPILER = shutil.which("g++") or shutil.which("clang++")
_WORKLOADS = (  # a name, the side, the cases, whether deep, the line end
    ("deep", 100, 5000, True, b"\n"),
    ("deep, CRLF", 100, 5000, True, b" \r\n"),
    ("random", 100, 5000, False, b"\n"),
    ("deep", 9, 500_000, True, b"\n"),
    ("deep", 100, 1, True, b"\n"),
)


def _run(command: list[str], path: Path, stdout: int = subprocess.DEVNULL) -> bytes:
    with path.open("rb") as given:
        return subprocess.run(command, stdin=given, stdout=stdout, check=True).stdout


def _digest(command: list[str], path: Path) -> bytes:
    return hashlib.sha256(_run(command, path, subprocess.PIPE)).digest()


def _contest_entries(folder: Path) -> dict[str, list[str]]:
    if not COMPILER:
        return {}
    flags, source = (
        {"textbook": [], "expert": ["-DBUFFERED"]},
        Path(__file__).with_name("judge.cpp"),
    )
    for name, extra in flags.items():
        subprocess.run([COMPILER, "-O2", *extra, "-o", folder / name, source], check=True)
    return {name: [str(folder / name)] for name in flags}


def seeded(folder: Path, budget: float, is_quick: bool) -> Iterator[Result]:
    commands, path = {"pure": PURE, **_contest_entries(folder)}, folder / "input.txt"
    for kind, side, full_count, is_deep, line_end in _WORKLOADS:
        cases = max(full_count // 100, 1) if is_quick else full_count
        name = f"checkers, {kind}, {cases:,}×{side}×{side}"
        path.write_bytes(checkers_text(side, cases, is_deep).replace(b"\n", line_end))
        expected = _digest(FAST, path)
        for rival, command in commands.items():
            require_agreement(_digest(command, path) == expected, name, rival)
        rivals = {k: partial(_run, c, path) for k, c in {**commands, "limit": ["cat"]}.items()}
        yield compare(name, cases * side * side, partial(_run, FAST, path), rivals, budget)
