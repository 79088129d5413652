"""Replacing a file all at once: a draft is written beside it, and renamed when it is whole."""

import errno
import os
import signal
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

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
    umask = os.umask(0o077)  # It can be read only by setting it.
    os.umask(umask)
    try:
        descriptor, draft = tempfile.mkstemp(".tmp", ".jumpbfs-", os.path.dirname(target))
    except OSError as error:
        error.filename = path
        raise
    with _removed_afterwards(draft):
        with open(descriptor, "wb"):
            yield descriptor
        if old:
            with suppress(OSError, AttributeError):  # only root may give a file away
                os.chown(draft, old.st_uid, old.st_gid)
        os.chmod(draft, stat.S_IMODE(old.st_mode) if old else 0o666 & ~umask)
        os.replace(draft, target)
