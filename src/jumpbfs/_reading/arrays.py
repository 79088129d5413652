"""The files that hold an array and not lines of text: .npy, JSON and pictures."""

import io
import json
import os
import warnings
from math import prod
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, printable
from .heading import check_size

PICTURES = (".png", ".pgm", ".bmp", ".gif", ".jpg", ".jpeg")
_PILLOW_FORMATS = ("PNG", "PPM", "BMP", "GIF", "JPEG")
_NPY_MAGIC = b"\x93NUMPY"
_CHUNK = 1 << 24
_LARGEST_JSON = 1 << 27  # as Python lists, it takes several times its size


def kind_of(stream: "io.BufferedReader[Any]", name: str) -> str:
    """The file's extension in lower case, or ".npy" if its first bytes show that it is one."""
    start = stream.peek(len(_NPY_MAGIC))[: len(_NPY_MAGIC)]
    # A pipe may have given only one byte so far. That is enough, since no text starts with it.
    if start and _NPY_MAGIC.startswith(start):
        return ".npy"
    return os.path.splitext(name)[1].lower()


def read_npy(stream: BinaryIO) -> NDArray[Any]:
    """Unlike numpy.load, this works on a pipe, and reserves memory only as the data arrives."""
    npy = np.lib.format
    try:
        is_first_version = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, is_fortran, dtype = read_header(stream)
    except OSError:
        raise
    except Exception:  # NumPy's parser of headers lets through errors of many kinds
        raise InputError("not a .npy file: its header cannot be read") from None
    if dtype.kind not in "biuf" or len(shape) not in (2, 3) or min(shape) < 1:
        found = f"{dtype.name} of shape {printable(str(shape))}"
        raise InputError(f"expected a 2-D or 3-D array of numbers, found {found}")
    check_size(prod(shape))
    size, data = prod(shape) * dtype.itemsize, bytearray()
    while len(data) < size:
        chunk = stream.read(min(size - len(data), _CHUNK))
        if not chunk:
            raise InputError(f"the .npy file ends after {len(data):,} of its {size:,} data bytes")
        data += chunk
    return np.frombuffer(data, dtype).reshape(shape, order="F" if is_fortran else "C")


def read_json(stream: BinaryIO) -> list[Any]:
    data = stream.read(_LARGEST_JSON + 1)
    if len(data) > _LARGEST_JSON:
        raise InputError("the JSON file is larger than the limit of 128 MiB; save it as .npy")
    try:
        lists = json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}, in column {error.colno}", error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not JSON that can be read: {error}") from None
    if not isinstance(lists, list):
        raise InputError(f"expected nested lists in the JSON file, found {type(lists).__name__}")
    return lists


def read_greys(stream: BinaryIO) -> NDArray[np.uint8]:
    """A picture as greys from 0 to 255, on a white ground."""
    try:
        from PIL import Image, UnidentifiedImageError
    except ImportError as error:
        raise ImportError(
            f"reading a picture needs Pillow ({error}); install it with `pip install pillow`, "
            "or with jumpbfs's `plot` extra"
        ) from error
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(stream, formats=_PILLOW_FORMATS)
        if picture.mode.startswith("I"):  # 16 bits, which Pillow would clip and not scale
            greys = np.asarray(picture)
            is_clear = greys == picture.info.get("transparency", -1)
            return np.where(is_clear, 255, greys >> 8).astype(np.uint8)
        ground = Image.new("RGBA", picture.size, "white")
        return np.asarray(Image.alpha_composite(ground, picture.convert("RGBA")).convert("L"))
    except MemoryError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"too many pixels: the limit is {Image.MAX_IMAGE_PIXELS:,}") from None
    except UnidentifiedImageError:
        raise InputError("not a PNG, PGM, BMP, GIF or JPEG picture, or a damaged one") from None
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        raise InputError(f"the picture is damaged: {printable(str(error))}") from None
