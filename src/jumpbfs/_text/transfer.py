"""Bytes out of and into any binary file: raw or buffered, blocking or not, or only like a file.

A non-blocking pipe that is empty or full for the moment is waited for, as a blocking one would be.
"""

from __future__ import annotations

import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._backends.judge_interface import Write

# The base classes of `io` have every method, and raise these from the ones a subclass leaves out.
LEFT_OUT = (NotImplementedError, io.UnsupportedOperation)


def _is_nonblocking(stream: Any) -> bool:
    try:
        return not os.get_blocking(stream.fileno())
    except (AttributeError, OSError, ValueError):  # there is no descriptor
        return False


def wait_for(stream: Any, *, to_write: bool = False) -> None:
    """Wait until a stream that was not ready can be read, or written."""
    from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector

    with DefaultSelector() as selector:
        try:
            selector.register(stream, EVENT_WRITE if to_write else EVENT_READ)
        except ValueError:
            cause = "the file is not ready, and has no descriptor to wait on"
            raise BlockingIOError(cause) from None
        selector.select()


def _read_now(stream: Any, size: int) -> Any:
    # read() on a buffered file would wait for all of `size`, and hold back a typed case's answer.
    try:
        chunk = stream.read1(size)
    except (AttributeError, *LEFT_OUT):
        return stream.read(size)
    # read1() gives no bytes both at the end and in a pause. Only read() tells the two apart.
    return stream.read(1) if not chunk and _is_nonblocking(stream) else chunk


def read_some(stream: Any, size: int) -> bytes:
    """Up to `size` bytes, as soon as there are any. Gives none only at the end."""
    while (chunk := _read_now(stream, size)) is None:
        wait_for(stream)
    if isinstance(chunk, str):
        raise TypeError("source must be a binary file, but it gave text")
    return bytes(chunk)


def writer(sink: Any) -> Write:
    """A function that writes all it is given, and passes it on at once."""
    if isinstance(sink, io.TextIOBase) or not hasattr(sink, "write"):
        raise TypeError(f"sink must be a binary file, not {type(sink).__name__}")

    def write_raw(data: bytes | memoryview) -> None:
        while (written := sink.write(data)) != len(data):
            if written is None:
                wait_for(sink, to_write=True)
            else:
                data = memoryview(data)[written:]

    def write_buffered(data: bytes | memoryview) -> None:
        rest = bytes(data)  # a copy, since the sink may keep what it gets
        while True:
            try:
                sink.write(rest)
                rest = b""
                if hasattr(sink, "flush"):
                    sink.flush()
                return
            except BlockingIOError as full:
                rest = rest[getattr(full, "characters_written", 0) :]
                wait_for(sink, to_write=True)

    return write_raw if isinstance(sink, io.RawIOBase) else write_buffered
