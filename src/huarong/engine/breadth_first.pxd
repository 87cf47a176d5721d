cimport cython
from huarong.engine.archive cimport Archive
from huarong.engine.flood cimport Expander
from huarong.engine.keys cimport KeySet, Keys
from huarong.engine.machine cimport Index, Ints, Void, Word, scramble
from huarong.engine.move_tables cimport quickest
from huarong.engine.successors cimport SuccessorGenerator

@cython.final
cdef class Outbox:
    cdef Keys keys
    cdef Ints owners, ends
    cdef Index shards, share, region

    cdef void clear(self) noexcept nogil
    cdef bint is_full(self) noexcept nogil
    cdef void sort_in(self, Keys children) noexcept nogil

cdef Index OUTBOX_CHUNK

@cython.final
cdef class Shard:
    cdef readonly KeySet seen
    cdef Keys found
    cdef SuccessorGenerator successors, finisher
    cdef Expander expander
    cdef Outbox outbox
    cdef Index number, previous, current, cursor, stop, following, expanded, generated

    cdef void expand_alone(self, Index most)
    cdef int expand_batch(self, Index stop) except -1 nogil
    cdef int take(self, Keys keys, Index start, Index stop) except -1 nogil
    cdef void close_layer(self)
    cdef void look_for_goal(self)

cdef Index ROOM

cpdef bint is_growing_fast(Index size_before, Index size)

@cython.final
cdef class BreadthFirst:
    cdef readonly list shards
    cdef readonly Archive archive
    cdef readonly Index depth, size_before, size, positions
    cdef object pool

    cpdef void expand_some(self)
    cpdef bint has_work(self)
    cpdef void close_layer(self)
    cdef void keep_layer(self)
    cpdef Keys find_goal(self)
    cdef Keys found(self)

cdef Index CHUNK, BURST, WORTH_LOOKING_AHEAD
