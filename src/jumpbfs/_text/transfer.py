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

    is_raw = isinstance(sink, io.RawIOBase)

    def write(data: bytes | memoryview) -> None:
        rest, most = memoryview(data), len(data)
        while rest:
            # Any other sink gets a copy, since it may keep what it gets.
            taken = _offer(sink, rest if is_raw else bytes(rest[:most]), is_raw)
            # Copying all the rest for a sink that takes a little at a time would be quadratic.
            rest, most = rest[taken:], max(2 * taken, io.DEFAULT_BUFFER_SIZE)
        while not is_raw and hasattr(sink, "flush"):
            try:
                sink.flush()
                return
            except BlockingIOError:
                wait_for(sink, to_write=True)

    return write


def _offer(sink: Any, data: bytes | memoryview, is_raw: bool) -> int:
    """Write once, and return how many bytes were taken. If the sink is full, wait for room."""
    try:
        taken = sink.write(data)
    except BlockingIOError as full:
        wait_for(sink, to_write=True)
        return getattr(full, "characters_written", 0)
    if taken is None and is_raw:
        wait_for(sink, to_write=True)
        return 0
    if isinstance(taken, bool) or not hasattr(taken, "__index__"):  # It keeps no count.
        return len(data)
    if taken < 1:
        raise OSError(f"the sink took none of the {len(data):,} bytes that were written to it")
    return int(taken)
