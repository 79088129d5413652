"""The picture of a search. Of a huge board it shows a window round the starts."""

import io
import math
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure  # without pyplot, so that no window system is sought

from .._board.board import Board
from .._draw.geometry import OFFSET_LAYOUTS, Geometry
from .._draw.picture import Picture
from .._draw.shades import LARGEST_DRAWN_BOARD, area_around, shade
from .._rules.moves import only_from
from .._rules.rule import Rule, rule_in_window
from .._search.limits import as_limit, most_moves
from .._search.windows import reach_of
from .._types import CellsArray
from .._values import START
from .boards import cells_of, shape_of
from .question import Question

_MARGIN = 2  # cells between the edge of a window and the farthest that can be reached


def picture_of_map(question: Question, reverse: bool) -> Picture:
    nothing = np.empty((0, 2), np.int64)
    if _is_huge(question):
        question.ask("count_reachable")  # so that an error names cells of the board, not the window
    return _picture(question, nothing, nothing, reverse)


def picture_of_path(
    question: Question, path: list[Any] | None, goals: CellsArray, cost: float | None
) -> Picture:
    if not path:
        return _picture(question, np.empty((0, 2), np.int64), goals)
    if _is_huge(question) and question.max_moves is None and question.max_cost is None:
        question = replace(question, max_cost=len(path) - 1 if cost is None else cost)
    return _picture(question, np.array(path, np.int64), goals)


def picture_file(picture: Picture, kind: str, title: str) -> bytes:
    figure, file = Figure(picture.figure_size, layout="constrained"), io.BytesIO()
    picture.draw(figure.add_subplot(title=title))
    figure.savefig(file, format=kind, dpi=150, bbox_inches="tight")
    return file.getvalue()


def _picture(
    question: Question, route: CellsArray, goals: CellsArray, reverse: bool = False
) -> Picture:
    starts, corner = question.given_or_marked(question.start, START), (0, 0)
    hexagons = _hexagons_of(question.rule)
    if _is_huge(question):
        rows, cols = _window(question, starts, goals)
        cells, corner = cells_of(question.board), (rows.start, cols.start)
        shape = rows.stop - rows.start, cols.stop - cols.start
        starts, goals, route = starts - corner, goals - corner, route - corner
        goals = goals[((goals >= 0) & (goals < shape)).all(axis=1)]
        part = shape if cells is None else cells[rows, cols]
        rule = rule_in_window(question.rule, corner, (rows.stop, cols.stop))
        question = replace(question, board=part, rule=rule, start=starts.tolist())
    return Picture(
        shade(cells_of(question.board), question.distances(reverse)),
        measure="cost" if question.has_costs else "moves",
        costs=question.board.costs if isinstance(question.board, Board) else None,
        starts=starts,
        goals=goals,
        route=route,
        geometry=Geometry(hexagons, shape_of(question.board), corner),
        wrap=question.board.wrap if isinstance(question.board, Board) else (False, False),
        corner=corner,
    )


def _hexagons_of(rule: Rule) -> bool | str:
    for layout in OFFSET_LAYOUTS:
        if _outline(rule) == _outline(Rule.parse(f"hex-{layout}")):
            return layout
    names = "hex", "hex-hop", "hex+hex-hop"
    return any(_outline(rule) == _outline(Rule.parse(name)) for name in names)


def _outline(rule: Rule) -> set[object]:
    """Where the moves begin and go, so that a rule is the same whatever they cost."""
    return {(move.offset, repr(only_from(move))) for move in rule}


def _is_huge(question: Question) -> bool:
    is_plain = not isinstance(question.board, Board)
    return is_plain and math.prod(shape_of(question.board)) > LARGEST_DRAWN_BOARD


def _window(question: Question, starts: CellsArray, goals: CellsArray) -> tuple[slice, ...]:
    """All that the search can reach, and the goals too unless they are too far off to draw."""
    shape, cost_range = shape_of(question.board), question.rule._cost_range
    limit = question.max_cost if question.max_moves is None else question.max_moves
    moves = most_moves(as_limit(None, limit, cost_range), cost_range)
    longest, _ = reach_of(question.rule, 2)
    margins = [min(moves * far, side) + _MARGIN for far, side in zip(longest, shape, strict=True)]
    near = area_around(starts, margins, shape)
    corners = [[axis.start for axis in near], [axis.stop - 1 for axis in near]]
    wide = area_around(np.vstack([corners, goals]), [0, 0], shape)
    return near if math.prod(a.stop - a.start for a in wide) > LARGEST_DRAWN_BOARD else wide
