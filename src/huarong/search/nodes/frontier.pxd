cimport cython
from huarong.engine.machine cimport Floats, Index, Ints
from huarong.search.nodes.search_graph cimport Nodes, SearchGraph

@cython.final
cdef class Frontier:
    cdef readonly Index size
    cdef SearchGraph graph
    cdef Index popped, spare, buckets, heap_size
    cdef Ints entries, top, g, heap, recent
    cdef Floats h, priority

    cpdef int push(self, Index node, double priority) except -1
    cpdef Nodes pop_best(self)
    cpdef Nodes pop(self, Index most)
    cdef Index take_from_first_bucket(self, Index count, Index most) noexcept
    cdef void add_entries(self)
    cdef Index add_bucket(self, Index g, double h, double priority) except -1
    cdef void drop_first_bucket(self) noexcept
    cdef bint precedes(self, Index bucket, Index other) noexcept
    cdef Index more_room(self, Index used) except -1

cdef Index RECENT, EMPTY, ONE_BY_ONE, POPS_PER_TIE
