"""`jumpbfs map`, `path` and `count`: one question about one board."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .._backends.judge_interface import Write
from .._draw.line import goal_of
from .._draw.mpl import require_matplotlib
from .._draw.plot import check_one_layer
from .._errors import JumpBFSError, counted, quote
from .._geotiff import ENDINGS, geotiff_of, place_of, require_rasterio
from .._rules.rule import Rule
from .._types import BoardArray
from .._values import GOAL, PIECE, START, WALL
from . import saving, terminal
from .boards import BoardFlags, cells_of, shape_of
from .output import is_stream, open_output
from .progress import Progress
from .question import Question, queries_of
from .rules import rule_name
from .streams import say
from .terminal import Screen

_PICTURES = ("png", "svg")
_GEOTIFF = tuple(ending.removeprefix(".") for ending in ENDINGS)
_DIGIT_FLAGS = {PIECE: "--pieces", START: "--start-mark", GOAL: "--goal-mark"}


@contextmanager
def _opened(
    output: str | None,
    kind: str,
    *,
    rule: list[str],
    start: list[tuple[int, ...]] | None,
    max_moves: int | None,
    max_cost: float | None,
    open_ends: bool,
    backend: str | None,
    **board_flags: Any,
) -> Iterator[tuple[Question, Write]]:
    """The question and its output, from the flags that the three commands share.

    The flags and the output are checked first, since the board may take long to read.
    """
    flags, moves = BoardFlags(**board_flags), Rule.parse("+".join(rule))
    has_costs = flags.costs is not None or any(move.cost != 1 for move in moves)
    if has_costs and max_moves is not None:
        raise JumpBFSError("--max-moves does not go with costs; limit the total with --max-cost")
    queries = queries_of(backend)
    with open_output(output, flags.inputs) as write, Progress(output):
        board = flags.read()
        if kind in _PICTURES:
            check_one_layer(shape_of(board))
        place = place_of(flags.costs, flags.esri) if flags.costs and kind in _GEOTIFF else {}
        options = max_moves, max_cost, open_ends, has_costs
        yield Question(queries, board, moves, start, *options, flags.digits, place), write


def _output_kind(output: str | None, as_json: bool, kinds: tuple[str, ...]) -> str:
    """One of `kinds`, or "text". A stream may have any name, and so may JSON with no ending."""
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
    if kind in _GEOTIFF:
        require_rasterio()
    return kind


def show_map(*, reverse: bool, json: bool, output: str | None, **flags: Any) -> int:
    kind = _output_kind(output, json, ("csv", "json", "npy", *_GEOTIFF, *_PICTURES))
    with _opened(output, kind, **flags) as (question, write):
        if kind in _PICTURES:
            from .pictures import picture_file, picture_of_map

            measure = "cost" if question.has_costs else "moves"
            title = f"{_title(flags)}: {measure} {'to' if reverse else 'from'} the start"
            write(picture_file(picture_of_map(question, reverse), kind, title))
        elif kind in _GEOTIFF:
            write(geotiff_of(question.distances(reverse), question.place))
        elif kind == "text":
            found = question.distances(reverse)
            cells = cells_of(question.board)
            terminal.draw_map(write, cells, found, question.has_costs, Screen.of(output))
        else:
            saving.SAVE_MAP[kind](write, question.distances(reverse))
    return 0


def show_path(
    *,
    goal: list[tuple[int, ...]] | None,
    closest: bool,
    json: bool,
    output: str | None,
    **flags: Any,
) -> int:
    kind = _output_kind(output, json, ("json", *_PICTURES))
    with _opened(output, kind, **flags) as (question, write):
        path = question.ask("shortest_path", goal=goal, closest=closest)
        is_reached, ends, cost = bool(path), goal, None
        if path and closest:
            ends = [tuple(question.given_or_marked(goal, GOAL)[0].tolist()), path[-1]]
            is_reached = ends[0] == ends[1]
        if path and question.has_costs:
            cost = question.ask("min_cost", goal=ends)
        headline = _headline(path, cost) if path else _no_path(question)
        if path and ends and not is_reached:
            headline += f"; the goal {ends[0]} was not reached"
        cells, shape = cells_of(question.board), shape_of(question.board)
        if kind in _PICTURES:
            from .pictures import picture_file, picture_of_path

            goals = goal_of(np.array(path)) if is_reached else question.given_or_marked(goal, GOAL)
            picture = picture_of_path(question, path, goals, cost)
            write(picture_file(picture, kind, f"{_title(flags)}: {headline}"))
        elif kind == "text":
            write(f"{headline}\n".encode())
            if path:
                terminal.draw_path(write, cells, shape, path, is_reached, Screen.of(output))
        else:
            more = {"cost": cost} if question.has_costs else {}
            saving.save_path(write, path, **more, **({"reached": is_reached} if closest else {}))
    if not is_reached and goal and cells is not None and not question.open_ends:
        _say_if_blocked(cells, goal)
    if not is_reached and question.digits is not None and WALL in question.digits:
        # Beside --floor, every digit that is not named would be a wall.
        kept = "".join(f" {flag} {n}" for n, flag in _DIGIT_FLAGS.items() if n in question.digits)
        say(f"the digit 1 was read as a wall; if it is floor, give --floor 1{kept}")
    return 0 if is_reached else 1


def show_count(**flags: Any) -> int:
    with _opened(None, "text", **flags) as (question, write):
        write(b"%d\n" % question.ask("count_reachable"))
    return 0


def _title(flags: dict[str, Any]) -> str:
    return rule_name("+".join(flags["rule"]))


def _headline(path: list[tuple[int, ...]], cost: float | None) -> str:
    price = "" if cost is None else f", at a cost of {saving.cost_text(cost)}"
    return f"{counted(len(path) - 1, 'move')} from {path[0]} to {path[-1]}{price}"


def _no_path(question: Question) -> str:
    if question.max_moves is not None:
        return f"no path within {counted(question.max_moves, 'move')}"
    if question.max_cost is not None:
        return f"no path within a cost of {saving.cost_text(question.max_cost)}"
    return "no path"


def _say_if_blocked(cells: BoardArray, goals: list[tuple[int, ...]]) -> None:
    obstacles = {WALL: "a wall", PIECE: "a piece"}
    for goal in goals:
        if obstacle := obstacles.get(cells.item(goal)):
            say(f"the goal {goal} is blocked by {obstacle}; --open-ends lets a route end there")
            return
