"""A binary stream as one reusable buffer of UTF-8, read only when a reader asks for more."""

from __future__ import annotations

import codecs
import io

from .._errors import InputError
from .transfer import LEFT_OUT, read_some

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FIRST_SIZE = 1 << 15  # the buffer doubles whenever a read fills it, so a short input stays cheap
_BUFFER_SIZE = 1 << 19  # large enough to make reads cheap, small enough to stay in cache
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Source:
    """`data[position:end]` is unread, and `data[position:lines_end]` is whole lines."""

    def __init__(self, stream: Any, before_waiting: Callable[[], None] = lambda: None) -> None:
        if isinstance(stream, io.TextIOBase) or not hasattr(stream, "read"):
            raise TypeError(f"source must be a binary file, not {type(stream).__name__}")
        self._stream = stream
        # A buffered file's readinto1() may wait for more, though it has bytes to give.
        self._can_read_in_place = isinstance(stream, io.RawIOBase)
        self._before_waiting = before_waiting
        self._decoder: codecs.IncrementalDecoder | None = None
        self._encoding_known = self._exhausted = False
        self.data = bytearray(_FIRST_SIZE)
        self.position = self.end = self.lines_end = 0
        self.marks: list[int] = []  # rising positions that a reader will return to

    def fill(self) -> bool:
        """Wait for more input, which may move the unread bytes. False at the input's end."""
        if self._exhausted:
            return False
        self._before_waiting()
        self._make_room()
        searched = self.end
        self._read()
        if not self._encoding_known:
            self._detect_encoding()
        for line_end in (b"\n", b"\r"):
            found = self.data.rfind(line_end, max(searched, self.lines_end), self.end)
            self.lines_end = found + 1 or self.lines_end
        return self.end > searched or not self._exhausted

    def _make_room(self) -> None:
        size, was_full = len(self.data), self.end == len(self.data)
        spent = self.marks[0] if self.marks else self.position
        if spent:
            self.data[: self.end - spent] = self.data[spent : self.end]
            for i in range(len(self.marks)):
                self.marks[i] -= spent
            self.position -= spent
            self.end -= spent
            self.lines_end = max(self.lines_end - spent, 0)
        step = min(size, _BUFFER_SIZE)
        if size - self.end < step // 4 or (was_full and size < _BUFFER_SIZE):
            self.data += bytes(step)

    def _read(self) -> None:
        count = self._read_in_place() if self._can_read_in_place and not self._decoder else None
        if count is None:
            chunk = read_some(self._stream, len(self.data) - self.end)
            count = len(chunk)
            self._append(chunk)
        self._exhausted = count == 0

    def _read_in_place(self) -> int | None:
        """Spares a copy. None if the stream is not ready, or has no way to do it."""
        try:
            with memoryview(self.data)[self.end :] as room:
                count: int | None = self._stream.readinto(room)
        except LEFT_OUT:
            self._can_read_in_place = False
            return None
        self.end += count or 0
        return count

    def _append(self, chunk: bytes) -> None:
        if self._decoder:
            chunk = self._decoder.decode(chunk, final=not chunk).encode()
        self.data[self.end : self.end + len(chunk)] = chunk
        self.end += len(chunk)

    def _detect_encoding(self) -> None:
        while 0 < self.end < 4 and self.data[0] in b"\xff\xfe" and not self._exhausted:
            self._read()
        self._encoding_known = True
        if self.data.startswith(codecs.BOM_UTF32_LE, 0, self.end):
            raise InputError("the input is UTF-32; save it as UTF-8 or UTF-16", 1)
        if self.data.startswith(_UTF16_MARKS, 0, self.end):
            # A broken character becomes U+FFFD, which is then refused in its place.
            self._decoder = codecs.getincrementaldecoder("utf-16")("replace")
            head, self.end = bytes(self.data[: self.end]), 0
            self._append(head)
            if self._exhausted:
                self._append(b"")
