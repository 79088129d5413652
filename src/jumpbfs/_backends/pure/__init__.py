"""The pure-Python back end. `jumpbfs._backends.interface` describes its interface."""

from .checkers import Checkers, answer_knights, scan_rows
from .search import Searcher

__all__ = ["Checkers", "Searcher", "answer_knights", "scan_rows"]
