"""Board files: which kind a file is, and the one kind that is not text."""

import io
import os
from typing import Any, BinaryIO

import numpy as np

from .._errors import InputError, JumpBFSError
from .._types import BoardArray
from .forms import read_text_board
from .grids import check_size
from .values import as_bytes, check_values

_NPY_MAGIC = b"\x93NUMPY"
_CHUNK = 1 << 24


def load_board(path: str | os.PathLike[str]) -> BoardArray:
    """Read a grid of characters or numbers, a `.npy` file or a Moving AI `.map`, as uint8.

    A ragged or unknown file raises InputError with its line and the cause. Nothing is unpickled.
    A board has at most 2^30 cells. Time and memory are linear in the file.
    """
    name = os.fsdecode(path)
    with open(name, "rb") as stream:
        return read_board(stream, name)


load_board.__module__ = "jumpbfs"


def read_board(stream: "io.BufferedReader[Any]", name: str) -> BoardArray:
    extension = os.path.splitext(name)[1].lower()
    # No text starts with this byte, so one is enough where a pipe has given no more yet.
    if extension == ".npy" or _NPY_MAGIC.startswith(stream.peek(6)[:6] or b"none"):
        return _read_npy(stream)
    return read_text_board(stream, moving_ai=extension == ".map")


def _read_npy(stream: BinaryIO) -> BoardArray:
    """Unlike numpy.load, this reserves nothing on a header's word, and works on a pipe."""
    npy = np.lib.format
    try:
        is_first_version = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, is_fortran, dtype = read_header(stream)
    except OSError:
        raise
    except Exception:  # NumPy's parser of headers lets through errors of many kinds
        raise InputError("not a .npy file: its header cannot be read") from None
    if dtype.kind not in "biuf" or len(shape) != 2 or min(shape) < 1:
        raise InputError(f"expected a 2-D array of numbers, found {dtype.name} of shape {shape}")
    check_size(shape[0] * shape[1])
    size, data = shape[0] * shape[1] * dtype.itemsize, bytearray()
    while len(data) < size:
        chunk = stream.read(min(size - len(data), _CHUNK))
        if not chunk:
            raise InputError(f"the .npy file ends after {len(data):,} of its {size:,} data bytes")
        data += chunk
    array = np.frombuffer(data, dtype).reshape(shape, order="F" if is_fortran else "C")
    try:
        check_values(array)
    except JumpBFSError as error:
        raise InputError(str(error)) from None
    return as_bytes(array)
