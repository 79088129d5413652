# The queue of Dijkstra's algorithm: a ring of buckets, each for a range of keys.
#
#     keys     6 to 8      8 to 10    10 to 12    (4 to 6 was here; 12 to 14 will be)
#            [ 7.1 6.4 ]  [ 9.3 ]    [       ]   [       ]
#              current
#
# Keys never fall below the last one taken. One that is beyond the ring, after an unusually dear
# move, waits in a heap until the ring has turned that far.
#
# Where the caller knows that the entries of one bucket may be taken in any order, they are.
# Otherwise the queue is *ordered*: the current bucket is kept as a binary heap. If the buckets are
# so wide that one holds everything, that is a plain heap, which bounds the time.

from libc.math cimport frexp, ldexp
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memchr

from core.basics cimport rarely
from core.memory cimport Block, extend, release, reserve_clean

cdef enum:
    MOST_BUCKETS = 512
    WIDEST_SPAN = MOST_BUCKETS - 3  # in buckets; the rest allow for its two ends and for rounding

cdef struct Entry:
    double key
    int32_t cell
    int32_t note  # the caller's

cdef struct Pile:
    Block entries
    size_t count

cdef struct Buckets:  # starts zeroed
    Block memory  # MOST_BUCKETS piles, which keep their room from one search to the next
    Pile* ring
    size_t mask
    size_t count  # of the entries in the ring
    uint8_t is_used[MOST_BUCKETS]  # so that a run of empty buckets is passed over quickly
    Pile distant  # the heap of the entries beyond the ring
    int64_t current  # Bucket i is ring[i & mask], and holds the keys from i / scale on.
    double scale
    bint is_ordered
    Entry least  # the last that an ordered queue took from its heap
    # New entries that tie with that one need not go through the heap.
    Pile due
    double due_key
    double tie  # 1, plus the share by which tied keys may differ


cdef inline double power_of_two_within(double number) noexcept nogil:
    """Buckets of such a width sort keys with no rounding."""
    cdef int exponent
    frexp(number, &exponent)
    return ldexp(1, max(exponent - 1, -1000))


cdef inline int64_t bucket_of(const Buckets* buckets, double key) noexcept nogil:
    return <int64_t>min(key * buckets.scale, <double>last_bucket())


cdef inline int64_t last_bucket() noexcept nogil:
    """It holds all greater keys too, and so is always kept in order."""
    return 1LL << 60


cdef inline int begin_buckets(
    Buckets* buckets, double width, double span, double first_key, bint is_ordered, double tie
) except -1 nogil:
    """Empty the queue. `span` is the most by which a key usually exceeds the least."""
    cdef size_t i
    buckets.ring = <Pile*>reserve_clean(&buckets.memory, MOST_BUCKETS * sizeof(Pile))
    buckets.scale, buckets.mask = 1 / width, 1
    while buckets.mask < span * buckets.scale + 2 and buckets.mask < MOST_BUCKETS - 1:
        buckets.mask = 2 * buckets.mask + 1
    for i in range(buckets.mask + 1):
        buckets.ring[i].count = buckets.is_used[i] = 0
    buckets.count = buckets.due.count = buckets.distant.count = 0
    buckets.current = bucket_of(buckets, first_key)
    buckets.is_ordered = is_ordered or buckets.current == last_bucket()
    buckets.due_key, buckets.tie = -1, tie
    return 0


