"""A command's input files, and its messages on stderr. Both are binary and unbuffered."""

from __future__ import annotations

import io
import os
import sys
from contextlib import contextmanager, suppress

from .._errors import InputError, JumpBFSError, printable
from .._text.transfer import wait_for, writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from _typeshed import WriteableBuffer


STDIN, STDOUT, STDERR = 0, 1, 2
_LONGEST_MESSAGE = 800


def say(message: str) -> None:
    """One line on stderr, in place of any progress bar there."""
    erase = "\r\033[K" if os.isatty(STDERR) else ""
    message = printable(message, _LONGEST_MESSAGE)  # argparse and others repeat the user's text
    with suppress(OSError, AttributeError):  # stderr may be full, or closed
        line = f"{erase}jumpbfs: {message}\n".encode(sys.stderr.encoding, "backslashreplace")
        # The buffer is bypassed, since a line left stuck in it would change Python's exit status.
        writer(getattr(sys.stderr.buffer, "raw", sys.stderr.buffer))(line)


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else printable(path)


def is_typed(paths: Sequence[str]) -> bool:
    """Whether one of these inputs comes from the keyboard."""
    return "-" in paths and os.isatty(STDIN)


def status_of(path: str) -> os.stat_result | None:
    try:
        return os.fstat(STDIN) if path == "-" else os.stat(path)
    except OSError:
        return None


class NameOnError:
    """Gives a file's name to an OSError that has none."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, OSError):
            error.strerror = error.strerror or str(error)
            error.filename = error.filename or self._name


@contextmanager
def naming_errors(path: str) -> Iterator[None]:
    """An error in the file's text or in reading it is given the file's name."""
    try:
        with NameOnError(input_name(path)):
            yield
    except InputError as error:
        raise JumpBFSError(f"{input_name(path)}: {error}") from None


class _Input(io.FileIO):
    """Every read waits for bytes, so no reader takes a pause in a non-blocking pipe for its end."""

    def readinto(self, buffer: WriteableBuffer) -> int:
        count: int | None
        while (count := super().readinto(buffer)) is None:
            wait_for(self)
        return count

    # FileIO's own two would bypass readinto().
    read = io.RawIOBase.read  # type: ignore[assignment]
    readall = io.RawIOBase.readall


@contextmanager
def open_input(path: str) -> Iterator[io.FileIO]:
    with (
        naming_errors(path),
        _Input(STDIN if path == "-" else path, closefd=path != "-") as stream,
    ):
        yield stream


@contextmanager
def open_buffered(path: str) -> Iterator[io.BufferedReader[Any]]:
    """For the readers that peek at a file's first bytes."""
    with open_input(path) as stream, io.BufferedReader(stream) as buffered:
        yield buffered
