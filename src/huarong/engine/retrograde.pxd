cimport cython
from huarong.engine.encoding cimport Encoding
from huarong.engine.flood cimport Expander
from huarong.engine.keys cimport KeySet, Keys
from huarong.engine.layered_search cimport Edges, LayeredSearch
from huarong.engine.machine cimport Index, Ints
from huarong.engine.move_tables cimport quickest
from huarong.engine.successors cimport SuccessorGenerator

@cython.final
cdef class Components:
    cdef readonly Index count
    cdef Ints leader

    cdef inline Index root(self, Index number) noexcept nogil

@cython.final
cdef class RetrogradeAnalysis:
    cdef readonly Encoding encoding
    cdef readonly KeySet keys
    cdef readonly list layer_ends
    cdef readonly Index solvable, edges
    cdef SuccessorGenerator successors
    cdef object limits
    cdef Expander expander

    cdef void take_from(self, Keys space, bint only_goals)

cdef Index BURST
