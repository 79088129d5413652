"""Locks that a fork waits for. A child has only one thread, and could never take a held lock."""

from __future__ import annotations

import os
from threading import RLock
from weakref import WeakSet

_locks: WeakSet[RLock] = WeakSet()
_guard = RLock()  # of `_locks`
_held: list[RLock] = []


def fork_safe_lock() -> RLock:
    """Whoever holds one must not take or make another."""
    with _guard:
        _locks.add(lock := RLock())
    return lock


def _hold_all() -> None:
    _guard.acquire()
    for lock in _locks:
        lock.acquire()
        _held.append(lock)


def _release_all() -> None:
    while _held:
        _held.pop().release()
    _guard.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
