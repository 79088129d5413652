"""A file's bytes as text, and text as lines."""

import codecs
import re
from collections.abc import Callable
from typing import BinaryIO

from .._errors import InputError

_PART = 1 << 22  # bytes
_CHECKED = 1 << 18  # characters
_LARGEST_TEXT = 1 << 32


def read_text(stream: BinaryIO, check_start: Callable[[str], object]) -> str:
    """A long file's start is shown to `check_start` first, so that endless junk is refused."""
    data: bytes | bytearray = stream.read(_PART)
    if len(data) == _PART:
        start = _decoded(data)
        if not start.strip("\r\n,;") or not start.strip(" \t"):
            raise InputError("the first 4 MiB are blank, which is beyond the limit")
        start = start[:_CHECKED]
        cut = re.search(r"[\s,;][^\s,;]*\Z", start[-64:])  # The last value may be only half there.
        check_start(start[: -len(cut[0])] if cut else start)
        data = bytearray(data)
        while part := stream.read(_PART):
            data += part
            if len(data) > _LARGEST_TEXT:
                raise InputError("the text is larger than the limit of 4 GiB")
    return _decoded(data)


def _decoded(data: bytes | bytearray) -> str:
    if data.startswith(codecs.BOM_UTF32_LE):
        raise InputError("the input is UTF-32; save it as UTF-8 or UTF-16", 1)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data.decode("utf-8", "surrogateescape")  # A title may be in any encoding.


def as_lines(text: str) -> list[str]:
    """`str.splitlines` would also break at characters that a legend may name."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.removesuffix("\x1a").split("\n")  # Ctrl-Z ends a DOS file.
    if len(lines) > 1 and not lines[-1]:  # Removing the last newline first would copy the text.
        lines.pop()
    return [line.lstrip("\ufeff") for line in lines] if "\ufeff" in text else lines
