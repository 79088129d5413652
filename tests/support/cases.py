"""One question about one board, and the check of every query's answer against the oracle."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
import oracle
import pytest

from jumpbfs import Board, JumpBFSError, Rule

ODD_RULES_ALLOWED = pytest.mark.filterwarnings(
    "ignore:the rule hops over pieces", "ignore:no move of the rule leaves its layer"
)


@dataclass
class Case:
    cells: np.ndarray
    rule: Rule
    starts: list
    goals: list
    limit: int | None = None
    carried: dict = field(default_factory=dict)  # the keywords of Board
    start_costs: list | None = None
    open_ends: bool = False
    opened: tuple = ()  # the goals, if they count as empty
    units: dict = field(default_factory=dict)  # blocked and stops

    def boards(self):
        """The board in each form that can say all of it."""
        yield Board(self.cells, **self.carried)
        if not self.carried:
            yield self.cells
            if not self.cells.any():
                yield self.cells.shape

    def check(self, api, board):
        for query in QUERIES:
            getattr(self, f"check_{query}")(api, board)

    @cached_property
    def own_costs(self):
        return [move.cost for move in self.rule] + [ln[2] for ln in self.carried.get("links", ())]

    @cached_property
    def has_costs(self):
        is_carried = "costs" in self.carried or "move_costs" in self.carried
        is_given = is_carried or self.start_costs is not None
        return is_given or any(cost != 1 for cost in self.own_costs)

    @cached_property
    def dtype(self):
        costs = self.carried.get("costs", 1), *self.own_costs, *(self.start_costs or ())
        costs += (*self.carried.get("move_costs", {}).values(),)
        is_float = np.result_type(*costs).kind == "f" or self.carried.get("pay") == "mean"
        return np.float64 if is_float else np.int32

    @cached_property
    def bound(self):
        return {"max_cost" if self.has_costs else "max_moves": self.limit, **self.ends}

    @cached_property
    def ends(self):
        spent = {} if self.start_costs is None else {"start_costs": self.start_costs}
        return {"open_ends": self.open_ends, **spent, **self.units}

    @cached_property
    def spent(self):
        """The least cost of each start."""
        costs = self.start_costs or [0] * len(self.starts)
        return dict(sorted(zip(self.starts, costs, strict=True), reverse=True))

    @cached_property
    def world(self):
        movers, blocked = [*self.starts, *self.opened], self.units.get("blocked", ())
        return oracle.World(self.cells, movers, blocked=blocked, **self.carried)

    @cached_property
    def with_goals(self):
        """The case as a query with a goal sees it."""
        return replace(self, opened=self.goals) if self.open_ends else self

    @cached_property
    def unspent(self):
        """The case for a query that takes no start costs."""
        return self if self.start_costs is None else replace(self, start_costs=None)

    @cached_property
    def solutions(self):
        """Forward and then reversed: the totals, their map, and the sources of the best moves."""
        world, found = self.world, []
        stops = {*self.units.get("stops", ())} - {*self.starts}
        for reverse in (False, True):
            edges = [edge for edge in world.edges(self.rule, reverse) if edge.source not in stops]
            totals = oracle.search(edges, self.spent, self.limit)
            found.append(
                (totals, oracle.as_map(totals, world.shape), oracle.sources(edges, totals))
            )
        return found

    @cached_property
    def nearest_goal(self):
        totals = self.solutions[False][0]
        return min(((totals[g], g) for g in self.goals if g in totals), default=(None, None))

    def assert_totals(self, found, expected):
        is_wide = self.dtype is np.int32 and expected.max() >= 2**31
        assert (found.shape, found.dtype) == (expected.shape, np.int64 if is_wide else self.dtype)
        assert np.abs(found - expected).max() <= 1e-12 * max(expected.max(), 1)

    def assert_best_move(self, source, landing, reverse=False):
        """With costs any of the best moves will do, and without them only the first."""
        best = self.solutions[reverse][2][landing]
        assert source in (best if self.has_costs else best[:1])

    def check_distances(self, api, board):
        for reverse in (True, False):
            expected = self.solutions[reverse][1]
            dtype = np.int64 if self.dtype is np.int32 and expected.max() >= 2**31 else None
            options = {"reverse": reverse, "dtype": dtype, **self.bound}
            self.assert_totals(api.distances(board, self.rule, self.starts, **options), expected)

    def check_count(self, api, board):
        count = api.count_reachable(board, self.rule, self.starts, **self.unspent.bound)
        assert count == len(self.unspent.solutions[False][0])

    def check_reachable(self, api, board):
        cells, totals = api.reachable(board, self.rule, self.starts, **self.unspent.bound)
        expected = self.unspent.solutions[False][1]
        assert cells.dtype == np.int64
        assert cells.tolist() == np.argwhere(expected >= 0).tolist()
        self.unspent.assert_totals(totals, expected[expected >= 0])

    def check_least(self, api, board):
        question = board, self.rule, self.starts, self.goals
        least = self.with_goals.nearest_goal[0]
        found = api.min_cost(*question, max_cost=self.limit, **self.ends)
        assert found == (least and pytest.approx(least, rel=1e-12))
        assert least is None or type(found) is (int if self.dtype is np.int32 else float)
        if not self.has_costs:
            assert api.min_moves(*question, **self.bound) == least

    def check_path(self, api, board):
        path = api.shortest_path(board, self.rule, self.starts, self.goals, **self.bound)
        (least, goal), totals = self.with_goals.nearest_goal, self.with_goals.solutions[False][0]
        if goal is None:
            assert path is None
            return
        assert self.spent[path[0]] == totals[path[0]]
        assert path[-1] in (self.goals if self.has_costs else [goal])
        assert totals[path[-1]] == pytest.approx(least, rel=1e-12)
        assert len(set(path)) == len(path)
        for source, landing in pairwise(path):
            self.with_goals.assert_best_move(source, landing)

    def check_closest(self, api, board):
        case = replace(self, goals=self.goals[:1]).with_goals
        (goal,), totals = case.goals, case.solutions[False][0]
        path = api.shortest_path(board, self.rule, self.starts, goal, closest=True, **self.bound)

        def rank(cell):
            gaps = zip(np.subtract(cell, goal).tolist(), case.world.periods, strict=True)
            return sum(min(gap % period, -gap % period) ** 2 for gap, period in gaps), totals[cell]

        best = min(sorted(totals), key=rank, default=None)
        assert (path and rank(path[-1])) == (best and pytest.approx(rank(best)))
        assert path is None or path[-1] == best or self.dtype is np.float64
        for source, landing in pairwise(path or []):
            case.assert_best_move(source, landing)

    def check_count_paths(self, api, board):
        world = replace(self.with_goals, units={}).world
        ask = partial(api.count_paths, board, self.rule, self.starts, self.goals)
        costs = [*self.own_costs, *(world.weights[cell] for cell in world.empty - {*self.starts})]
        if self.unspent.dtype is np.float64 or 0 in costs:
            with pytest.raises(JumpBFSError, match="count_paths needs"):
                ask(open_ends=self.open_ends)
            return
        expected = oracle.count_paths(world.edges(self.rule), self.starts, self.goals)
        found = [ask(modulo=modulo, open_ends=self.open_ends) for modulo in (None, 3)]
        assert found == [expected, expected % 3]

    def check_routes(self, api, board):
        for reverse, (totals, expected, _) in enumerate(self.solutions):
            found = api.routes(board, self.rule, self.starts, reverse=reverse, **self.bound)
            self.assert_totals(found.distances, expected)
            assert (found.toward[expected < 0] == -1).all()
            assert (found.nearest[expected < 0] == -1).all()
            toward = {cell: tuple(found.toward[cell].tolist()) for cell in totals}
            for cell, source in toward.items():
                if self.spent.get(cell) == totals[cell]:
                    assert (source, found.nearest[cell]) == (cell, self.starts.index(cell))
                else:
                    self.assert_best_move(source, cell, reverse)
                    assert found.nearest[cell] == found.nearest[source]
            for cell in list(totals)[-30:]:  # A circle of free moves would have no path.
                back = found.path(cell)[:: 1 if reverse else -1]
                assert (back[0], back[-1]) == (cell, self.starts[found.nearest[cell]])
                assert all(toward[a] == b for a, b in pairwise(back))

    def check_components(self, api, board):
        labels, count = api.components(board, self.rule)
        expected = oracle.components(oracle.World(self.cells, **self.carried), self.rule)
        assert (labels.dtype, count) == (np.int32, expected.max())
        assert labels.tolist() == expected.tolist()


QUERIES = ["distances", "count", "reachable", "least", "path", "routes"]
