"""The heuristic of A*: a lower bound on the cost of going some distance, from a rule's leaps.

Divide each leap's offset by its cost, and drop the signs. The hull of those points encloses every
place that a cost of 1 can reach. If a face of the hull lies in the plane u . x = 1, no route to a
cell at distances d along the axes costs less than u . d. So the estimate is the greatest u . d over
the faces. For `step` that is rows + columns, and for `king` the greater of the two.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from functools import lru_cache
from itertools import combinations, product
from math import inf

from .._light_types import Buffer
from .._rounding import LARGEST_WHOLE_ESTIMATE, SLACK, TINY
from .._rules.cost_range import CostRange
from .layout import Layout

Point = tuple[float, ...]
Heuristic = tuple[list[Point], list[tuple[int, int]]]  # the u of each face; each link's two indices

MOST_HEURISTIC_PLANES = 8
_MOST_LINKS = 32  # The heuristic takes time for each.
_MOST_CORNERS = 6  # More would take longer to work through than most searches do.


def heuristic_of(
    layout: Layout,
    links: tuple[Buffer, ...] | None,
    move_costs: Buffer,
    cost_range: CostRange,
    weights: Buffer | None,
) -> Heuristic:
    """It has no faces where A* cannot be used, or should not."""
    least_weight = cost_range.cells.cheapest if cost_range.cells else 1.0
    costs = [leap.cost * least_weight for leap in layout.leaps]
    if not costs or layout.rides or layout.skids or (links and len(links[1]) > _MOST_LINKS):
        return [], []
    # Beyond these bounds, rounding could make the estimate too high.
    is_too_far = cost_range.is_whole and max(costs) * sum(layout.sides) > LARGEST_WHOLE_ESTIMATE
    if is_too_far or min(costs) <= max(TINY, max(costs) * SLACK):
        return [], []
    uneven = [(move_costs[:, s.column], s.cost) for s in layout.leaps if s.column is not None]
    uneven += [] if weights is None else [(weights, least_weight)]
    if any(_is_mostly_above(values, 2 * least) for values, least in uneven):
        return [], []  # The estimate would be too low to pay for A*, whose every step is slower.
    points = {tuple(abs(part) / leap.cost for part in leap.offset) for leap in layout.leaps}
    planes = [tuple(least_weight * x for x in plane) for plane in _planes(frozenset(points))]
    if links is None:
        return planes, []
    sources = links[0].searchsorted(array("i", range(len(links[1]))), "right") - 1
    return planes, list(zip(sources, links[1], strict=True))


def _is_mostly_above(weights: Buffer, bound: float) -> bool:
    sample = sorted(weights[_sample_of(len(weights))].tolist())
    return 2 * bisect_left(sample, bound) < bisect_left(sample, inf)


@lru_cache(maxsize=16)
def _sample_of(count: int) -> array[int]:
    """Multiples of the golden ratio fall in step with no pattern."""
    return array("q", [int(i * 0.6180339887 % 1 * count) for i in range(48)])


@lru_cache(maxsize=64)
def _planes(points: frozenset[Point]) -> list[Point]:
    """The u of each face. Any u with u . x <= 1 for all leaps is safe, so some may be left out."""
    # An axis that no leap moves along is given a leap, which keeps the hull from being flat.
    longest = max(map(max, points))
    unused = [axis for axis in range(3) if not any(point[axis] for point in points)]
    scaled = {tuple(1.0 if i in unused else x / longest for i, x in enumerate(p)) for p in points}
    corners = sorted(scaled, key=lambda point: (-_dot(point, point), point))[:_MOST_CORNERS]
    shadows = {shadow for corner in corners for shadow in product(*((x, 0.0) for x in corner))}
    directions = {}
    for a, b, c in combinations(sorted(shadows), 3):
        normal = _normal(a, b, c)
        height = _dot(normal, a)
        if abs(height) > SLACK and max(_dot(normal, corner) / height for corner in corners) < 1.001:
            face = tuple(0.0 if i in unused else abs(x / height) for i, x in enumerate(normal))
            directions[tuple(round(x, 6) for x in face)] = face
    faces = [
        tuple(x / furthest for x in face)
        for face in directions.values()
        if 0 < (furthest := max(_dot(face, point) for point in points)) < inf
    ]
    return sorted(faces, key=sum, reverse=True)[:MOST_HEURISTIC_PLANES]


def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _normal(a: Point, b: Point, c: Point) -> Point:
    u, v = ([x - y for x, y in zip(point, a, strict=True)] for point in (b, c))
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
