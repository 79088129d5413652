# Loops that hold no GIL report their work here, so that Ctrl-C is seen within milliseconds.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t
from libc.string cimport memset

cdef enum:
    # A unit is about one cell looked at. A poll can wait 5 ms for the GIL, so polls are rare.
    WORK_BETWEEN_POLLS = 1 << 24
    LONGEST_RUN = 1 << 20  # the most cells that a simple loop handles between reports

cdef struct Meter:
    Py_ssize_t work
    const uint8_t* stop  # set by another thread, since only the main one gets signals; or NULL


class _Stopped(Exception):
    """Another thread asked for the search to end."""


cdef int poll(Meter* meter) except -1 with gil:
    meter.work = 0
    if meter.stop != NULL and meter.stop[0]:
        raise _Stopped
    return PyErr_CheckSignals()


cdef inline int spend(Meter* meter, Py_ssize_t work) except -1 nogil:
    meter.work += work
    if rarely(meter.work > WORK_BETWEEN_POLLS):
        poll(meter)
    return 0


cdef int fill(Meter* meter, void* memory, int byte, size_t size) except -1 nogil:
    """A memset that Ctrl-C can stop: the page faults of gigabytes take seconds."""
    cdef size_t done = 0, run
    while done < size:
        run = min(size - done, <size_t>LONGEST_RUN)
        memset(<char*>memory + done, byte, run)
        spend(meter, run)
        done += run
    return 0
