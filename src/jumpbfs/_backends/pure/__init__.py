"""The pure-Python back end. `jumpbfs._backends.interface` describes its interface."""

from .checkers import Checkers, answer_knights, scan_rows
from .searcher import Searcher
from .trace import follow

__all__ = ["Checkers", "Searcher", "answer_knights", "follow", "scan_rows"]
