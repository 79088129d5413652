"""`solve_stream` and `read_boards`. `jumpbfs.fast` and `jumpbfs.pure` each hold them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

import jumpbfs

from .._errors import JumpBFSError, quote, warn
from .._light_types import Offset
from .._rules.moves import Leap, Ride, Skid
from .._rules.rule import Rule, as_rule
from .._text.source import Source
from .._text.transfer import writer
from .cases import Cases
from .checkers import CheckersCase
from .stream import FORMATS, check_rule, solve

# `solve_stream` must load without NumPy, so the hints name the array type by its full path. That
# resolves for whoever holds `read_boards`, since `fast` and `pure` have imported the module.
if TYPE_CHECKING:
    import jumpbfs._types

    from .._backends.interface import Backend


class Readable(Protocol):
    """A binary file, or any object with such a method."""

    def read(self, size: int, /) -> bytes | None: ...


class Writable(Protocol):
    """A binary file, or any object with such a method."""

    def write(self, data: bytes, /) -> object: ...


class JudgeFunctions:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def solve_stream(
        self,
        source: Readable,
        sink: Writable,
        *,
        format: str = "auto",
        rule: Rule | str | Iterable[Leap | Ride | Skid | Offset] | None = None,
    ) -> int:
        """Answer every case in a stream of judge input, as the `jumpbfs` command does.

        Time is linear in the input, and memory follows the largest case.

        Args:
            source: The input: a binary file, such as `sys.stdin.buffer` or `gzip.open(path)`, or
                any object whose `read(size)` gives bytes.
            sink: Where the answers go: a binary file, or any object with `write(data)`. If that
                returns a short count, the rest is written again. Each answer is written and flushed
                before the next wait for input.
            format: "checkers" or "knight". With "auto", the first case's layout decides.
            rule: Answer "checkers" input under this rule in place of `hop2`. It may be any 2-D rule
                without costs, and a 2 is still a piece.

        Returns:
            The number of cases answered.

        Raises: InputError: The text is bad. Every earlier case has been answered.

        >>> import io, jumpbfs
        >>> sink = io.BytesIO()
        >>> jumpbfs.solve_stream(io.BytesIO(b"1 4\\n3 2 2 0\\n"), sink)
        1
        >>> sink.getvalue()
        b'0 0 0 1\\n'
        """
        if not isinstance(format, str):
            raise TypeError(f"format must be a str, not {type(format).__name__}")
        if format not in FORMATS:
            raise JumpBFSError(f"format must be auto, checkers or knight, not {quote(format)}")
        moves = None if rule is None else as_rule(rule)
        check_rule(moves, format)
        return solve(self._backend, source, writer(sink), format, warn, rule=moves).done

    def read_boards(self, source: Readable) -> Iterator[jumpbfs._types.BoardArray]:
        """Read the boards of `checkers` input one at a time, without answering them.

        Args:
            source: The input: a binary file, or any object whose `read(size)` gives bytes. It is
                read as the boards are asked for.

        Returns:
            An iterator of uint8 arrays, which hold 0 (empty), 2 (a piece) and 3 (the mover).

        Raises: InputError: The text is bad. Every earlier board has been yielded.

        >>> import io, jumpbfs
        >>> list(jumpbfs.read_boards(io.BytesIO(b"1 4\\n3 2 2 0\\n")))
        [array([[3, 2, 2, 0]], dtype=uint8)]
        """
        import numpy as np

        return (
            np.frombuffer(case.cells, np.uint8).reshape(case.rows, case.cols)
            for case in Cases(Source(source), self._backend, "checkers", warn, scanners={})
            if isinstance(case, CheckersCase)
        )
