"""Where a command reads, writes and reports. Everything is binary and unbuffered."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from contextlib import contextmanager, suppress

from .._errors import InputError, JumpBFSError
from .._judge.stream import writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._backends.interface import Write

STDIN, STDOUT, STDERR = 0, 1, 2


def printable(name: str) -> str:
    return name if name.isprintable() and name else repr(name)


def say(message: str) -> None:
    """One line on stderr, in place of any progress bar there."""
    with suppress(OSError, AttributeError):
        sys.stderr.write("\r\033[K" * os.isatty(STDERR) + f"jumpbfs: {message}\n")
        sys.stderr.flush()


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else printable(path)


def status_of(path: str) -> os.stat_result | None:
    try:
        return os.fstat(STDIN) if path == "-" else os.stat(path)
    except OSError:
        return None


class _Naming:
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
        with _Naming(input_name(path)):
            yield
    except InputError as error:
        raise JumpBFSError(f"{input_name(path)}: {error}") from None


@contextmanager
def open_input(path: str) -> Iterator[io.FileIO]:
    with (
        naming_errors(path),
        io.FileIO(STDIN if path == "-" else path, closefd=path != "-") as stream,
    ):
        yield stream


def _is_open_as(path: str, descriptor: int) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.fstat(descriptor))
    except OSError:
        return False


def _is_stdout(path: str) -> bool:
    return path == "-" or _is_open_as(path, STDOUT)


def is_stream(path: str) -> bool:
    """Whether output to this path is written straight out, as to a device or pipe."""
    return _is_stdout(path) or (os.path.exists(path) and not os.path.isfile(path))


def is_terminal(path: str | None) -> bool:
    """Whether output to this path, or else to stdout, goes to the user's terminal."""
    if path is None or _is_stdout(path):
        return os.isatty(STDOUT)
    return path == "/dev/tty" or (_is_open_as(path, STDERR) and os.isatty(STDERR))


@contextmanager
def open_output(path: str | None = None, inputs: Sequence[str] = ()) -> Iterator[Write]:
    """Write to stdout or to a path. A regular file is replaced only if no error ends the block."""
    old = os.stat(path) if path and path != "-" and os.path.isfile(path) else None
    if old and any(given and os.path.samestat(old, given) for given in map(status_of, inputs)):
        raise JumpBFSError(f"{printable(str(path))}: the output file is also an input")
    if path is None or _is_stdout(path):
        with _writing(STDOUT, "<stdout>") as write:
            yield write
    elif is_stream(path):
        with io.FileIO(path, "w") as device, _writing(device.fileno(), path) as write:
            yield write
    else:
        with _replacement(path, old) as descriptor, _writing(descriptor, path) as write:
            yield write


@contextmanager
def _writing(descriptor: int, name: str) -> Iterator[Write]:
    naming = _Naming(name)
    with naming:
        stream = io.FileIO(descriptor, "w", closefd=False)
    write_all = writer(stream)

    def write(data: bytes | memoryview) -> None:
        with naming:
            write_all(data)

    with stream:
        yield write


@contextmanager
def _replacement(path: str, old: os.stat_result | None) -> Iterator[int]:
    target = os.path.realpath(path)
    if old and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)
    if not os.path.basename(path):
        raise OSError(errno.EINVAL, "not the name of a file", path)
    draft = os.path.join(os.path.dirname(target), f".jumpbfs-{os.urandom(6).hex()}.tmp")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with io.FileIO(draft, "x", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream.fileno()
        if old:
            with suppress(OSError, AttributeError):  # only root may give a file away
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, mode)
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.filename == draft:
            error.filename = path
        raise
