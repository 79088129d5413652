"""Clean cases respelled at random, damaged at random, and split at random."""

import numpy as np
import oracle
from fuzz_scanner import check_scanner
from hypothesis import given
from hypothesis import strategies as st
from judging import CLEAN_FORMS, case_text, deep_board, knight_text, outcome

from jumpbfs import fast, pure

read_sizes = st.lists(st.integers(1, 9) | st.integers(1, 5000), min_size=1, max_size=4)
STRAYS = [bytes([byte]) for byte in b'0123479 \t\r\n,;#"+-.e\0\x1a\xff\x10\x22\x70\xb0'] + [b""] * 5


@st.composite
def seeded_boards(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    # The first is wider than two columns, or its format could be ambiguous.
    shapes = [(2, 5), *rng.integers(1, (9, 45), (draw(st.integers(1, 4)), 2))]
    return rng, [deep_board(rng, *shape) for shape in shapes]


def respell(rng, boards):
    def pick(*choices):
        return choices[rng.integers(len(choices)) * (rng.random() < oddness)]

    def line(numbers):
        gap = pick(" ", "\t", "  ", ",", "; ", "\xa0", "\u3000", "，")
        spellings = (pick("{}", "+{}", "{}.0", '"{}"', "{:.18e}").format(n) for n in numbers)
        return pick("", " ", "\ufeff") + gap.join(spellings) + ending()

    def ending():
        return pick("", " ", ",,", " # 3 0") + pick("\n", "\r\n", "\r", "\n\n", "\n#\n")

    oddness = rng.choice([0.003, 0.05, 0.6])
    text = pick("", f"{len(boards)}\n")
    for board in boards:
        text += line(board.shape)
        for row in board.tolist():
            text += pick(line(row), "".join(map(str, row)) + ending())
    return (text + pick("", "0 0\n") + pick("", "\x1a")).encode(pick("utf-8", "utf-16"))


def damage(rng, text):
    text = bytearray(text)
    for _ in range(rng.integers(1, 4)):
        at = rng.integers(len(text) + 1)
        text[at : at + rng.choice([0, 1, 1, 1, 2, 30])] = STRAYS[rng.integers(len(STRAYS))]
    return bytes(text)


@given(seeded_boards(), read_sizes)
def test_respelled_cases_keep_their_answers(api, seeded, sizes):
    rng, boards = seeded
    expected = b"".join(map(oracle.checkers_answer, boards))
    assert outcome(api, respell(rng, boards), sizes) == (expected, None, [])


@given(seeded_boards(), read_sizes, st.booleans())
def test_damage_reads_the_same_on_both_back_ends_however_split(seeded, sizes, is_clean):
    rng, boards = seeded
    text = damage(rng, b"".join(map(case_text, boards)) if is_clean else respell(rng, boards))
    assert outcome(fast, text) == outcome(fast, text, sizes) == outcome(pure, text, sizes)


@given(seeded_boards(), st.sampled_from(CLEAN_FORMS))
def test_the_scanners_agree_with_the_reader_alone(seeded, form):
    rng, boards = seeded
    for text in (b"".join(map(case_text, boards[1:])), knight_text(rng, 6)):
        check_scanner(rng.bytes(1) + form(text) + b"oops")  # whose line number must be right
        for _ in range(3):
            check_scanner(rng.bytes(1) + damage(rng, form(text)))


def test_every_wrong_byte_in_every_column_is_refused(api):
    board = deep_board(np.random.default_rng(6), 2, 38)
    clean, answer = case_text(board), oracle.checkers_answer(board)
    for at in range(len(clean) - 2 * 38, len(clean) - 1):
        for flipped in range(8):
            text = bytearray(clean)
            text[at] ^= 1 << flipped
            if text[at] not in b"02" or clean[at] not in b"02":
                found, error, _ = outcome(api, clean + text)
                assert (found, error and error[:15]) == (answer, "line 6, case 2:"), text
