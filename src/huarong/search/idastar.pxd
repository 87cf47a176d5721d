cimport cython
from huarong.engine.machine cimport Index, Ints
from huarong.search.graph cimport UNREACHED, Graph

@cython.final
cdef class Deepening:
    cdef Graph graph
    cdef object budget
    cdef Ints stack, visited
    cdef Index top, iteration
    cdef double least_cut
    cdef bint was_cut

    cdef Index probe(self, double bound) except -2
    cdef void push(self, Index position, Index parent, Index g)
