"""The files that hold an array, and the kinds of text that are known but not read."""

import json
import re
from types import SimpleNamespace
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, printable

_LARGEST_JSON = 1 << 24  # Ctrl-C cannot stop its parser, which takes under a second for this much.
_TILED = "a Tiled map; export one layer as CSV, and name its tiles with a legend"
_OTHER_KINDS = {
    r"\s*<\?xml[^>]*>\s*(<!.*\s*)?<map\s|\s*<map\s": f"XML of {_TILED}",
    r"\s*<\?xml": "XML, which is not read",
    r'(?s)\s*\{\s*".*"(tiledversion|tilewidth|layers)"': f"JSON of {_TILED}",
    r'\s*\{\s*"': "a JSON object; expected nested lists",
    r"(?ms)(?=.*^image:).*^resolution:": "the YAML of a ROS map; load the picture that it names",
}


def read_npy(stream: BinaryIO) -> NDArray[Any]:
    try:
        # NumPy would seek in a real file, which a pipe does not allow.
        array: NDArray[Any] = np.lib.format.read_array(SimpleNamespace(read=stream.read))
    except OSError:
        raise
    except Exception as error:  # NumPy's parser of headers lets through errors of many kinds.
        raise InputError(f"not a .npy file that can be read: {printable(str(error))}") from None
    return array


def is_json(text: str) -> bool:
    """Whether it begins as nested lists do. A kind of text that is not read is refused by name."""
    for sign, kind in _OTHER_KINDS.items():
        if re.match(sign, text[:4096].lstrip("\ufeff")):
            raise InputError(f"this is {kind}")
    return bool(re.match(r'[\s\ufeff]*\[\s*(\[\s*[-\d"\[tf]|")', text))


def read_json(text: str) -> list[Any]:
    if len(text) > _LARGEST_JSON:
        raise InputError("the JSON is larger than the limit of 16 MiB; save it as .npy or CSV")
    try:
        lists = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}, in column {error.colno}", error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not JSON that can be read: {error}") from None
    if not isinstance(lists, list):
        raise InputError(f"expected nested lists in the JSON, found {type(lists).__name__}")
    return lists
