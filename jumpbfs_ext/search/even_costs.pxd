# Where every move costs the same, a search only has to count moves, and multiply at the end.

from libc.math cimport floor
from libc.stdint cimport INT32_MAX, int32_t, uint32_t
from libc.string cimport memcpy

from core.basics cimport UNREACHABLE
from core.interrupts cimport spend
from graph.features cimport ANY_COSTS, BOTTLENECK, COSTS, FRACTIONS, START_COSTS
from graph.graph cimport Graph
from search.query cimport Query, has_found_goal, start_cost
from search.state cimport Search

cdef enum:
    SCALED_AT_A_TIME = 1024  # cells


cdef inline double scale_of(const Graph* graph, const Query* query) noexcept nogil:
    """What each move costs, or 0 if the moves or the starts differ, or no start is in reach."""
    cdef Py_ssize_t i
    if query.features & (ANY_COSTS | BOTTLENECK) & ~FRACTIONS != COSTS:
        return 0
    if start_cost(query, 0) > query.limit:
        return 0
    for i in range(query.start_count if query.start_costs != NULL else 0):
        if query.start_costs[i] != query.start_costs[0]:
            return 0
    return graph.cheapest_move if graph.cheapest_move == graph.dearest_move else 0


cdef inline Query in_moves(Query query) noexcept nogil:
    """The same query without costs. A float map lends its second half to the levels."""
    cdef double spent = start_cost(&query, 0)
    cdef double moves = floor((query.limit - spent) / query.scale)
    query.limit = moves - (spent + moves * query.scale > query.limit)
    query.features &= ~(ANY_COSTS | START_COSTS)
    query.start_costs = NULL
    if query.float_out != NULL:
        query.out, query.float_out = <int32_t*>query.float_out + query.layout.area, NULL
    return query


cdef inline int scale_findings(Search* search, Query* query, const Query* moves) except -1 nogil:
    cdef double spent = start_cost(query, 0)
    cdef double level = moves.furthest if moves.out == NULL else scale_map(search, query, moves.out)
    query.reached, query.furthest = moves.reached, spent + level * query.scale
    query.goal, query.goal_total = moves.goal, UNREACHABLE
    if has_found_goal(moves):
        query.goal_total = spent + moves.goal_total * query.scale
    search.labels.scale, search.labels.spent = query.scale, spent
    return 0


cdef inline int scale_map(
    Search* search, const Query* query, const int32_t* levels
) except -1 nogil:
    """Returns the greatest level. The caller learns from that if a total did not fit."""
    cdef int32_t copy[SCALED_AT_A_TIME]
    cdef int32_t greatest = 0
    cdef double scale = query.scale, spent = start_cost(query, 0)
    cdef uint32_t whole_spent = <uint32_t>min(spent, <double>INT32_MAX)
    cdef uint32_t whole_scale = <uint32_t>min(scale, <double>INT32_MAX)
    cdef int32_t* out = query.out
    cdef double* float_out = query.float_out
    cdef Py_ssize_t done = 0, count, i
    while done < query.layout.area:
        count = min(query.layout.area - done, <Py_ssize_t>SCALED_AT_A_TIME)
        memcpy(copy, levels + done, count * sizeof(int32_t))
        for i in range(count):
            greatest = max(greatest, copy[i])
        if float_out != NULL:
            for i in range(count):
                float_out[done + i] = (spent + copy[i] * scale) * (copy[i] >= 0) + (copy[i] >> 31)
        else:
            for i in range(count):
                out[done + i] = <int32_t>(whole_spent + copy[i] * whole_scale) | (copy[i] >> 31)
        done += count
        spend(&search.meter, count // 4)
    return greatest
