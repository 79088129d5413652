"""Sharing a batch among threads."""

import os
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from operator import or_
from threading import Thread
from typing import Any

from .._arguments import whole_number

_SHARES_PER_THREAD = 8  # so that a thread with easy boards takes on more


def thread_count(threads: Any) -> int:
    if threads is not None:
        return whole_number(threads, "threads", 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_out(search: Callable[[int, int], int], count: int, threads: int, stop: bytearray) -> int:
    """Call `search(first, last)` for shares of `count` maps, and join the contents that it returns.

    The calling thread works too, so the maps get done even if no other can be started. A
    `ThreadPoolExecutor` would not wait for a thread that Ctrl-C caught as it started, and cannot be
    imported once the main thread has ended.
    """
    if min(threads, count) == 1:
        return search(0, count)
    share_count = min(threads * _SHARES_PER_THREAD, count)
    shares = iter(list(pairwise(count * i // share_count for i in range(share_count + 1))))
    all_contents: list[int] = []
    errors: list[BaseException] = []

    def work() -> None:
        try:
            while not stop[0] and (share := next(shares, None)):
                all_contents.append(search(*share))
        except BaseException as error:  # Ctrl-C reaches only the main thread.
            errors.append(error)
            stop[0] = 1

    helpers: list[Thread] = []
    try:
        for _ in range(min(threads, count) - 1):
            helpers.append(Thread(target=work))  # Ctrl-C can come while it starts.
            try:
                helpers[-1].start()
            except RuntimeError:
                break
        work()
        _wait_for(helpers)
    finally:
        stop[0] = 1
        _wait_for(helpers)
    if errors:
        raise next((e for e in errors if not isinstance(e, Exception)), errors[0])
    return reduce(or_, all_contents)


def _wait_for(helpers: list[Thread]) -> None:
    for helper in filter(Thread.is_alive, helpers):
        helper.join()
