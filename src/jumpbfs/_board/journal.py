"""The record of a `Board`'s latest writes.

Whatever is derived from the cells or their costs remembers the `version` that it has seen, and
catches up by reading only the cells written since.

A write is noted before it is made, and the version rises before the note is added. So after Ctrl-C
a reader may read too much, but never too little.
"""

from __future__ import annotations

from array import array

NEVER = -1  # the version that has been seen by something new


class Journal:
    def __init__(self, area: int) -> None:
        self.version = 0
        # Reading a whole board again takes about as long as catching up on this many cells.
        self.longest = area // 64 + 64
        self._latest = array("i")  # indices in row order, one for each of the latest versions

    def note(self, written: array[int]) -> None:
        self.version += len(written)
        self._latest += written
        if len(self._latest) > 2 * self.longest:
            del self._latest[: -self.longest]

    def note_everything(self) -> None:
        del self._latest[:]
        self.version += 1

    def since(self, version: int) -> array[int] | None:
        """The indices written since then, or None if the whole board must be read."""
        first = len(self._latest) - (self.version - version)
        return self._latest[first:] if first >= 0 else None
