"""What a terminal can show: its size, its colours and its characters."""

import os
import shutil
import sys
from dataclasses import dataclass

from .output import is_terminal
from .streams import allow_escape_codes

RESET = "\033[0m"
_LONGEST_TABLE = 200  # rows


@dataclass(frozen=True)
class Screen:
    size: os.terminal_size | None = None  # None for a file or pipe, which takes any table
    has_colour: bool = False
    has_half_blocks: bool = False  # the character ▀, which shows two colours

    @staticmethod
    def of(output: str | None) -> "Screen":
        if not is_terminal(output):
            return Screen()
        has_colour = not os.environ.get("NO_COLOR")
        if has_colour:
            allow_escape_codes()
        is_utf8 = getattr(sys.stdout, "encoding", None) == "utf-8"
        return Screen(shutil.get_terminal_size(), has_colour, has_colour and is_utf8)

    def fits(self, rows: int, width: int) -> bool:
        return self.size is None or (width <= self.size.columns and rows <= _LONGEST_TABLE)

    def block_size(self, rows: int, cols: int) -> tuple[int, int]:
        """The cells that each spot of an overview stands for. A character is two squares tall."""
        columns, lines = self.size or (80, 24)
        side = max(-(-cols // columns), -(-rows // (2 * max(lines - 4, 1))))
        return side * (1 if self.has_half_blocks else 2), side
