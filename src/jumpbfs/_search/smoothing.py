"""The checks of `smooth_path`. A searcher lends it a grid, in which the cells can be edited."""

from typing import Any

from .._backends.interface import Backend
from .._backends.query import Query
from .._board.coordinates import as_cells, check_on_board
from .._errors import JumpBFSError
from .._rules.rule import Rule
from .._values import Cell
from .area import Area
from .request import as_places

_NO_MOVES = Rule()


def smoothed(backend: Backend, board: Any, path: Any, blocked: Any) -> list[Cell] | None:
    area = Area(backend, board, _NO_MOVES)
    if len(area.shape) != 2:
        raise JumpBFSError(f"smooth_path needs a 2-D board, but this one's shape is {area.shape}")
    if area.is_kept and board._carries_extras:
        raise JumpBFSError(
            "a straight line would ignore this Board's costs, gates, links or wrap; give its "
            ".cells, and as blocked the cells that a line must avoid"
        )
    others = () if blocked is None else as_places(area, blocked, "blocked")
    if path is None:
        return None
    if isinstance(path, (set, frozenset)):
        raise TypeError("path must be a list of cells, since a set has no order")
    cells = as_cells(path, "path", 2)
    check_on_board(cells, "path cell", area.shape)
    if not len(cells):
        return []
    if not area.is_kept:
        area = area.window(tuple(cells.min(0).tolist()), tuple((cells.max(0) + 1).tolist()))
    with area as searcher:
        query = Query(area.indices(cells), blocked=area.indices(others) if len(others) else None)
        return area.on_whole_board(searcher.smooth(query))
