cimport cython
from huarong.engine.moves.children cimport Expander
from huarong.engine.layers.edges cimport Edges
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.machine cimport Index

@cython.final
cdef class Spread:
    cdef readonly list layer_ends
    cdef readonly Index edges
    cdef KeySet keys
    cdef Edges unseen
    cdef object watch, onlooker
    cdef list moves, free
    cdef Index start
    cdef bint is_shown

    cpdef bint add_layer(self)
    cdef bint close_layer(self)
    cdef Index expand_some(self, Expander expander, Index start, Index stop) except -1 nogil

cdef Index BURST
