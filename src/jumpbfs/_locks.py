"""Locks that a fork waits for. A child has only one thread, and could never take a held lock."""

from __future__ import annotations

import os
from _thread import RLock  # The judge path does without `threading` and `weakref`.
from _weakrefset import WeakSet

# Python holds a lock on a module while it imports it, so each import that is put off takes this.
no_fork = RLock()
_locks: WeakSet[RLock] = WeakSet()
_held: list[RLock] = []


def fork_safe_lock() -> RLock:
    """Whoever holds one must not take or make another."""
    with no_fork:
        _locks.add(lock := RLock())
    return lock


def _hold_all() -> None:
    no_fork.acquire()
    for lock in _locks:
        lock.acquire()
        _held.append(lock)


def _release_all() -> None:
    while _held:
        _held.pop().release()
    no_fork.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
