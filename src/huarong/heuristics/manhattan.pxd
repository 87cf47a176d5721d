from huarong.engine.groups cimport Group
from huarong.engine.machine cimport Index, Ints
from huarong.engine.tables cimport Tables
from huarong.heuristics.base cimport Heuristic

cdef class Manhattan(Heuristic):
    cdef Ints distance, slots, ends, needed, nearest
    cdef Index kinds

    cdef double value(self, Index row) noexcept nogil
