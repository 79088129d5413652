"""The board that a command's flags describe."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from .._board.board import Board
from .._board.coordinates import stands_for
from .._errors import JumpBFSError
from .._reading.files import read_board, read_costs
from .._reading.legend import GREYS, Legend
from .._reading.translator import Translator
from .._types import BoardArray
from .._values import WALL
from .streams import open_buffered

GivenBoard: TypeAlias = Board | BoardArray | tuple[int, ...]
Symbols: TypeAlias = list[str | int] | None

_AXES = ("layers", "rows", "cols")


@dataclass
class BoardFlags:
    file: str | None
    size: tuple[int, ...] | None
    costs: str | None
    pay: Literal["landing", "mean"]
    wrap: list[str] | None
    walls: Symbols
    floor: Symbols
    pieces: Symbols
    start_mark: Symbols
    goal_mark: Symbols
    skip_lines: int | None
    digits: BoardArray | None = None  # the file's cells, if `read` finds numbers and no legend
    esri: dict[str, str] = field(default_factory=dict)  # the header that `read` finds on the costs

    def __post_init__(self) -> None:
        if self.file is None and self.size is None and self.costs is None:
            raise JumpBFSError("a board is required: give a FILE, --size or --costs")
        if self.pay == "mean" and self.costs is None:
            raise JumpBFSError("--pay mean needs --costs to take the mean of")
        if self.file == self.costs == "-":
            raise JumpBFSError("only one of FILE and --costs can be standard input")
        given = {name for name, value in self._legend.items() if value is not None}
        if self.file is None and given - ({"walls"} if self.costs else set()):
            raise JumpBFSError("a legend says how to read a board FILE: give one")
        if self.file is None and self.costs is None and self.skip_lines:
            raise JumpBFSError("--skip-lines says how to read a board FILE: give one")

    @property
    def inputs(self) -> list[str]:
        return [name for name in (self.file, self.costs) if name]

    @property
    def _legend(self) -> dict[str, Any]:
        marks = {"start": self.start_mark, "goal": self.goal_mark}
        return {"walls": self.walls, "floor": self.floor, "pieces": self.pieces, **marks}

    def read(self) -> GivenBoard:
        """A `Board` only where costs or wrap need one, since a plain board may be of any size."""
        plain: Any = self.size
        if self.file is not None:
            translator = Translator(Legend(**self._legend))
            with open_buffered(self.file) as stream:
                plain = read_board(stream, self.file, translator, self.skip_lines)
            has_letters = any(isinstance(symbol, str) for symbol in translator.seen)
            if not (has_letters or translator.legend.roles or translator.alphabet is GREYS):
                self.digits = plain
        costs = None
        if self.costs is not None:
            beside = (
                (None, self.walls, self.skip_lines)
                if self.file is None
                else (plain.shape, None, None)
            )
            with open_buffered(self.costs) as stream:
                found = read_costs(stream, self.costs, *beside)
            # A wall on a move's line is paid for, but no data must bar the move.
            costs = found.with_infinite_gaps() if self.pay == "mean" else found.values
            gaps, self.esri = found.gaps, found.esri
            if plain is None:
                plain = gaps
            elif stands_for(gaps, shape_of(plain)):  # Otherwise `Board` names the fault.
                if self.file is None:
                    plain = np.broadcast_to(gaps, plain)
                else:
                    plain = np.where(gaps, np.uint8(WALL), plain)
        if self.wrap is None:
            return plain if costs is None else Board(plain, costs=costs, pay=self.pay)
        axes = _AXES[-len(shape_of(plain)) :]
        wrap = [axis in self.wrap or "all" in self.wrap for axis in axes]
        return Board(plain, costs=costs, wrap=wrap, pay=self.pay)


def shape_of(board: GivenBoard) -> tuple[int, ...]:
    return board if isinstance(board, tuple) else board.shape


def cells_of(board: GivenBoard) -> BoardArray | None:
    """None for an empty board."""
    if isinstance(board, Board):
        return board.cells
    return None if isinstance(board, tuple) else board
