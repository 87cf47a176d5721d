cimport cython
from huarong.engine.key_set cimport BLOCK, KeySet
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints
from huarong.engine.mover cimport Mover
from huarong.engine.tables cimport Tables

@cython.final
cdef class Sweep:
    cdef readonly Tables tables
    cdef readonly KeySet keys
    cdef readonly list layer_ends
    cdef readonly Index solvable, edges, components
    cdef Mover mover
    cdef object watch
    cdef Ints leader
    cdef bint joins

    cdef void take_from(self, Keys space, bint only_goals)
    cdef void spread(self, KeySet keys, Index start, Index stop)
    cdef Index expand_some(self, KeySet keys, Index start, Index stop) except -1 nogil
    cdef void join(self, Index one, Index other) noexcept nogil
    cdef Index root(self, Index number) noexcept nogil

cdef Index BURST
