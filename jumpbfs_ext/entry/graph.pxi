# The boundary where a Python Graph becomes a C one. It checks what the files of graph/
# promise.

cimport cython
from libc.stdint cimport int32_t, uint8_t

from core.basics cimport EMPTY, MOST_AREA, PIECE, require
from core.memory cimport Block, release, reserve, reserve_zeroed
from graph.features cimport GATES, MEAN, WRAP
from graph.graph cimport MOST_FEW_LINKS, MOST_HEURISTIC_PLANES, Graph
from graph.layout cimport (
    Crossing, Layout, Probe, Step, Triple, coordinates_of, distance_in_grid, fit, padded_size,
    step_count,
)

from jumpbfs import _rounding


cdef Triple as_triple(parts) except *:
    layers, rows, cols = parts
    return Triple(layers, rows, cols)


cdef Triple checked_offset(parts, Triple padding) except *:
    cdef Triple offset = as_triple(parts)
    require(
        -padding.layers <= offset.layers <= padding.layers
        and -padding.rows <= offset.rows <= padding.rows
        and -padding.cols <= offset.cols <= padding.cols,
        "an offset beyond the padding",
    )
    return offset


cdef int fit_checked(Layout* layout, Triple sides) except -1:
    cdef Triple padding = layout.padding
    require(min(sides.layers, sides.rows, sides.cols) > 0, "a board of no cells")
    require(padded_size(padding, sides) <= MOST_AREA, "a board of too many cells")
    require(
        padding.layers * layout.wraps.layers <= sides.layers
        and padding.rows * layout.wraps.rows <= sides.rows
        and padding.cols * layout.wraps.cols <= sides.cols,
        "a move that wraps twice",
    )
    fit(layout, sides)
    return 0


