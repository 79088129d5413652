"""Judge input, timed as whole processes from a file to the null device."""

import hashlib
import operator
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from .boards import checkers_text, knight_text
from .timing import Contest, Rivals, Workload, checked

Command = list[str]
Run = tuple[Command | None, Path]  # with its input; None for C++ where there is no compiler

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
_UNUSUAL_FORMS = {
    "packed rows": {"separator": b""},
    "CR line ends": {"line_end": b"\r"},
    "comments": {"comment": b"# the next case\n"},
}


def _run(command: Command, path: Path, stdout: int = subprocess.DEVNULL) -> bytes:
    with path.open("rb") as given:
        return subprocess.run(command, stdin=given, stdout=stdout, check=True).stdout


def _digest(command: Command, path: Path) -> bytes:
    return hashlib.sha256(_run(command, path, subprocess.PIPE)).digest()


@cache
def _compiled(folder: Path, source: str, *flags: str) -> Command | None:
    if not COMPILER:
        return None
    program = folder / "".join([source, *flags, ".out"])
    command = [COMPILER, "-O2", *flags, "-o", program, Path(__file__).with_name(source)]
    subprocess.run(command, check=True)
    return [str(program)]


def _saved(path: Path, text: bytes) -> Path:
    path.write_bytes(text)
    return path


def _jobs(action: Callable[[Command, Path], bytes], runs: dict[str, Run]) -> Rivals:
    return {
        name: partial(action, command, given) if command else None
        for name, (command, given) in runs.items()
    }


def _contest(path: Path, rivals: dict[str, Run]) -> Contest:
    runs = {**rivals, "pure": (PURE, path)}
    checked(partial(_digest, FAST, path), _jobs(_digest, runs), operator.eq)
    return Contest(partial(_run, FAST, path), _jobs(_run, runs))


def _checkers(folder: Path, side: int, cases: int, is_deep: bool, line_end: bytes) -> Contest:
    path = _saved(folder / "input.txt", checkers_text(side, cases, is_deep, line_end=line_end))
    textbook, expert = _compiled(folder, "judge.cpp"), _compiled(folder, "judge.cpp", "-DBUFFERED")
    contest = _contest(path, {"textbook": (textbook, path), "expert": (expert, path)})
    contest.rivals["limit"] = partial(_run, ["cat"], path)
    return contest


def _knight(folder: Path, cases: int) -> Contest:
    path = _saved(folder / "input.txt", knight_text(cases))
    return _contest(path, {"C++": (_compiled(folder, "knight.cpp"), path)})


def _with_commas(folder: Path, cases: int) -> Contest:
    path = _saved(folder / "input.txt", checkers_text(100, cases, True, separator=b","))
    return _contest(path, {"buffered C++": (_compiled(folder, "judge.cpp", "-DBUFFERED"), path)})


def _beside_the_clean_file(folder: Path, cases: int, form: dict[str, bytes]) -> Contest:
    path = _saved(folder / "input.txt", checkers_text(100, cases, True, **form))
    clean = _saved(folder / "clean.txt", checkers_text(100, cases, True))
    return _contest(path, {"fast, on the clean file": (FAST, clean)})


def seeded(folder: Path, is_quick: bool) -> Iterator[Workload]:
    for kind, side, full_count, is_deep, line_end in _WORKLOADS:
        cases = max(full_count // 250, 1) if is_quick else full_count
        name = f"checkers, {kind}, {cases:,}×{side}×{side}"
        yield name, partial(_checkers, folder, side, cases, is_deep, line_end)


def other_forms(folder: Path, is_quick: bool) -> Iterator[Workload]:
    knights, cases = (500, 10) if is_quick else (50_000, 2000)
    size = f"{cases:,}×100×100"
    yield f"{knights:,} knight cases", partial(_knight, folder, knights)
    yield f"checkers, commas, {size}", partial(_with_commas, folder, cases)
    for name, form in _UNUSUAL_FORMS.items():
        yield f"checkers, {name}, {size}", partial(_beside_the_clean_file, folder, cases, form)
