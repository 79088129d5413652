# A jumpbfs._backends.layout.Layout in C, which has the picture of the padded grid.
#
# Invariant: no offset is longer than the padding along its axis, no move's offset is zero, and the
# grid has at most MOST_AREA bytes. So a board cell's index plus any `by` is inside the grid. Along
# an axis that wraps, the padding is no longer than the side.

from libc.stdint cimport uint8_t

from core.basics cimport rarely
from core.bits cimport Divisor, divide, divisor_of

cdef enum:
    ON_SEAM = 1 << 0  # in the first plane of a graph's flags
    NO_GATE = 1  # the number of the bit in that plane which is set everywhere

cdef struct Triple:
    Py_ssize_t layers
    Py_ssize_t rows
    Py_ssize_t cols

cdef struct Probe:  # a cell that a leap looks at
    Py_ssize_t by  # its offset, as a distance in the grid
    uint8_t kind  # the EMPTY or PIECE that must be there
    Triple offset

cdef struct Crossing:  # a cell between the ends of a move's line
    Py_ssize_t by
    double share  # of the line's length
    Triple offset

cdef struct Step:  # one move
    Py_ssize_t by
    const Probe* probes
    Py_ssize_t probe_count  # Probes are tested in pairs, so one is repeated to make this even.
    # The gate is this bit of flags[gate_plane + the index that the mover leaves]. A reversed step
    # leaves the index that the search lands on.
    Py_ssize_t gate_plane
    Py_ssize_t gate_by  # the same place, from the index that the search leaves, away from a seam
    uint8_t gate_bit
    double cost  # the least, if it has `costs`
    const double* costs  # NULL, or its column of the table of move costs
    double end_share  # of a mean, for each end
    const Crossing* crossings
    Py_ssize_t crossing_count
    double length
    Py_ssize_t most_steps  # of a ride
    Triple offset

cdef struct Placing:  # turns an index of the grid into coordinates, or into an index of the board
    Py_ssize_t origin
    Divisor width
    Divisor height  # of a layer with its padding
    Py_ssize_t row_gap  # the padding after each row
    Py_ssize_t layer_gap  # the padding that is left after each layer, once that is taken out

cdef struct Layout:
    Step* leaps
    Step* rides
    Step* skids
    Probe* probes  # each leap's in turn
    Py_ssize_t leap_count
    Py_ssize_t ride_count
    Py_ssize_t skid_count
    Py_ssize_t probe_count
    Triple padding
    Triple wraps
    bint reverse
    bint costs_are_lengths  # at some scale, so that all best routes are equally long
    int axes  # of the board's own shape
    Py_ssize_t row_stride  # Every cell reached is a multiple of these from its start.
    Py_ssize_t col_stride
    # The rest follows from the board's sides.
    Py_ssize_t layers
    Py_ssize_t rows
    Py_ssize_t cols
    Py_ssize_t area
    Py_ssize_t width
    Py_ssize_t plane
    Py_ssize_t origin
    Py_ssize_t size
    Divisor per_line  # the columns
    Placing placing


cdef inline Py_ssize_t step_count(const Layout* layout) noexcept nogil:
    """The steps lie in one array, from `leaps` on."""
    return layout.leap_count + layout.ride_count + layout.skid_count


cdef inline Py_ssize_t count_leaps(
    const Layout* layout, Py_ssize_t rows, Py_ssize_t cols
) noexcept nogil:
    """How many of a flat board's leaps have this offset."""
    cdef Py_ssize_t count = 0, i
    for i in range(layout.leap_count):
        count += layout.leaps[i].offset.rows == rows and layout.leaps[i].offset.cols == cols
    return count


cdef inline Py_ssize_t distance_in_grid(const Layout* layout, Triple offset) noexcept nogil:
    return offset.layers * layout.plane + offset.rows * layout.width + offset.cols


