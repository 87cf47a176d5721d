cimport cython
from huarong.engine.machine cimport Index, Ints
from huarong.engine.tiles.nodes cimport BATCH, Nodes
from huarong.search.tiles.expander cimport Expander

@cython.final
cdef class Probe:
    cdef object pulse, trace
    cdef bytes path
    cdef list branches
    cdef Expander expander
    cdef Nodes nodes
    cdef Ints batch_end, batch_moves
    cdef Index batch, bound, horizon, least_cut, expanded, generated, reported
    cdef bint is_slow

    cdef Index search(self, Index first, Index end, Index g) except -2 nogil
    cdef int expand(self, Index first, Index stop, Index g) except -1 nogil
    cdef branch_at(self, Index node)
    cdef void report(self, Index node)

cdef Index NONE, BETWEEN_PULSES
