"""A feature that no quick kernel claims goes to a general one, which answers every query."""

import re
from pathlib import Path

import numpy as np
import pytest
from cases import ODD_RULES_ALLOWED, QUERIES, Case
from drawing import scattered

from jumpbfs import Board, Rule, fast, pure
from jumpbfs._backends import features
from jumpbfs._backends.graph import Graph
from jumpbfs._backends.pure import searcher
from jumpbfs._backends.query import Query

NEW_FEATURE = 1 << 25


@pytest.fixture(params=[Graph, Query])
def new_feature(request, monkeypatch):
    """Every graph, or every query, has a feature that no kernel has heard of."""
    build = request.param.__init__

    def build_with_it(value, *arguments, **options):
        build(value, *arguments, **options)
        value.features |= NEW_FEATURE

    monkeypatch.setattr(request.param, "__init__", build_with_it)
    return request.param


def case_for(rule, **carried):
    cells = scattered(np.random.default_rng(2), (18, 20), 0.15, 0.1)
    cells[3, 3] = cells[15, 17] = cells[17, 15] = 0
    return Case(cells, Rule.parse(rule), [(3, 3)], [(17, 15), (15, 17)], None, carried)


@ODD_RULES_ALLOWED
@pytest.mark.parametrize("rule", ["step", "king", "knight", "octile", "hop2", "queen", "ice@2"])
@pytest.mark.parametrize("carried", [{}, {"costs": np.arange(360).reshape(18, 20) % 4 + 1}])
def test_the_general_search_answers(new_feature, rule, carried, last_run, monkeypatch):
    for quick in ("levels_by_steps", "levels_by_neighbours"):
        monkeypatch.delattr(searcher, quick)
    case = case_for(rule, **carried)
    board = Board(case.cells, **carried)
    monkeypatch.setattr(board, "_usual_pool", lambda *_: None)  # The short way makes no Query.
    for query in QUERIES:
        getattr(case, f"check_{query}")(pure, board)
        getattr(case, f"check_{query}")(fast, board)
        assert last_run()[0] == "dijkstra"
    case.check_components(fast, board)
    assert (last_run()[0] == "components by visitor") or new_feature is Query


def test_the_short_way_takes_no_option_that_it_does_not_know():
    with pytest.raises(TypeError, match="new_option"):
        fast.min_moves(Board((3, 3)), "step", (0, 0), (2, 2), new_option=None)


def test_both_back_ends_number_the_features_alike():
    """Cython needs its own constants, and Python passes it the bits as one int."""
    source = Path(__file__).parents[2] / "jumpbfs_ext/graph/features.pxd"
    if not source.exists():
        pytest.skip("the tests of a wheel run without the source")
    compiled, own = (
        dict(re.findall(r"(?m)^ *(\w+) = (\(?1 << [^#\n]*\d)", path.read_text("utf-8")))
        for path in (source, Path(features.__file__))
    )
    assert {"PROBES", "KEEP_SLIDES_IN_ORDER", "BOTTLENECK"} <= own.keys()
    assert own.items() <= compiled.items()
    assert len(set(compiled.values())) == len(compiled)
