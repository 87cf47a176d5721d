cimport cython
from huarong.engine.machine cimport Floats, Index, Ints

@cython.final
cdef class Frontier:
    cdef object budget
    cdef Ints position, parent, g, follower, heap, recent
    cdef Floats rank, h
    cdef Index nodes, buckets, size

    cdef void push(self, Index position, Index parent, Index g, double h, double rank)
    cdef Index pop(self) noexcept
    cdef bint precedes(self, Index node, Index other) noexcept
    cdef void grow(self)

cdef Index RECENT, NONE, TAKEN
