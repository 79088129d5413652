"""Lines and the values on them: line ends, separators, comments and other spellings of ASCII.

A long line is handled in fragments. Where one ends depends on the text alone, never on how the
reads split it, and a bad value is left for whoever takes it. So answers and messages are the same
however the input arrives.
"""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager

from .._errors import InputError, quote
from .source import Source

LONGEST_TEXT = 1 << 20  # of a title, a comment or a value
EMPTY_FIELD = b","  # stands among the values where one is missing
_FRAGMENT_SIZE = 1 << 16
_BLANKS = b" \t,;\r\n"
_LOOK_AHEAD = 1 << 10
_CTRL_Z = b"\x1a"
_PLAIN = bytes.maketrans(b"\t;", b" ,")
LOOKALIKES = dict(zip("\xa0\u202f\u3000，；０１２３４５６７８９", "   ,,0123456789", strict=True))
_LOOKALIKES = [(wide.encode(), plain.encode()) for wide, plain in LOOKALIKES.items()]


def too_long(what: str, text: bytes | str, line: int | None = None) -> InputError:
    return InputError(f"{what} is longer than the limit of 1 MiB: {quote(text)}", line)


class Lines:
    """A cursor over the values in a text. `number` is the line that it is on."""

    def __init__(self, source: Source, *, comments: bool) -> None:
        self.source = source
        self.number = 0
        self.longest_value = LONGEST_TEXT
        self.saw_comment = False
        self._comments = comments
        self._values: list[bytes] = []  # of the fragment in hand
        self._taken = 0
        self._ended = True  # the fragment is its line's last
        self._carry = b""  # the start of a value that the fragment cut
        self._at_start = self._after_cr = self._at_input_end = False
        self._line_ends = b"\n\r"  # The kind that ended the last line comes first.
        self._commas = 0  # since the last value; the line's start counts as one

    def next_line(self) -> bool:
        """Go from a used-up line to the next that has a value. False at the input's end."""
        while self._begin_line():
            if self.has_more():
                return True
        return False

    def has_more(self) -> bool:
        """Whether this line has another value."""
        while self._taken == len(self._values):
            if self._ended:
                return False
            self._values, self._taken = self._split(self._fragment(_FRAGMENT_SIZE)), 0
        return True

    def take(self, most: int) -> list[bytes]:
        """Take some of this line's values: none only at its end."""
        if not self.has_more():
            return []
        values = self._values[self._taken : self._taken + most]
        self._taken += len(values)
        return values

    def take_up_to(self, most: int) -> list[bytes]:
        """Take this line's values: fewer than `most` only at its end."""
        values: list[bytes] = []
        while len(values) < most and self.has_more():
            values += self.take(most - len(values))
        return values

    def peek(self, most: int) -> list[bytes]:
        with self.lookahead():
            return self.take_up_to(most)

    def next_value(self) -> bytes | None:
        """Take a value from this line or a later one."""
        return self.take(1)[0] if self.has_more() or self.next_line() else None

    def next_text(self) -> bytes | None:
        """Take the next line as text, without its comment; of a long one, just over the limit."""
        if not self._begin_line():
            return None
        text = self._fragment(LONGEST_TEXT + 1) + self._carry
        return text if self._ended else text.ljust(LONGEST_TEXT + 1)

    def between_lines(self) -> bool:
        """Whether the source stands at a line's start, where a scanner may take over."""
        if not self._ended or self._taken < len(self._values):
            return False
        self._finish_line_end()
        return not self._after_cr

    def skip_scanned(self, position: int, lines: int) -> None:
        self.source.position = position
        self.number += lines
        self._after_cr = lines > 0 and self.source.data.startswith(b"\r", position - 1)

    @contextmanager
    def lookahead(self) -> Iterator[None]:
        """Whatever is read inside will be read again."""
        source, state = self.source, vars(self).copy()
        source.marks.append(source.position)
        try:
            yield
        finally:
            source.position = source.marks.pop()
            vars(self).update(state)

    def _finish_line_end(self) -> None:
        # A CR ends its line at once: to wait for an LF would hold back a typed case's answer.
        source = self.source
        if self._after_cr and source.position < source.end:
            source.position += source.data.startswith(b"\n", source.position)
            self._after_cr = False

    def _begin_line(self) -> bool:
        source = self.source
        self._finish_line_end()
        while source.position == source.end:
            if not source.fill():
                return False
            self._finish_line_end()
        if source.data[source.position] in _BLANKS:
            self._skip_blank_lines()
        self.number += 1
        self._values, self._taken, self._ended, self._commas = [], 0, False, 1
        self._at_start = True
        return True

    def _skip_blank_lines(self) -> None:
        """Skip a run of them at once, all but the last, which is left to be read as any line is."""
        source = self.source
        ahead = source.data[source.position : min(source.position + _LOOK_AHEAD, source.end)]
        blank = ahead[: len(ahead) - len(ahead.lstrip(_BLANKS))].splitlines(True)[:-1]
        self.skip_scanned(source.position + sum(map(len, blank)), len(blank))
        self._after_cr = False

    def _read(self, size: int) -> bytes:
        """Take the rest of the line, or `size` bytes of it."""
        source, searched = self.source, 0
        while True:
            data, start = source.data, source.position
            stop = min(source.end, start + size)
            # A search for a kind of line end that the file lacks would go through all the buffer.
            usual = data.find(self._line_ends[0], start + searched, stop)
            other = data.find(self._line_ends[1], start + searched, stop if usual < 0 else usual)
            line_end = usual if other < 0 else other
            self._line_ends = self._line_ends if other < 0 else self._line_ends[::-1]
            self._after_cr = line_end >= 0 and data.startswith(b"\r", line_end)
            if line_end >= 0:
                source.position, self._ended = line_end + 1, True
                return bytes(data[start:line_end])
            searched = stop - start
            if searched == size:
                source.position = stop
                return bytes(data[start:stop])
            if not source.fill():
                start, source.position = source.position, source.end
                self._ended = self._at_input_end = True
                return bytes(data[start : source.end])

    def _fragment(self, size: int) -> bytes:
        """The next whole values of the line, in ASCII with only spaces and commas between."""
        carry, self._carry = self._carry, b""
        if len(carry) > self.longest_value + 4:  # 4 allows for quotes or a cut character
            raise too_long("a value", carry, self.number)
        # Reading as much again as is carried keeps a huge packed row linear.
        text = (carry + self._read(max(size, len(carry)))).translate(_PLAIN)
        if self._at_start:
            # A file that had a byte order mark may have been saved again with a second one.
            text, self._at_start = text.removeprefix(BOM_UTF8).removeprefix(BOM_UTF8), False
        if self._at_input_end:
            text = text.removesuffix(_CTRL_Z)
        if not text.isascii():
            for wide, plain in _LOOKALIKES:
                text = text.replace(wide, plain)
        if self._comments and b"#" in text:
            padded = text + b" " if self._ended else text  # a # at the line's end is a comment too
            before, mark, comment = padded.partition(b"# ")
            if mark:
                self._skip_comment(mark + comment)
                return before
        if not self._ended:
            cut = max(text.rfind(b" "), text.rfind(b",")) + 1
            text, self._carry = text[:cut], text[cut:]
        return text

    def _skip_comment(self, start: bytes) -> None:
        self.saw_comment = True
        length = len(start) - 1 if self._ended else len(start)  # less the space of padding
        if length <= LONGEST_TEXT and not self._ended:
            length += len(self._read(LONGEST_TEXT + 1 - length))
        if length > LONGEST_TEXT:
            raise too_long("a comment", start, self.number)

    def _split(self, text: bytes) -> list[bytes]:
        if b"," not in text and b'""' not in text and self._commas < 2:
            values = list(filter(None, text.split(b" ")))
            self._commas = 0 if values else self._commas
            return values
        values = []
        for value in text.replace(b",", b" , ").split(b" "):
            if value == b",":
                self._commas += 1
            elif value == b'""':
                self._commas += 2
            elif value:
                values += (EMPTY_FIELD, value) if self._commas > 1 else (value,)
                self._commas = 0
        return values