cdef inline double padded_size(Triple padding, Triple sides) noexcept nogil:
    """The size that `fit` would give the grid, as a float, which cannot overflow."""
    cdef double width = <double>sides.cols + padding.cols
    cdef double plane = (<double>sides.rows + padding.rows) * width
    return (sides.layers + 2.0 * padding.layers) * plane + padding.rows * width + padding.cols


cdef inline void fit(Layout* layout, Triple sides) noexcept nogil:
    """Work out the strides for a board with these sides. The caller has checked the grid's size."""
    cdef Py_ssize_t height = sides.rows + layout.padding.rows, i
    layout.layers, layout.rows, layout.cols = sides.layers, sides.rows, sides.cols
    layout.area = sides.layers * sides.rows * sides.cols
    layout.width = sides.cols + layout.padding.cols
    layout.plane = height * layout.width
    layout.origin = distance_in_grid(layout, layout.padding)
    layout.size = layout.origin + (sides.layers + layout.padding.layers) * layout.plane
    layout.per_line = divisor_of(sides.cols)
    layout.placing.origin, layout.placing.row_gap = layout.origin, layout.padding.cols
    layout.placing.width, layout.placing.height = divisor_of(layout.width), divisor_of(height)
    layout.placing.layer_gap = layout.padding.rows * sides.cols if sides.layers > 1 else 0
    for i in range(step_count(layout)):
        layout.leaps[i].by = distance_in_grid(layout, layout.leaps[i].offset)
    for i in range(layout.probe_count):
        layout.probes[i].by = distance_in_grid(layout, layout.probes[i].offset)


cdef inline Py_ssize_t line_count(const Layout* layout) noexcept nogil:
    """A line is a row of some layer."""
    return layout.layers * layout.rows


cdef inline Py_ssize_t line_start(const Layout* layout, Py_ssize_t line) noexcept nogil:
    if rarely(layout.layers > 1):
        line += line // layout.rows * layout.padding.rows
    return layout.origin + line * layout.width


cdef inline Py_ssize_t to_grid(const Layout* layout, unsigned int cell) noexcept nogil:
    cdef Py_ssize_t line = divide(cell, layout.per_line)
    return line_start(layout, line) + cell - line * layout.cols


cdef inline Py_ssize_t to_board(Placing placing, Py_ssize_t index) noexcept nogil:
    """Take away the padding that lies before the cell."""
    cdef Py_ssize_t rows_before = divide(index - placing.origin, placing.width)
    index -= placing.origin + rows_before * placing.row_gap
    if rarely(placing.layer_gap):
        index -= divide(rows_before, placing.height) * placing.layer_gap
    return index


cdef inline Triple coordinates_of(const Layout* layout, Py_ssize_t index) noexcept nogil:
    cdef Triple at = Triple(0, divide(index - layout.origin, layout.placing.width), 0)
    at.cols = index - layout.origin - at.rows * layout.width
    if rarely(layout.layers > 1):
        at.layers = divide(at.rows, layout.placing.height)
        at.rows -= at.layers * (layout.rows + layout.padding.rows)
    return at


cdef inline Py_ssize_t wrapped(Py_ssize_t at, Py_ssize_t side, Py_ssize_t wraps) noexcept nogil:
    return at + side * ((at < 0) - (at >= side)) if wraps else at


cdef inline Py_ssize_t moved(
    const Layout* layout, Py_ssize_t index, const Triple* offset, int sign
) noexcept nogil:
    """The index at an offset from a cell, or at its opposite, going round any edge that wraps."""
    cdef Triple at = coordinates_of(layout, index)
    at.layers = wrapped(at.layers + sign * offset.layers, layout.layers, layout.wraps.layers)
    at.rows = wrapped(at.rows + sign * offset.rows, layout.rows, layout.wraps.rows)
    at.cols = wrapped(at.cols + sign * offset.cols, layout.cols, layout.wraps.cols)
    return layout.origin + distance_in_grid(layout, at)
