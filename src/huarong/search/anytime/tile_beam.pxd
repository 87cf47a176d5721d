cimport cython
from huarong.engine.machine cimport Index, Ints, Word, Words, scramble
from huarong.engine.tiles.nodes cimport BATCH, Nodes
from huarong.heuristics.tiles.tracker cimport Tracker
from huarong.search.anytime.effort cimport Effort
from huarong.search.tiles.expander cimport Expander

@cython.final
cdef class TileBeam:
    cdef Expander expander
    cdef Effort effort
    cdef Nodes layer, children
    cdef Index width
    cdef Word seed
    cdef Words seen
    cdef Ints score, with_score

    cdef void score_layer(self) noexcept nogil
    cdef int expand(self, Index worst_score, Index most_h) except -1 nogil
    cdef Index last_score_to_fit(self) noexcept nogil

cdef Index TIES, SEEN
