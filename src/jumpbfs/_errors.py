"""The two errors, and the way bad text and warnings reach the user."""

import sys
import warnings

_LONGEST_QUOTE = 24
_LONGEST_NAME = 200


class JumpBFSError(ValueError):
    """A bad value: the message names it and the cause."""

    __module__ = "jumpbfs"  # so that pickles hold only public names
    names_options = False  # whether the remedy is an option of `parse_board`, which queries lack


class InputError(JumpBFSError):
    """Bad text. `line` and `case` are one-based, and None where there is none."""

    __module__ = "jumpbfs"

    def __init__(self, cause: str, line: int | None = None, case: int | None = None) -> None:
        super().__init__(cause)
        self.line = line
        self.case = case

    def __str__(self) -> str:
        places = (("line", self.line), ("case", self.case))
        place = ", ".join(f"{name} {number}" for name, number in places if number is not None)
        return f"{place}: {self.args[0]}" if place else str(self.args[0])


def advised(error: JumpBFSError, *options: str) -> JumpBFSError:
    """The error, with each of these options for reading a board added to its message."""
    for option in filter(None, options):
        error.args, error.names_options = (f"{error.args[0]}; {option}",), True
    return error


def quote(text: bytes | str) -> str:
    """Show text from outside, shortened and with nothing in it that a terminal would obey."""
    if isinstance(text, bytes):
        text = text[: 4 * _LONGEST_QUOTE + 4].decode(errors="surrogateescape")
    shown = repr(text[:_LONGEST_QUOTE]).replace("\\udc", "\\x")
    return shown + "..." * (len(text) > _LONGEST_QUOTE)


def printable(text: str, longest: int = _LONGEST_NAME) -> str:
    """Like `quote`, for a name that is shown without quotes. A long one loses its middle."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in _ends_of(text, longest))
    return _ends_of(shown, longest) or "''"


def _ends_of(text: str, longest: int) -> str:
    half = (longest - 3) // 2
    return text if len(text) <= longest else f"{text[:half]}...{text[-half:]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def board_prefix(index: object, in_batch: bool) -> str:
    return f"board {index}: " if in_batch else ""


def warn(message: str) -> None:
    """Issue a UserWarning that points at the nearest caller outside this package."""
    frame, depth = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "jumpbfs":
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, UserWarning, depth)
