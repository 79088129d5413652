"""Where a command's answers go: stdout, a device or pipe, or a file that is replaced whole."""

from __future__ import annotations

import errno
import io
import os
from contextlib import contextmanager

from .._errors import JumpBFSError, printable
from .._text.transfer import writer
from .streams import ON_WINDOWS, STDERR, STDOUT, is_a_terminal, naming_os_errors, status_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._backends.judge_interface import Write

_MOST_LINKS = 40  # in a chain, as the system allows


def _is_open_as(path: str, descriptor: int) -> bool:
    try:
        named = os.stat(path)
        # Windows gives no number to a device or a pipe, so all of those would be the same.
        return named.st_ino != 0 and os.path.samestat(named, os.fstat(descriptor))
    except OSError:
        return False


def _descriptor_link(path: str) -> str | None:
    """Where a path such as /dev/stderr leads to an open descriptor, its name in an `fd` folder."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        folder = os.path.realpath(folder)
        if name.isdecimal() and folder.startswith(("/dev/", "/proc/")) and folder.endswith("/fd"):
            return os.path.join(folder, name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _own_descriptor(path: str | None) -> int | None:
    """The descriptor of this process that output to `path` is meant for, if there is one."""
    if path is None or path == "-":
        return STDOUT
    link = _descriptor_link(path)
    if link and link.startswith(("/dev/", os.path.realpath("/proc/self") + "/")):
        return int(os.path.basename(link))
    return STDOUT if _is_open_as(path, STDOUT) else None


def is_stream(path: str) -> bool:
    """Whether output to this path is written straight out, as to a device or pipe."""
    if _own_descriptor(path) is not None or _descriptor_link(path):
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def is_terminal(path: str | None) -> bool:
    """Whether output to this path, or else to stdout, goes to the user's terminal."""
    if (descriptor := _own_descriptor(path)) is not None:
        return is_a_terminal(descriptor)
    return path == "/dev/tty" or (_is_open_as(str(path), STDERR) and is_a_terminal(STDERR))


def check_not_an_input(path: str | None, inputs: Sequence[str]) -> None:
    if path is not None and path != "-" and os.path.isfile(path):
        old = os.stat(path)
        if any(given and os.path.samestat(old, given) for given in map(status_of, inputs)):
            raise JumpBFSError(f"{printable(path)}: the output file is also an input")


@contextmanager
def open_output(path: str | None = None, inputs: Sequence[str] = ()) -> Iterator[Write]:
    """Write to stdout or to a path. A regular file is replaced only if no error ends the block."""
    path = "-" if path is None else path
    old = os.stat(path) if path != "-" and os.path.isfile(path) else None
    check_not_an_input(path, inputs)
    if (descriptor := _own_descriptor(path)) is not None:
        with _writing(descriptor, "<stdout>" if descriptor == STDOUT else path) as write:
            yield write
    elif is_stream(path):
        # A regular file here is one that another process has open, such as its log.
        with io.FileIO(path, "a" if old else "w") as file, _writing(file.fileno(), path) as write:
            yield write
    else:
        from .drafts import replacement

        with replacement(path, old) as descriptor, _writing(descriptor, path) as write:
            yield write


def print_text(text: str) -> None:
    """Unlike print(), this reports a full disk or a closed pipe at once."""
    with open_output() as write:
        write(text.encode())


def print_lines(lines: Sequence[str]) -> None:
    print_text("".join(f"{line}\n" for line in lines))


def _write_to_console(data: bytes | memoryview) -> None:
    """A Windows console would read bytes in a code page of its own, so it is given text."""
    print(str(data, "utf-8", "replace"), end="", flush=True)


@contextmanager
def _writing(descriptor: int, name: str) -> Iterator[Write]:
    if ON_WINDOWS and descriptor == STDOUT and is_a_terminal(STDOUT):
        yield _write_to_console
        return
    with naming_os_errors(name):
        stream = io.FileIO(descriptor, "w", closefd=False)
    write_all = writer(stream)

    def write(data: bytes | memoryview) -> None:
        with naming_os_errors(name):
            try:
                write_all(data)
            except OSError as error:
                if ON_WINDOWS and error.errno == errno.EINVAL:  # Its pipes break with this.
                    raise BrokenPipeError from None
                raise

    with stream:
        yield write
