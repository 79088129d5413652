from typing import Self, final

from ._backends.interface import Buffer
from ._backends.judge_interface import Scanned, Write
from ._backends.layout import MoveTable

@final
class Searcher:
    def __new__(cls, table: MoveTable) -> Self: ...
    def search(
        self,
        rows: int,
        cols: int,
        cells: Buffer | None,
        starts: Buffer,
        goals: Buffer | None,
        limit: int,
        out: Buffer | None,
    ) -> tuple[int, int, int]: ...
    def search_batch(
        self,
        boards: Buffer | None,
        starts: Buffer,
        bounds: Buffer,
        limit: int,
        out: Buffer,
        stop: bytearray,
    ) -> int: ...

@final
class Checkers:
    def __new__(cls, table: MoveTable, write: Write, spaced: bool) -> Self: ...
    def answer(self, table: MoveTable, rows: int, cols: int, cells: bytearray) -> None: ...
    def answer_clean(self, data: bytearray, position: int, end: int, most: int) -> Scanned: ...
    def flush(self) -> None: ...

def scan_rows(
    data: bytearray, position: int, end: int, cols: int, most: int, cells: bytearray
) -> tuple[int, int]: ...
def answer_knights(
    answers: bytearray, spaced: bool, data: bytearray, position: int, end: int, most: int
) -> Scanned: ...
def allow_vectors(allowed: bool) -> bool: ...
def trace_ring(script: list[int]) -> tuple[list[int], int]: ...
