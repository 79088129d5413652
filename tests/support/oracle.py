"""The rules' meaning, written as plainly as possible. It shares no code with the package."""

from collections import Counter, defaultdict, deque, namedtuple
from fractions import Fraction
from functools import cache
from math import inf, prod
from operator import add, mod

import numpy as np

# One move that can be made. Its length is a ruler's, squared.
Edge = namedtuple("Edge", "source landing cost length")


class World:
    """A board with all that it carries. A mover's own cell is empty."""

    def __init__(
        self,
        cells,
        movers=(),
        costs=None,
        gates=None,
        links=(),
        wrap=False,
        move_costs=(),
        pay=None,
        blocked=(),
    ):
        self.shape, self.pay = np.shape(cells), pay
        self.move_costs = {
            self.full(offset): np.broadcast_to(entry, self.shape)
            for offset, entry in dict(move_costs).items()
        }
        self.weights = np.ones(self.shape, int) if costs is None else costs
        values = dict(np.ndenumerate(np.where(self.weights == inf, 1, cells)))
        self.empty = {cell for cell, value in values.items() if value not in (1, 2)}
        self.empty -= set(blocked)
        self.empty |= {cell for cell in movers if self.weights[cell] != inf}
        self.pieces = {cell for cell, value in values.items() if value == 2} - self.empty
        self.gates = {
            self.full(offset): np.broadcast_to(mask, self.shape)
            for offset, mask in (gates or {}).items()
        }
        self.links, self.wraps = links, bool(np.any(wrap))
        # An axis that does not wrap has a period so long that no move comes round.
        self.periods = np.where(wrap, self.shape, 2**62).tolist()

    def full(self, offset):
        return (0,) * (len(self.shape) - len(offset)) + offset

    def shifted(self, cell, offset):
        moved = map(add, cell, offset)
        return tuple(map(mod, moved, self.periods) if self.wraps else moved)

    def step(self, cell, offset):
        gate, landing = self.gates.get(offset), self.shifted(cell, offset)
        return landing if landing in self.empty and (gate is None or gate[cell]) else None

    def leaps(self, move):
        """Each source and landing of the move, with its number of steps."""
        offset, probes = self.full(move.offset), [(self.full(at), self.empty) for at in move.clear]
        probes += [(self.full(at), self.pieces) for at in move.over]
        may_begin = np.zeros(self.shape, bool)
        may_begin[(..., *(move.only_from or ()))] = True
        for cell in self.empty:
            landing = may_begin[cell] and self.step(cell, offset)
            if landing and all(self.shifted(cell, at) in kind for at, kind in probes):
                yield cell, landing, 1

    def slides(self, move):
        offset = self.full(move.offset)
        for cell in self.empty:
            line, ahead = [], self.step(cell, offset)
            while ahead and ahead != cell:
                line.append((cell, ahead, len(line) + 1))
                ahead = self.step(ahead, offset)
            if type(move).__name__ == "Ride":
                yield from line[: move.max_steps]
            elif not ahead:
                yield from line[-1:]

    def edges(self, rule, reverse=False):
        """Every move on the board. Reversed, each is turned round and keeps its cost."""
        found = []
        for move in rule:
            parts = zip(self.full(move.offset), self.periods, strict=True)
            length = sum(min(part % period, -part % period) ** 2 for part, period in parts)
            made = self.leaps(move) if type(move).__name__ == "Leap" else self.slides(move)
            found += [(a, b, self.parts(move, a, b), steps**2 * length) for a, b, steps in made]
        for a, b, cost in self.links:
            if self.empty.issuperset((a, b)):
                ends = self.weights.item(a), self.weights.item(b)
                found.append((a, b, (cost, sum(ends) / 2 if self.pay == "mean" else ends[1]), inf))
        return [
            Edge(*((b, a) if reverse else (a, b)), prod(parts), length)
            for a, b, parts, length in found
            if inf not in parts
        ]

    def parts(self, move, source, landing):
        """The factors of a move's cost."""
        offset, paid = self.full(move.offset), self.weights.item(landing)
        if self.pay == "mean":
            line = shares(offset).items()
            paid = sum(self.weights.item(self.shifted(source, at)) * share for at, share in line)
        return move.cost, self.move_costs[offset].item(source) if self.move_costs else 1, paid


@cache
def shares(offset):
    """The cells under a line, from a sample so fine that every border lies between two points."""
    count = 2 * prod(abs(part) or 1 for part in offset)
    points = (Fraction(2 * i + 1, 2 * count) for i in range(count))
    cells = Counter(tuple(round(point * part) for part in offset) for point in points)
    return {cell: times / count for cell, times in cells.items()}


def search(edges, starts, limit=None, combine=add):
    """Each reached cell's least total: a cell is looked at again whenever its total falls.

    The starts may be a dict of their costs.
    """
    leaving = defaultdict(list)
    for edge in edges:
        leaving[edge.source].append(edge)
    totals = dict(starts) if isinstance(starts, dict) else dict.fromkeys(starts, 0)
    queue = deque(starts)
    while queue:
        for source, landing, cost, _ in leaving[queue.popleft()]:
            if (total := combine(totals[source], cost)) < totals.get(landing, inf):
                totals[landing] = total
                queue.append(landing)
    return {cell: total for cell, total in totals.items() if limit is None or total <= limit}


def as_map(totals, shape):
    return np.reshape([totals.get(cell, -1) for cell in np.ndindex(shape)], shape)


def distances(board, rule, starts, max_moves=None, reverse=False):
    edges = World(board, starts).edges(rule, reverse)
    return as_map(search(edges, starts, max_moves), np.shape(board))


def sources(edges, totals):
    """Where each cell's best moves come from: the shortest move first, and then in row order."""
    found = defaultdict(list)
    for source, landing, cost, _ in sorted(edges, key=lambda edge: (edge.length, edge.source)):
        if abs(totals.get(source, inf) + cost - totals.get(landing, -1)) < 1e-9:
            found[landing].append(source)
    return found


def count_paths(edges, starts, goals):
    totals = search(edges, starts)
    best, ways = sources(edges, totals), dict.fromkeys(starts, 1)
    for cell in sorted(totals.keys() - ways, key=totals.get):
        ways[cell] = sum(ways[source] for source in set(best[cell]))
    least = min((totals[goal] for goal in goals if goal in totals), default=-1)
    return sum(ways[goal] for goal in set(goals) if totals.get(goal) == least)


def components(world, rule):
    joins = [edge._replace(cost=0) for way in (False, True) for edge in world.edges(rule, way)]
    labels = np.zeros(world.shape, int)
    for cell in sorted(world.empty):
        if not labels[cell]:
            labels[tuple(zip(*search(joins, [cell]), strict=True))] = labels.max() + 1
    return labels


def checkers_answer(board):
    """The judge's answer, straight from the problem's words."""
    cells = dict(np.ndenumerate(np.asarray(board)))
    edges = [
        Edge((r, c), (r + 3 * dr, c + 3 * dc), 1, 9)
        for r, c in cells
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if [cells.get((r + i * dr, c + i * dc)) for i in (1, 2, 3)] == [2, 2, 0]
    ]
    moves = search(edges, [cell for cell, value in cells.items() if value == 3])
    rows, cols = np.shape(board)
    lines = (" ".join(str(moves.get((r, c), 0)) for c in range(cols)) for r in range(rows))
    return "".join(line + "\n" for line in lines).encode()
