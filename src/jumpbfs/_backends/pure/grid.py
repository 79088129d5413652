"""The padded board, and the moves of one level on it. Rows move by slices, never cell by cell."""

from __future__ import annotations

from itertools import compress
from operator import itemgetter

from ..._values import EMPTY, PIECE, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..layout import MoveTable

_KINDS = bytes([EMPTY, WALL, PIECE]).ljust(256, bytes([EMPTY]))
_WIDE_FRONTIER = 48
_IS_EMPTY = b"\1".ljust(256, b"\0")


def _all_hold(kinds: bytearray, index: int, probes: list[tuple[int, int]]) -> bool:
    return all(kinds[index + probe] == kind for probe, kind in probes)


class Grid:
    """Rows lie `width` bytes apart with walls around them, so no move needs a bounds test."""

    def __init__(
        self, table: MoveTable, rows: int, cols: int, cells: bytes | bytearray | None
    ) -> None:
        self.cols = cols
        self.width = width = cols + table.pad_cols
        self.origin = table.pad_rows * width + table.pad_cols
        wall = bytearray([WALL])
        board = cells.translate(_KINDS) if cells else bytes(rows * cols)
        self.kinds = (wall * table.pad_cols).join(
            board[at : at + cols] for at in range(0, rows * cols, cols)
        )
        self.kinds[:0] = wall * self.origin
        self.kinds += wall * self.origin
        self.unseen = self.kinds.translate(_IS_EMPTY)

        self._leaps = [r * width + c for r, c, probes in table.leaps if not probes]
        # Most leaps have one or two probes, which are tested without a loop.
        self._probed_leaps = [
            (r * width + c, flat[0], flat[-1], flat[1:-1])
            for r, c, probes in table.leaps
            if (flat := [(dr * width + dc, kind) for dr, dc, kind in probes])
        ]
        self._rides = [(r * width + c, most) for r, c, most in table.rides]
        self._skids = [r * width + c for r, c in table.skids]
        self._reverse = table.reverse
        self._rideable = bytearray(self.unseen) if self._rides else bytearray()
        self._tracks = [bytearray(len(self.kinds)) for _ in self._skids if not table.reverse]

    def indices(self, cells: Iterable[int]) -> set[int]:
        padding = self.width - self.cols
        return {self.origin + cell + cell // self.cols * padding for cell in cells}

    def begin(self, starts: Iterable[int]) -> list[int]:
        frontier = list(self.indices(starts))
        for index in frontier:
            self.kinds[index], self.unseen[index] = EMPTY, False
        return frontier

    def advance(self, frontier: list[int]) -> list[int]:
        """Mark and return the cells that are first reached in one move from `frontier`."""
        found: list[int] = []
        unseen, kinds = self.unseen, self.kinds
        if leaps := self._leaps:
            if len(frontier) >= _WIDE_FRONTIER:
                self._leap_abreast(frontier, found)
            else:
                for index in frontier:
                    for step in leaps:
                        if unseen[index + step]:
                            unseen[index + step] = 0
                            found.append(index + step)
        for step, (first, first_kind), (last, last_kind), others in self._probed_leaps:
            for index in frontier:
                if (
                    unseen[index + step]
                    and kinds[index + first] == first_kind
                    and kinds[index + last] == last_kind
                    and (not others or _all_hold(kinds, index, others))
                ):
                    index += step
                    unseen[index] = 0
                    found.append(index)
        if self._rides:
            self._ride(frontier, found)
        if self._skids:
            for index in self._unskid(frontier) if self._reverse else self._skid(frontier):
                if unseen[index]:
                    unseen[index] = 0
                    found.append(index)
        return found

    def _leap_abreast(self, frontier: list[int], found: list[int]) -> None:
        """Look up a leap's landings in one call, through a view of the board shifted by it."""
        unseen, origin = self.unseen, self.origin
        look_up = itemgetter(*[index - origin for index in frontier])
        for step in self._leaps:
            for index in compress(frontier, look_up(memoryview(unseen)[origin + step :])):
                index += step
                unseen[index] = 0
                found.append(index)

    def _ride(self, frontier: list[int], found: list[int]) -> None:
        """A ride stops at a cell of this level or an earlier one, which rides at least as far."""
        unseen, rideable = self.unseen, self._rideable
        for index in frontier:
            rideable[index] = 0
        for step, most in self._rides:
            for index in frontier:
                left = most
                while left and rideable[index := index + step]:
                    left -= 1
                    if unseen[index]:
                        unseen[index] = 0
                        found.append(index)

    def _skid(self, frontier: list[int]) -> Iterable[int]:
        """A skid that meets the track of an earlier one would end where that did."""
        kinds = self.kinds
        for step, track in zip(self._skids, self._tracks, strict=True):
            for index in frontier:
                while kinds[index + step] == EMPTY:
                    if track[index]:
                        break
                    track[index] = 1
                    index += step
                else:
                    yield index

    def _unskid(self, frontier: list[int]) -> Iterable[int]:
        """Where a skid can end, it does so from the whole line behind."""
        kinds = self.kinds
        for step in self._skids:
            for index in frontier:
                if kinds[index - step] != EMPTY:
                    while kinds[index := index + step] == EMPTY:
                        yield index
