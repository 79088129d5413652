"""`jumpbfs solve`: answer judge files."""

from __future__ import annotations

import io
import stat

from .._backends.choice import default_backend, load_backend
from .._judge.stream import check_rule, solve
from .._rules.rule import Rule
from .output import open_output
from .progress import Progress
from .streams import ON_WINDOWS, expand_wildcards, input_name, is_typed, open_input, say, status_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _typeshed import WriteableBuffer

    from .._backends.interface import Backend
    from .._backends.judge_interface import Write


class _Counted(io.RawIOBase):
    """Adds the bytes that are read to a progress bar."""

    def __init__(self, stream: io.FileIO, progress: Progress) -> None:
        self._stream = stream
        self._progress = progress

    def readinto(self, buffer: WriteableBuffer) -> int | None:
        count = self._stream.readinto(buffer)
        self._progress.done += count or 0
        return count


def total_size(paths: list[str]) -> int | None:
    """The bytes in these files, or None unless all are regular files."""
    sizes = [s.st_size for s in map(status_of, paths) if s and stat.S_ISREG(s.st_mode)]
    return sum(sizes) if len(sizes) == len(paths) else None


def solve_file(
    backend: Backend, path: str, write: Write, format: str, progress: Progress, **options: Any
) -> int:
    """Answer one file, adding the bytes read to `progress`. Returns the number of cases.

    The options are those of `solve`.
    """

    def note(message: str) -> None:
        say(f"{input_name(path)}: {message}")

    with open_input(path) as stream:
        source = _Counted(stream, progress) if progress.is_shown else stream
        return solve(backend, source, write, format, note, **options).done


def judge_rule(texts: list[str] | None, format: str) -> Rule | None:
    rule = None if texts is None else Rule.parse("+".join(texts))
    check_rule(rule, format)
    return rule


def solve_files(
    files: list[str], format: str, output: str | None, backend: str | None, rule: list[str] | None
) -> int:
    moves = judge_rule(rule, format)
    chosen = load_backend(backend or default_backend())
    paths = [path for given in files for path in expand_wildcards(given)] or ["-"]
    if not files and is_typed(paths):
        end = "Ctrl-Z" if ON_WINDOWS else "Ctrl-D"
        say(f"waiting for checkers or knight cases; {end} ends them, and --help says more")
    with (
        open_output(output, paths) as write,
        Progress(output, total_size(paths), "B", wanted=not is_typed(paths)) as progress,
    ):
        for path in paths:
            solve_file(chosen, path, write, format, progress, rule=moves)
    return 0
