cimport cython
from huarong.engine.key_set cimport BLOCK, KeySet
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints
from huarong.engine.mover cimport Mover
from huarong.heuristics.base cimport Heuristic

@cython.final
cdef class Graph:
    cdef object job, trace
    cdef Mover mover
    cdef Heuristic heuristic
    cdef KeySet seen
    cdef Floats h
    cdef Ints g, parent, taken_numbers, children
    cdef Keys taken
    cdef Index expanded, generated, next_check, between_checks
    cdef double checked_at

    cdef bint is_goal(self, Index number) noexcept
    cdef int take(self, Index number, Index waiting) except -1
    cdef Index expand(self) except -1
    cdef Index parent_of(self, Index child) noexcept
    cdef void meet(self, Index first)
    cdef Index count_below(self, Index length)
    cdef void check(self, Index depth)

cdef Index UNREACHED
