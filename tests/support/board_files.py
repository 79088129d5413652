"""Helpers for the tests of reading boards."""

import io
import warnings

import numpy as np
from PIL import Image

from jumpbfs._reading.files import read_board
from jumpbfs._reading.legend import Legend
from jumpbfs._reading.translator import Translator


def drawn(rows):
    """Cells from rows in the usual alphabet, with a space between rows."""
    return [[".#oSG".index(cell) for cell in row] for row in rows.split()]


def as_stream(data):
    return io.BufferedReader(io.BytesIO(data.encode() if isinstance(data, str) else data))


def with_warnings(function, *arguments, **keywords):
    with warnings.catch_warnings(record=True, action="always") as said:
        result = function(*arguments, **keywords)
    return result.tolist(), [str(warning.message) for warning in said]


def read_stream(stream, name="-", skip_lines=None, **legend):
    return read_board(stream, name, Translator(Legend(**legend)), skip_lines)


def read(data, name="-", **keywords):
    """Returns the cells and the warnings."""
    return with_warnings(read_stream, as_stream(data), name, **keywords)


def saved(array, kind):
    data = io.BytesIO()
    if kind == "npy":
        np.save(data, array)
    else:
        Image.fromarray(array).save(data, kind)
    return data.getvalue()
