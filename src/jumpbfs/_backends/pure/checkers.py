"""Scanning and answering `checkers` text, a row at a time."""

from __future__ import annotations

from array import array

from ..._values import EMPTY, PIECE, START
from .bfs import levels_by_steps
from .grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..graph import Graph
    from ..judge_interface import Scanned, Write

_OUTPUT_SIZE = 1 << 16
_SEPARATORS = b" \t,;"
_LONGEST_ENDING = 256  # of spare separators and the line end
_VALUES = bytes.maketrans(b"02", bytes([EMPTY, PIECE]))


def scan_rows(
    data: bytearray, position: int, end: int, cols: int, most: int, cells: bytearray
) -> tuple[int, int]:
    """Takes the rows that are laid out exactly as the first one is."""
    first = data[position : min(end, position + 2 * cols + _LONGEST_ENDING)].splitlines(True)[0]
    length = len(first.rstrip(_SEPARATORS + b"\r\n"))
    is_packed, separator, ending = length == cols, first[1:2], first[length:]
    is_separated = length == 2 * cols - 1 and separator in _SEPARATORS
    if not (is_packed or is_separated) or not ending.endswith((b"\r", b"\n")):
        return position, 0
    step, gaps, rows = 1 if is_packed else 2, separator * (cols - 1), 0
    while rows < most and data.startswith(ending, row_end := position + length, end):
        digits = data[position:row_end:step]
        if digits.translate(None, b"02"):
            break
        if not is_packed and data[position + 1 : row_end : 2] != gaps:
            break
        cells += digits.translate(_VALUES)
        position, rows = row_end + len(ending), rows + 1
    return position, rows


def answer_knights(
    answers: bytearray, spaced: bool, data: bytearray, position: int, end: int, most: int
) -> Scanned:
    """Takes no case, and so leaves them all to the reader."""
    return position, 0, 0, False


class Checkers:
    def __init__(self, graph: Graph, write: Write, spaced: bool) -> None:
        self._spaced = spaced
        self._write = write
        self._output = bytearray()

    def answer(self, graph: Graph, cells: bytearray) -> None:
        layout, (rows, cols) = graph.layout, graph.layout.shape
        grid, start = Grid(layout, cells), cells.index(START)
        padded_map = array("i", [0]) * len(grid.kinds)
        for level, frontier in enumerate(levels_by_steps(grid, grid.lift([start]))):
            for index in frontier:
                padded_map[index] = level

        # Cells off the rule's lattice are zeros in a template.
        row_stride, stride = layout.lattice()
        first_col = start % cols % stride
        zeros = [b"0"] * cols
        off_lattice = b" ".join(zeros) + b"\n"
        zeros[first_col::stride] = [b"%d"] * len(range(first_col, cols, stride))
        on_lattice = b" ".join(zeros) + b"\n"
        for row in range(rows):
            if len(self._output) > _OUTPUT_SIZE:
                self.flush()
            if (row - start // cols) % row_stride:
                self._output += off_lattice
            else:
                at = layout.origin + row * layout.width
                self._output += on_lattice % tuple(padded_map[at + first_col : at + cols : stride])
        self._output += b"\n" * self._spaced

    def answer_clean(self, data: bytearray, position: int, end: int, most: int) -> Scanned:
        """Takes no case: in Python, `scan_rows` under the reader is already as fast."""
        return position, 0, 0, False

    def flush(self) -> None:
        held, self._output = self._output, bytearray()
        if held:
            self._write(memoryview(held))
