cimport cython
from libc.math cimport floor
from huarong.engine.flood cimport Children, Expander
from huarong.engine.keys cimport KeySet, Keys
from huarong.engine.machine cimport Floats, Index, Ints, Words, bit
from huarong.engine.move_tables cimport quickest
from huarong.engine.successors cimport SuccessorGenerator
from huarong.heuristics.base cimport Heuristic
from huarong.search.statistics cimport Statistics

@cython.final
cdef class Nodes(Keys):
    cdef readonly Ints number
    cdef readonly Index left_waiting
    cdef readonly double priority

@cython.final
cdef class NodeEdges:
    cdef object budget
    cdef Ints parent, child
    cdef Index count

    cdef inline int reserve(self, Index extra) except -1

@cython.final
cdef class SearchGraph:
    cdef public Floats h
    cdef public Ints g, parent
    cdef public KeySet keys
    cdef object job, trace, budget
    cdef Statistics statistics
    cdef SuccessorGenerator successors
    cdef Expander expander
    cdef Nodes taken
    cdef NodeEdges edges
    cdef Ints numbers
    cdef Words closed
    cdef Index batch, estimated, until_check

    cdef int estimate_new_nodes(self, Heuristic heuristic) except -1
    cdef void weigh(self, Index start, Index stop) noexcept
    cdef double f(self, Index node) noexcept
    cdef void take(self, Index count, Index left_waiting) noexcept
    cdef Index first_goal(self, Nodes nodes) noexcept
    cdef NodeEdges expand(self, Nodes nodes)
    cdef NodeEdges expand_in_reading_order(self, Nodes node)
    cdef Index close(self, Nodes nodes) noexcept
    cdef NodeEdges link(self, Nodes nodes, Index first, Children children)
    cdef int add_nodes(self, Index first) except -1
    cdef int report(self, Nodes nodes) except -1

cdef Index START, NONE, UNREACHED, BETWEEN_CHECKS

@cython.final
cdef class Stack:
    cdef SearchGraph graph
    cdef Ints entries
    cdef Index size

    cdef int push(self, Index node) except -1
    cdef Nodes pop(self)

@cython.final
cdef class Frontier:
    cdef readonly Index size
    cdef SearchGraph graph
    cdef Index popped, spare, buckets, heap_size
    cdef Ints entries, top, g, heap, recent
    cdef Floats h, priority

    cpdef int push(self, Index node, double priority) except -1
    cpdef Nodes pop_best(self)
    cdef Nodes pop_batch(self)
    cpdef Nodes pop(self, Index most, double slack=*)
    cdef Index take_from_first_bucket(self, Index count, Index most) noexcept
    cdef void add_entries(self)
    cdef Index add_bucket(self, Index g, double h, double priority) except -1
    cdef void drop_first_bucket(self) noexcept
    cdef bint precedes(self, Index bucket, Index other) noexcept
    cdef Index more_room(self, Index used) except -1

cdef Index RECENT, EMPTY, ONE_BY_ONE, POPS_PER_TIE