@cython.final
@cython.internal
cdef class CompiledGraph:
    """Owns the memory that `graph` points to. Its layout has no sides until it is fitted."""

    cdef Graph graph
    cdef Block steps
    cdef Block probes
    cdef Block crossings
    cdef const double[:, ::1] move_costs
    cdef const uint8_t[:, ::1] flags
    cdef const int32_t[::1] link_bounds
    cdef const int32_t[::1] link_targets
    cdef const double[::1] link_costs

    def __cinit__(self, source):
        self.copy_moves(source.layout)
        self.graph.tie, self.graph.slack = _rounding.TIE, _rounding.SLACK
        self.graph.pricing.even_weight, self.graph.pricing.may_be_huge = 1, True
        self.graph.pricing.layout = &self.graph.layout
        self.graph.pricing.reverse = self.graph.layout.reverse
        copy_cost_range(&self.graph, source, source.cost_range, (1, 1))

    def __dealloc__(self):
        release(&self.steps)
        release(&self.probes)
        release(&self.crossings)

    cdef int copy_moves(self, source) except -1:
        cdef Layout* layout = &self.graph.layout
        cdef Triple padding = as_triple(source.padding)
        cdef Probe* probe
        cdef Step* step
        cdef list steps = source.leaps + source.rides + source.skids
        cdef list paired = [move.probes + move.probes[:len(move.probes) % 2] for move in steps]
        require(min(padding.layers, padding.rows, padding.cols) >= 0, "negative padding")
        require(len(steps) <= 4096, "too many moves")
        layout.padding, layout.wraps = padding, as_triple(source.wraps)
        layout.reverse, layout.axes = source.reverse, 2 if len(source.shape) == 2 else 3
        layout.costs_are_lengths = source.costs_are_lengths()
        layout.row_stride, layout.col_stride = source.lattice()
        layout.leap_count, layout.ride_count = len(source.leaps), len(source.rides)
        layout.skid_count, layout.probe_count = len(source.skids), sum(map(len, paired))
        layout.leaps = step = <Step*>reserve_zeroed(&self.steps, len(steps) * sizeof(Step))
        layout.rides = layout.leaps + layout.leap_count
        layout.skids = layout.rides + layout.ride_count
        layout.probes = probe = <Probe*>reserve(&self.probes, layout.probe_count * sizeof(Probe))
        for move, probes in zip(steps, paired):
            require(any(move.offset), "a move that goes nowhere")
            step.offset = checked_offset(move.offset, padding)
            step.cost, step.length, step.most_steps = move.cost, move.length, move.most_steps
            step.probes, step.probe_count = probe, len(probes)
            for offset, kind in probes:
                require(kind in (EMPTY, PIECE), "a probe for a wall")
                probe.offset, probe.kind = checked_offset(offset, padding), kind
                probe += 1
            step += 1
        return 0

    cdef int attach(self, source) except -1:
        """Fit the layout to its own sides, and point to what the board carries."""
        cdef Graph* graph = &self.graph
        fit_checked(&graph.layout, as_triple(source.layout.sides))
        if source.flags is not None:
            self.attach_flags(source.flags, [step.gate for step in source.layout.steps])
        require(graph.flags != NULL or not graph.features & (GATES | WRAP), "no flags")
        graph.pricing.seams = graph.flags if graph.features & WRAP else NULL
        if source.move_costs is not None:
            self.attach_move_costs(source.move_costs, source.layout.steps)
        if source.layout.pays_mean:
            self.attach_lines(source.layout.steps)
        if source.links is not None:
            self.link_bounds, self.link_targets, self.link_costs = source.links
            self.attach_links()
        return 0

    cdef int attach_flags(self, flags, gates) except -1:
        cdef Layout* layout = &self.graph.layout
        cdef Py_ssize_t i, gate
        self.flags = flags
        require(self.flags.shape[0] and self.flags.shape[1] == layout.size, "other flags")
        self.graph.flags = &self.flags[0, 0]
        for i in range(step_count(layout)):
            gate = gates[i]
            require(0 <= gate < 8 * self.flags.shape[0], "a gate that is not there")
            layout.leaps[i].gate_plane = gate // 8 * layout.size
            layout.leaps[i].gate_by = gate // 8 * layout.size + layout.reverse * layout.leaps[i].by
            layout.leaps[i].gate_bit = 1 << (gate % 8)
        return 0

    cdef int attach_move_costs(self, table, steps) except -1:
        cdef Layout* layout = &self.graph.layout
        cdef Py_ssize_t i, column
        self.move_costs = table
        require(self.move_costs.shape[0] == layout.size, "move costs of another board")
        require(self.move_costs.shape[1] > 0, "no move costs")
        self.graph.pricing.move_costs = &self.move_costs[0, 0]
        self.graph.pricing.columns = self.move_costs.shape[1]
        for i in range(step_count(layout)):
            if steps[i].column is not None:
                column = steps[i].column
                require(0 <= column < self.graph.pricing.columns, "a column that is not there")
                layout.leaps[i].costs = &self.move_costs[0, column]
        return 0

    cdef int attach_lines(self, steps) except -1:
        cdef Layout* layout = &self.graph.layout
        cdef list lines = [list(step.crossings) for step in steps]
        cdef size_t count = sum(map(len, lines))
        cdef Crossing* crossing = <Crossing*>reserve(&self.crossings, count * sizeof(Crossing))
        cdef Py_ssize_t i
        for i in range(step_count(layout)):
            layout.leaps[i].end_share = steps[i].end_share
            layout.leaps[i].crossings, layout.leaps[i].crossing_count = crossing, len(lines[i])
            for offset, share in lines[i]:
                crossing.offset, crossing.share = checked_offset(offset, layout.padding), share
                crossing.by = distance_in_grid(layout, crossing.offset)
                crossing += 1
        return 0

    cdef int attach_links(self) except -1:
        cdef Py_ssize_t size = self.graph.layout.size, count = self.link_targets.shape[0], i
        cdef bint are_sound = True
        require(self.link_bounds.shape[0] == size + 1, "links of another board")
        require(0 < count == self.link_costs.shape[0], "links with no costs")
        for i in range(size + 1):
            are_sound &= 0 <= self.link_bounds[i] <= count
        for i in range(count):
            are_sound &= 0 <= self.link_targets[i] < size and self.link_costs[i] >= 0
        require(are_sound, "a link off the board")
        self.graph.link_bounds = &self.link_bounds[0]
        self.graph.link_targets = &self.link_targets[0]
        self.graph.link_costs = &self.link_costs[0]
        return 0


cdef int copy_cost_range(Graph* graph, source, cost_range, usual_weights) except -1:
    cdef list costs = [cost for step in source.layout.steps for cost in step.usual_costs] or [1]
    graph.features = source.features_under(cost_range)
    graph.pricing.pays_mean = graph.features & MEAN != 0
    graph.cheapest_move, graph.dearest_move = cost_range.cheapest, cost_range.dearest
    graph.usual_cheapest_move = min(costs) * usual_weights[0]
    graph.usual_dearest_move = min(max(costs) * usual_weights[1], graph.dearest_move)
    return require(0 <= graph.cheapest_move <= graph.dearest_move, "costs below zero")


cdef int copy_heuristic(Graph* graph, heuristic) except -1:
    planes, links = heuristic
    require(len(planes) <= MOST_HEURISTIC_PLANES, "too many planes")
    require(len(links) <= MOST_FEW_LINKS, "too many links for the heuristic")
    for i, plane in enumerate(planes):
        graph.heuristic_planes[i][:] = plane
    for i, (source, target) in enumerate(links):
        graph.few_links[i][0] = coordinates_of(&graph.layout, source)
        graph.few_links[i][1] = coordinates_of(&graph.layout, target)
    graph.heuristic_plane_count, graph.few_link_count = len(planes), len(links)
    return 0
