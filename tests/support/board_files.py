"""Helpers for the tests of reading boards."""

import io
import warnings

from jumpbfs._reading.files import read_board


def drawn(rows):
    """Cells from rows in the usual alphabet, with a space between rows."""
    return [[".#oSG".index(cell) for cell in row] for row in rows.split()]


def as_stream(data):
    return io.BufferedReader(io.BytesIO(data.encode() if isinstance(data, str) else data))


def with_warnings(function, *arguments, **keywords):
    with warnings.catch_warnings(record=True, action="always") as said:
        result = function(*arguments, **keywords)
    return result.tolist(), [str(warning.message) for warning in said]


def read(data, name="-", **keywords):
    """Returns the cells and the warnings."""
    return with_warnings(read_board, as_stream(data), name, **keywords)
