cimport cython
from huarong.engine.key_set cimport BLOCK, KeySet
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Word
from huarong.engine.mover cimport Mover
from huarong.engine.outbox cimport Outbox
from huarong.engine.rests cimport Rests

@cython.final
cdef class Shard:
    cdef readonly Mover mover
    cdef readonly KeySet seen
    cdef readonly Index previous, current, cursor, stop, following, found, expanded, generated
    cdef Outbox outbox
    cdef Rests rests
    cdef Word blockers
    cdef Index number

    cpdef void expand_alone(self, Index most, bint stops_at_goal)
    cdef int take(self, Keys keys, Index start, Index stop, bint uses_rests) except -1 nogil
    cdef void try_for_goal(self)
    cdef void close_layer(self)
    cdef void look_for_goal(self)
    cdef void note(self, Index index) noexcept nogil

cdef Index LEAN_FROM
