"""A fuzz target: the back ends' scanners against the Python reader on its own.

`make fuzz` runs it under libFuzzer and the sanitizers. The property tests also call it.
"""

import sys
from array import array

from judging import CASE, Trickle

from jumpbfs import InputError, Rule, _native
from jumpbfs._backends import pure as _pure
from jumpbfs._judge import stream as _judge

FIRST_CASES = {"checkers": CASE, "knight": b"9 9\n1 1\n"}


class _ReaderAlone:
    """The pure back end, with a scanner that takes nothing."""

    def __getattr__(self, name):
        return getattr(_pure, name)

    def scan_rows(self, _data, position, *_rest):
        return position, 0


READER_ALONE = _ReaderAlone()


def _outcome(backend, text, format, read_size):
    answers = bytearray()
    try:
        _judge.solve(backend, Trickle(text, [read_size]), answers.extend, format, print)
    except InputError as error:
        return answers, str(error)
    return answers, None


def _scanned_alone(text, format):
    """From memory with no byte to spare, unlike the reader's, so that an overrun shows."""
    answers, lines = bytearray(), array("B", text)[: max(map(text.rfind, b"\r\n")) + 1]
    if format == "knight":
        _native.answer_knights(answers, False, lines, 0, len(lines), len(lines))
    else:
        scanner = _native.Checkers(
            _judge.graph_of(Rule.parse("hop2"), 100, 100), answers.extend, False
        )
        scanner.answer_clean(lines, 0, len(lines), len(lines))
        scanner.flush()
    return answers


def check_scanner(data):
    """The first byte sizes the reads. The rest follows a case, as a scanner needs."""
    read_size = 1 + data[0] ** 2 // 8 if data else 1
    for format, first_case in FIRST_CASES.items():
        text = first_case + data[1:]
        expected = _outcome(READER_ALONE, text, format, 1 << 20)
        assert _outcome(_pure, text, format, read_size) == expected
        for with_vectors in (False, True):
            _native.allow_vectors(with_vectors)
            assert _outcome(_native, text, format, read_size) == expected
            assert expected[0].startswith(_scanned_alone(text, format))


def _write_seeds(folder):
    from pathlib import Path

    import numpy as np
    from judging import CLEAN_FORMS, case_text, deep_board, knight_text

    rng = np.random.default_rng(0)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for i, cols in enumerate([*range(1, 40), 64, 65, 100, 200]):
        text = case_text(deep_board(rng, rng.integers(1, 1 + 1000 // cols // 3), cols)) * 2
        form = CLEAN_FORMS[i % len(CLEAN_FORMS)]
        Path(folder, f"checkers-{i}").write_bytes(b"\xff" + form(text))
        Path(folder, f"knight-{i}").write_bytes(b"\xff" + form(knight_text(rng, 5)))


if __name__ == "__main__":
    import atheris

    _write_seeds(sys.argv[1])
    atheris.Setup(sys.argv, check_scanner)
    atheris.Fuzz()
