cimport cython
from huarong.engine.machine cimport Index, Ints, Words

@cython.final
cdef class Nodes:
    cdef object budget
    cdef Index cells, span, count, capacity
    cdef Ints board, gap, h, state, origin, move
    cdef Words notes

    cdef void grow(self, Index extra)
    cdef Index first_goal(self, Index start, Index stop, Index h_of_goal) noexcept nogil
    cdef bint is_goal(self, Index node) noexcept nogil

@cython.final
cdef class Moves:
    cdef Index count
    cdef Ints node, direction, cell, tile, h

cdef Index BATCH
