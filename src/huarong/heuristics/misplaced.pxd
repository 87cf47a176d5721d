from huarong.engine.machine cimport Index
from huarong.heuristics.base cimport Heuristic

cdef class Misplaced(Heuristic):
    cdef double value(self, Index row) noexcept nogil
