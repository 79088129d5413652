"""`jumpbfs map`, `path` and `count`: one question about one board."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from .._backends.choice import default_backend
from .._backends.judge_interface import Write
from .._draw.plot import require_matplotlib
from .._errors import JumpBFSError, counted, quote
from .._reading.files import read_board
from .._rules.rule import Rule
from .._types import BoardArray
from .._values import Cell
from . import saving, terminal
from .progress import Progress
from .streams import is_stream, open_input, open_output

_PICTURES = ("png", "svg")


@dataclass
class _Question:
    """The options that the three commands share."""

    file: str | None
    size: Cell | None
    rule: str
    start: list[Cell] | None
    max_moves: int | None
    backend: str | None

    @contextmanager
    def opened(self, output: str | None) -> Iterator[tuple[Any, BoardArray | Cell, Write]]:
        Rule.parse(self.rule)  # a slip in it is reported before a long read
        queries = import_module(f"jumpbfs.{self.backend or default_backend()}")
        with open_output(output, [self.file] if self.file else []) as write, Progress(output):
            yield queries, self.size or self._read(self.file or ""), write

    @staticmethod
    def _read(file: str) -> BoardArray:
        with open_input(file) as stream, io.BufferedReader(stream) as buffered:
            return read_board(buffered, file)


def _output_kind(output: str | None, as_json: bool, kinds: tuple[str, ...]) -> str:
    kind = os.path.splitext(output or "")[1][1:].lower()
    if kind not in kinds:
        if output is not None and not is_stream(output) and (kind or not as_json):
            names = ", ".join(f".{kind}" for kind in kinds)
            raise JumpBFSError(f"-o takes a file ending in one of {names}, not {quote(output)}")
        return "json" if as_json else "text"
    if as_json and kind != "json":
        raise JumpBFSError(f"--json does not go with a .{kind} file")
    if kind in _PICTURES:
        require_matplotlib()
    return kind


def show_map(*, reverse: bool, json: bool, output: str | None, **options: Any) -> int:
    kind = _output_kind(output, json, ("csv", "json", "npy", *_PICTURES))
    question = _Question(**options)
    with question.opened(output) as (queries, board, write):
        found = queries.distances(
            board, question.rule, question.start, max_moves=question.max_moves, reverse=reverse
        )
        if kind == "text":
            terminal.draw_map(write, board, found, terminal.Screen.of(output))
        elif kind in _PICTURES:
            title = f"{question.rule}: moves {'to' if reverse else 'from'} the start"
            saving.save_picture(write, kind, title, board, found)
        else:
            saving.SAVE_MAP[kind](write, found)
    return 0


def show_path(*, goal: list[Cell] | None, json: bool, output: str | None, **options: Any) -> int:
    kind = _output_kind(output, json, ("json", *_PICTURES))
    question = _Question(**options)
    with question.opened(output) as (queries, board, write):
        asked = board, question.rule, question.start
        path = queries.shortest_path(*asked, goal, max_moves=question.max_moves)
        headline = _headline(path, question.max_moves)
        if kind == "json":
            saving.save_path(write, path)
        elif kind == "text":
            write(f"{headline}\n".encode())
            if path:
                terminal.draw_path(write, board, path, terminal.Screen.of(output))
        else:
            found = queries.distances(*asked, max_moves=question.max_moves)
            saving.save_picture(write, kind, f"{question.rule}: {headline}", board, found, path)
    return 0 if path else 1


def _headline(path: list[Cell] | None, max_moves: int | None) -> str:
    if path:
        return f"{counted(len(path) - 1, 'move')} from {path[0]} to {path[-1]}"
    return "no path" if max_moves is None else f"no path within {counted(max_moves, 'move')}"


def show_count(**options: Any) -> int:
    question = _Question(**options)
    with question.opened(None) as (queries, board, write):
        asked = board, question.rule, question.start
        write(b"%d\n" % queries.count_reachable(*asked, max_moves=question.max_moves))
    return 0
