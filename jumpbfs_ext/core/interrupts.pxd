# Loops that hold no GIL report their work here, so that Ctrl-C is seen within milliseconds.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from core.basics cimport rarely

cdef enum:
    # A unit is about one cell looked at. A poll can wait 5 ms for the GIL, so polls are rare.
    WORK_BETWEEN_POLLS = 1 << 23
    LONGEST_RUN = 1 << 20  # the most cells that a simple loop handles between reports

cdef struct Meter:  # starts zeroed
    Py_ssize_t work  # since the last poll
    int64_t earlier_work
    const uint8_t* stop  # set by another thread, since only the main one gets signals; or NULL


cdef inline int poll(Meter* meter) except -1 with gil:
    meter.earlier_work += meter.work
    meter.work = 0
    if meter.stop != NULL and meter.stop[0]:
        raise InterruptedError("another thread asked for the search to end")
    return PyErr_CheckSignals()


cdef inline int spend(Meter* meter, Py_ssize_t work) except -1 nogil:
    meter.work += work
    if rarely(meter.work > WORK_BETWEEN_POLLS):
        poll(meter)
    return 0


cdef inline Py_ssize_t next_run(Meter* meter, Py_ssize_t done, Py_ssize_t count) except -1 nogil:
    """Where the next part of a simple loop over `count` items ends. Its work is reported."""
    cdef Py_ssize_t end = min(done + LONGEST_RUN, count)
    spend(meter, end - done)
    return end


cdef inline int fill(Meter* meter, void* memory, int byte, Py_ssize_t size) except -1 nogil:
    """A memset that Ctrl-C can stop: the page faults of gigabytes take seconds."""
    cdef Py_ssize_t done = 0, end
    while done < size:
        end = next_run(meter, done, size)
        memset(<char*>memory + done, byte, end - done)
        done = end
    return 0
