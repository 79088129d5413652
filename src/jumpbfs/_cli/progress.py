"""A progress bar that costs a short run nothing: tqdm is imported only after a second."""

from __future__ import annotations

import _thread  # unlike threading, it is loaded already
import sys
import time
from contextlib import suppress

from .output import is_terminal
from .streams import STDERR, is_a_terminal

_DELAY = 1.0
_REFRESH = 0.1
_QUICK_SWITCH = 1e-4


class Progress:
    """Add to `done` inside a `with` block. With no unit, the bar shows only the time."""

    def __init__(
        self, output: str | None, total: int | None = None, unit: str = "", *, wanted: bool = True
    ) -> None:
        self.done = 0
        self._total = total
        self._unit = unit
        self.is_shown = wanted and is_a_terminal(STDERR) and not is_terminal(output)
        self._working = _thread.allocate_lock()
        self._drawing = _thread.allocate_lock()

    def __enter__(self) -> Progress:
        self._working.acquire()
        if self.is_shown:
            with suppress(RuntimeError):  # no thread can be started, so there is no bar
                _thread.start_new_thread(self._watch, (time.time(),))
        return self

    def __exit__(self, *_error: object) -> None:
        self._working.release()
        with self._drawing:  # the bar is gone before anything else is said
            pass

    def _watch(self, began: float) -> None:
        if self._working.acquire(timeout=_DELAY):
            return
        with self._drawing, suppress(Exception):  # a bar that fails is no reason to alarm anyone
            if self._working.locked():
                self._draw(began)

    def _draw(self, began: float) -> None:
        # An import hands the GIL back at each of its hundreds of file operations. Against a busy
        # main thread, the usual 5 ms wait for each would hold the bar back by seconds.
        sys.setswitchinterval(_QUICK_SWITCH)
        from tqdm import tqdm

        tqdm.monitor_interval = 0  # or it would start a thread of its own
        tqdm.set_lock(_thread.RLock())  # Its usual lock starts a helper process on Python 3.14.
        layout = None if self._unit else "working: {elapsed}"
        with tqdm(
            total=self._total, unit=self._unit, unit_scale=True, leave=False, bar_format=layout
        ) as bar:
            bar.start_t = began
            while True:
                bar.n = self.done
                bar.refresh()
                if self._working.acquire(timeout=_REFRESH):
                    return
