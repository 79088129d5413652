"""The compiled queue, against a count: it is first in, first out through wraps and growth."""

from hypothesis import given
from hypothesis import strategies as st

from jumpbfs._native import trace_ring

FIRST_CAPACITY = trace_ring([1])[1]


def test_it_wraps_without_growing():
    popped, capacity = trace_ring([50, -50] * 100)
    assert popped == list(range(5000))
    assert capacity == FIRST_CAPACITY < 5000


def test_it_grows_with_the_frontier():
    popped, capacity = trace_ring([100] * 50 + [-5000])
    assert popped == list(range(5000))
    assert 5000 < capacity <= 2 * 5000


def test_it_grows_while_wrapped_at_every_slot():
    for head in range(1, FIRST_CAPACITY + 1):
        held = FIRST_CAPACITY - 5
        popped, capacity = trace_ring([1, -1] * head + [held, 10, -1000])
        assert popped == list(range(head + held + 10))
        assert capacity == 2 * FIRST_CAPACITY


@given(st.lists(st.integers(-300, 300) | st.integers(-8192, 8192), max_size=30))
def test_any_order_of_pushes_and_pops(script):
    pushed = sum(count for count in script if count > 0)
    assert trace_ring([*script, -pushed])[0] == list(range(pushed))
