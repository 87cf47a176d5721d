from huarong.engine.encoding cimport Encoding
from huarong.engine.machine cimport Index, Ints
from huarong.heuristics.base cimport Heuristic

cdef class LinearConflict(Heuristic):
    cdef Index height, width
    cdef Ints home_row, home_col, slots, board, tails

    cdef double value(self, Index row) noexcept nogil
    cdef Index must_leave(self, Index line, bint is_row) noexcept nogil

cdef Index apart(Index one, Index other) noexcept nogil
