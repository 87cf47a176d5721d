cimport cython
from huarong.engine.machine cimport Floats, Index, Ints

@cython.final
cdef class Frontier:
    cdef object budget
    cdef Ints position, g, follower, heap, spare, recent
    cdef Floats rank, h
    cdef Index buckets, size

    cdef int push(self, Index position, Index g, double h, double rank) except -1
    cdef Index pop(self) noexcept
    cdef bint ties_with(self, Index g, double h) noexcept
    cdef void drop_first_bucket(self) noexcept
    cdef bint precedes(self, Index node, Index other) noexcept
    cdef void grow(self)

cdef Index RECENT, NONE, TAKEN
