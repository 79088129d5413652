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
ON_WINDOWS = os.name == "nt"
_LONGEST_MESSAGE = 800


def is_a_terminal(descriptor: int) -> bool:
    if not os.isatty(descriptor):
        return False
    if not ON_WINDOWS:
        return True
    # There NUL is a tty too, but only a console gets a class of its own.
    with open(descriptor, "rb" if descriptor == STDIN else "wb", 0, closefd=False) as stream:
        return type(stream) is not io.FileIO


def allow_escape_codes() -> None:
    """Call this before any is written to a terminal."""
    if ON_WINDOWS:
        import colorama

        colorama.just_fix_windows_console()


def say(message: str) -> None:
    """One line on stderr, in place of any progress bar there."""
    line = f"jumpbfs: {printable(message, _LONGEST_MESSAGE)}\n"  # Others repeat the user's text.
    with suppress(OSError, AttributeError):  # stderr may be full, or closed
        if is_a_terminal(STDERR) and sys.stderr:
            allow_escape_codes()
            print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)
            return
        # The buffer is bypassed, since a line left stuck in it would change Python's exit status.
        raw = getattr(sys.stderr.buffer, "raw", sys.stderr.buffer)
        writer(raw)(line.encode(sys.stderr.encoding, "backslashreplace"))


def expand_wildcards(path: str) -> list[str]:
    """On Windows no shell does it for us. No name has `*` or `?` there, but `[` is common."""
    if not ON_WINDOWS or not {"*", "?"} & set(path.removeprefix("\\\\?\\")):
        return [path]
    from glob import glob

    if matches := sorted(glob(path.replace("[", "[[]"))):
        return matches
    raise JumpBFSError(f"{printable(path)}: no file matches")


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else printable(path)


def is_typed(paths: Sequence[str]) -> bool:
    """Whether one of these inputs comes from the keyboard."""
    return "-" in paths and is_a_terminal(STDIN)


def status_of(path: str) -> os.stat_result | None:
    try:
        return os.fstat(STDIN) if path == "-" else os.stat(path)
    except OSError:
        return None


@contextmanager
def naming_os_errors(name: str) -> Iterator[None]:
    """Gives a file's name to an OSError that has none."""
    try:
        yield
    except OSError as error:
        error.strerror = error.strerror or str(error)
        error.filename = error.filename or name
        raise


@contextmanager
def naming_errors(path: str) -> Iterator[None]:
    """An error in the file's text or in reading it is given the file's name."""
    try:
        with naming_os_errors(input_name(path)):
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
