cimport cython
from huarong.engine.moves.children cimport Expander
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Index, Ints
from huarong.engine.moves.move_table cimport quickest
from huarong.engine.moves.mover cimport Mover
from huarong.engine.layers.outbox cimport Outbox

@cython.final
cdef class Shard:
    cdef readonly KeySet seen
    cdef Keys found
    cdef Mover mover, finisher
    cdef Expander expander
    cdef Outbox outbox
    cdef Index number, previous, current, cursor, stop, following, expanded, generated

    cdef void expand_alone(self, Index most)
    cdef int expand_batch(self, Index stop) except -1 nogil
    cdef int take(self, Keys keys, Index start, Index stop) except -1 nogil
    cdef void close_layer(self)
    cdef void look_for_goal(self)
    cdef void note_goals(self, Keys keys, Index start, Index stop) noexcept nogil
    cdef void note(self, Keys keys, Index index) noexcept nogil

cdef Index ROOM, LEAN_FROM
