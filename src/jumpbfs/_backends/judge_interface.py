"""What both back ends offer the judge path. Only type checkers need this module.

A scanner is a shortcut past the Python reader. It is given `data[position:end]`, which is whole
lines, and takes text only as far as it can prove it clean, which may be not at all. It never judges
text to be bad: the reader goes on from where it stopped.
"""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from .graph import Graph

Write: TypeAlias = Callable[[bytes | memoryview], None]
# The new position, the cases and the lines taken, and whether only the data's end stopped the scan.
Scanned: TypeAlias = tuple[int, int, int, bool]
# Answers cases, given `data`, `position`, `end` and the most cases to take.
CaseScanner: TypeAlias = Callable[[bytearray, int, int, int], Scanned]


class Checkers(Protocol):
    """Answers one `checkers` stream, in order, and writes whole rows."""

    def answer(self, graph: Graph, cells: bytearray) -> None:
        """Answer a valid board of the graph's shape, given row after row."""

    def answer_clean(self, data: bytearray, position: int, end: int, most: int) -> Scanned:
        """Scan and answer up to `most` cases."""

    def flush(self) -> None:
        """Write every answer that is held back."""


class JudgeBackend(Protocol):
    """Where `spaced` is true, a blank line is added to each case's last line."""

    @property
    def Checkers(self) -> Callable[[Graph, Write, bool], Checkers]:
        """Takes the graph of the rule on a large board, where to write, and `spaced`."""

    def scan_rows(
        self, data: bytearray, position: int, end: int, cols: int, most: int, cells: bytearray
    ) -> tuple[int, int]:
        """Scan up to `most` rows that do not hold the mover, and add them to `cells`.

        Returns the new position and the lines taken.
        """

    def answer_knights(
        self, answers: bytearray, spaced: bool, data: bytearray, position: int, end: int, most: int
    ) -> Scanned:
        """Scan up to `most` cases of the `knight` format, and add their lines to `answers`."""