cdef inline void release_buckets(Buckets* buckets) noexcept nogil:
    cdef size_t i
    for i in range(buckets.memory.size // sizeof(Pile)):
        release(&(<Pile*>buckets.memory.data)[i].entries)
    release(&buckets.memory)
    release(&buckets.due.entries)
    release(&buckets.distant.entries)


cdef inline void trim_buckets(Buckets* buckets, size_t most_bytes) noexcept nogil:
    cdef size_t held = buckets.due.entries.size + buckets.distant.entries.size, i
    for i in range(buckets.memory.size // sizeof(Pile)):
        held += buckets.ring[i].entries.size
    if held > most_bytes:
        release_buckets(buckets)


cdef inline int put(Pile* pile, Entry entry) except -1 nogil:
    (<Entry*>extend(&pile.entries, (pile.count + 1) * sizeof(Entry)))[pile.count] = entry
    pile.count += 1
    return 0


cdef inline void sift_up(Entry* heap, size_t at) noexcept nogil:
    cdef Entry entry = heap[at]
    while at and entry.key <= heap[(at - 1) // 2].key:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = entry


cdef inline int push_on_heap(Pile* pile, Entry entry) except -1 nogil:
    put(pile, entry)
    sift_up(<Entry*>pile.entries.data, pile.count - 1)
    return 0


cdef inline Entry take_least(Pile* pile) noexcept nogil:
    cdef Entry* heap = <Entry*>pile.entries.data
    cdef Entry least = heap[0]
    cdef size_t at = 0, child
    pile.count -= 1
    while 2 * at + 1 < pile.count:  # The gap sinks to a leaf, and the last entry fills it.
        child = 2 * at + 1
        child += heap[child + 1].key < heap[child].key
        heap[at], at = heap[child], child
    if at < pile.count:
        heap[at] = heap[pile.count]
        sift_up(heap, at)
    return least


cdef inline bint is_distant(const Buckets* buckets, int64_t bucket) noexcept nogil:
    return bucket - buckets.current > <int64_t>buckets.mask


cdef inline bint put_if_room(Buckets* buckets, int64_t bucket, Entry entry) noexcept nogil:
    """The usual case of `put_in_bucket`. With no errors to pass on, it is small enough for Clang
    to inline."""
    cdef Pile* pile = buckets.ring + (bucket & buckets.mask)
    if rarely(is_distant(buckets, bucket) or pile.entries.size < (pile.count + 1) * sizeof(Entry)):
        return False
    (<Entry*>pile.entries.data)[pile.count] = entry
    pile.count += 1
    buckets.count += 1
    buckets.is_used[bucket & buckets.mask] = True
    return True


cdef inline int put_in_bucket(Buckets* buckets, int64_t bucket, Entry entry) except -1 nogil:
    """This does not keep the current bucket in order."""
    cdef Pile* pile = buckets.ring + (bucket & buckets.mask)
    if rarely(is_distant(buckets, bucket)):
        return push_on_heap(&buckets.distant, entry)
    extend(&pile.entries, (pile.count + 1) * sizeof(Entry))
    put_if_room(buckets, bucket, entry)
    return 0


cdef inline int enqueue(Buckets* buckets, Entry entry) except -1 nogil:
    if entry.key <= buckets.due_key:
        return put(&buckets.due, entry)
    cdef int64_t bucket = bucket_of(buckets, entry.key)
    cdef Pile* pile = buckets.ring + (bucket & buckets.mask)
    if rarely(not put_if_room(buckets, bucket, entry)):
        put_in_bucket(buckets, bucket, entry)
    if buckets.is_ordered and bucket == buckets.current:
        sift_up(<Entry*>pile.entries.data, pile.count - 1)
    return 0


cdef inline void begin_ordering(Buckets* buckets) noexcept nogil:
    cdef Pile* pile = buckets.ring + (buckets.current & buckets.mask)
    cdef size_t i
    buckets.is_ordered = True
    for i in range(1, pile.count):
        sift_up(<Entry*>pile.entries.data, i)


cdef inline int64_t first_distant_bucket(const Buckets* buckets) noexcept nogil:
    return bucket_of(buckets, (<Entry*>buckets.distant.entries.data).key)


cdef inline int turn_ring(Buckets* buckets) except -1 nogil:
    """Move on from an empty bucket to the next that has entries, of which there must be one."""
    cdef uint8_t* here = &buckets.is_used[buckets.current & buckets.mask]
    cdef uint8_t* first = &buckets.is_used[0]
    cdef uint8_t* used
    cdef int64_t bucket
    here[0] = False
    if buckets.is_used[(buckets.current + 1) & buckets.mask]:
        buckets.current += 1
    elif buckets.count:
        used = <uint8_t*>memchr(here, True, first + buckets.mask + 1 - here)
        if used == NULL:
            used = <uint8_t*>memchr(first, True, here - first)
        buckets.current += (used - here) & buckets.mask
    else:
        buckets.current = first_distant_bucket(buckets)
    while rarely(buckets.distant.count):
        bucket = first_distant_bucket(buckets)
        if is_distant(buckets, bucket):
            break
        put_in_bucket(buckets, bucket, take_least(&buckets.distant))
    if buckets.is_ordered or buckets.current == last_bucket():
        begin_ordering(buckets)
    return 0


cdef inline Py_ssize_t dequeue(
    Buckets* buckets, const Entry** entries, size_t most
) except -1 nogil:
    """Take the newest of the entries that may go first, up to `most`, and return how many.

    `entries` then points to them, until the next is queued.
    """
    cdef Pile* pile = &buckets.due
    if not pile.count:
        if not buckets.ring[buckets.current & buckets.mask].count:
            if rarely(not buckets.count and not buckets.distant.count):
                return 0
            turn_ring(buckets)
        pile = buckets.ring + (buckets.current & buckets.mask)
        if buckets.is_ordered:
            buckets.least = take_least(pile)
            buckets.count -= 1
            buckets.due_key, entries[0] = buckets.least.key * buckets.tie, &buckets.least
            return 1
        buckets.count -= min(pile.count, most)
    most = min(pile.count, most)
    pile.count -= most
    entries[0] = <Entry*>pile.entries.data + pile.count
    return most
