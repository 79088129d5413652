from collections import deque
from collections.abc import Callable
from typing import Any

from ._backends import interface, judge_interface
from ._backends.graph import Graph
from ._backends.judge_interface import Scanned, Write
from ._light_types import Buffer
from ._values import Cell

Searcher: Callable[[Graph, bool, deque[object] | None], interface.Searcher]
Checkers: Callable[[Graph, Write, bool], judge_interface.Checkers]

ShortWay: Any  # Its methods take the arguments of the queries that they are named after.

def follow(toward: Buffer, shape: Cell, cell: Cell) -> list[Cell] | None: ...
def scan_rows(
    data: bytearray, position: int, end: int, cols: int, most: int, cells: bytearray
) -> tuple[int, int]: ...
def answer_knights(
    answers: bytearray, spaced: bool, data: bytearray, position: int, end: int, most: int
) -> Scanned: ...

KERNELS: tuple[str, ...]

def force_kernel(name: str | None) -> None: ...
def last_run() -> tuple[str, int]: ...
def allow_vectors(allowed: bool) -> bool: ...
def trace_ring(script: list[int]) -> tuple[list[int], int]: ...
