"""The question that a command's flags ask."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._backends.choice import default_backend
from .._board.board import Board
from .._geotiff import Place
from .._rules.rule import Rule
from .._types import BoardArray, CellsArray
from .boards import GivenBoard, cells_of, shape_of


def queries_of(backend: str | None) -> ModuleType:
    """`jumpbfs.fast` or `jumpbfs.pure`: the one that is named, or else the default."""
    return import_module(f"jumpbfs.{backend or default_backend()}")


@dataclass(frozen=True)
class Question:
    queries: ModuleType
    board: GivenBoard
    rule: Rule
    start: list[tuple[int, ...]] | None
    max_moves: int | None
    max_cost: float | None
    open_ends: bool
    has_costs: bool
    digits: BoardArray | None  # as in `BoardFlags`
    place: Place  # of the costs, if the output has a use for it

    def ask(self, query: str, **more: Any) -> Any:
        """The answer of the library's function of this name."""
        is_cost = self.max_moves is None
        limit = {"max_cost": self.max_cost} if is_cost else {"max_moves": self.max_moves}
        options = {"open_ends": self.open_ends, **limit, **more}
        return getattr(self.queries, query)(self.board, self.rule, self.start, **options)

    def distances(self, reverse: bool) -> NDArray[Any]:
        """The map. A command has no `dtype` to give, so whole totals get the width they need."""
        board, rule = self.board, self.rule
        cost_range = board._cost_range(rule) if isinstance(board, Board) else rule._cost_range
        may_be_wide = cost_range.has_costs and cost_range.is_whole
        dtype = np.int64 if may_be_wide else None
        found: NDArray[Any] = self.ask("distances", reverse=reverse, dtype=dtype)
        is_narrow = may_be_wide and found.max() <= np.iinfo(np.int32).max
        return found.astype(np.int32) if is_narrow else found

    def given_or_marked(self, given: list[tuple[int, ...]] | None, mark: int) -> CellsArray:
        cells = cells_of(self.board)
        if given is None and cells is not None:
            return np.argwhere(cells == mark)
        return np.array(given or [], np.int64).reshape(-1, len(shape_of(self.board)))
