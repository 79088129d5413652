"""Replacing a file all at once: a draft is written beside it, and renamed when it is whole."""

import errno
import io
import os
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

_ENDING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]


@contextmanager
def _removed_afterwards(draft: str) -> Iterator[None]:
    """Leave no draft behind, even when a signal ends the process with no exception."""

    def remove() -> None:
        with suppress(OSError):
            os.unlink(draft)

    def remove_and_end(number: int, _frame: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        raise SystemExit(128 + number)  # a container's first process outlives its own signals

    # A signal that is ignored, as nohup ignores SIGHUP, stays ignored.
    caught = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, remove_and_end)
    try:
        yield
    finally:
        remove()
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def replacement(path: str, old: os.stat_result | None) -> Iterator[int]:
    """Gives a descriptor to write to. If no error ends the block, its file becomes `path`."""
    target = os.path.realpath(path)
    if old and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)
    if not os.path.basename(path):
        raise OSError(errno.EINVAL, "not the name of a file", path)
    draft = os.path.join(os.path.dirname(target), f".jumpbfs-{os.urandom(6).hex()}.tmp")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    with _removed_afterwards(draft):
        try:
            with io.FileIO(draft, "x", opener=partial(os.open, mode=mode)) as stream:
                yield stream.fileno()
            if old:
                with suppress(OSError, AttributeError):  # only root may give a file away
                    os.chown(draft, old.st_uid, old.st_gid)
                os.chmod(draft, mode)
            os.replace(draft, target)
        except OSError as error:
            if error.filename == draft:
                error.filename = path
            raise
