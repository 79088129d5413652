"""A fuzz target: the compiled scanner against the Python reader on its own.

`make fuzz` runs it under libFuzzer and the sanitizers. The property tests also call it.
"""

import sys
from array import array
from types import SimpleNamespace

from judging import CASE, Trickle

from jumpbfs import InputError, _native
from jumpbfs._backends import pure as _pure
from jumpbfs._judge import stream as _judge

READER_ALONE = SimpleNamespace(
    Checkers=_pure.Checkers, scan_rows=lambda _data, position, *_rest: (position, 0)
)


def _outcome(backend, text, read_size):
    answers = bytearray()
    try:
        _judge.solve(backend, Trickle(text, [read_size]), answers.extend, "checkers", print)
    except InputError as error:
        return answers, str(error)
    return answers, None


def _scanned_alone(text):
    """From memory with no byte to spare, unlike the reader's, so that an overrun shows."""
    answers, lines = bytearray(), array("B", text)[: text.rindex(b"\n") + 1]
    scanner = _native.Checkers(_judge._hop2_table(100, 100), answers.extend, False)
    scanner.answer_clean(lines, 0, len(lines), len(lines))
    scanner.flush()
    return answers


def check_scanner(data):
    """The first byte sizes the reads. The rest follows a case, as the scanner needs."""
    read_size, text = 1 + data[0] ** 2 // 8 if data else 1, CASE + data[1:]
    expected = _outcome(READER_ALONE, text, 1 << 20)
    for with_vectors in (False, True):
        _native.allow_vectors(with_vectors)
        assert _outcome(_native, text, read_size) == expected
        assert expected[0].startswith(_scanned_alone(text))


def _write_seeds(folder):
    from pathlib import Path

    import numpy as np
    from judging import case_text, deep_board

    rng = np.random.default_rng(0)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for i, cols in enumerate([*range(1, 40), 64, 65, 100, 200]):
        text = case_text(deep_board(rng, rng.integers(1, 1 + 1000 // cols // 3), cols)) * 2
        old, new = [(b"", b""), (b"\n", b" \r\n"), (b" ", b"\t"), (b" ", b"  ")][i % 4]
        Path(folder, f"seed-{i}").write_bytes(b"\xff" + text.replace(old, new))


if __name__ == "__main__":
    import atheris

    _write_seeds(sys.argv[1])
    atheris.Setup(sys.argv, check_scanner)
    atheris.Fuzz()
