cimport cython
from huarong.engine.moves.children cimport Children, Expander
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints
from huarong.engine.moves.move_table cimport quickest
from huarong.engine.moves.mover cimport Mover
from huarong.heuristics.base cimport Heuristic
from huarong.search.statistics cimport Statistics

@cython.final
cdef class Nodes(Keys):
    cdef readonly Ints number
    cdef readonly Index left_waiting
    cdef readonly double priority

@cython.final
cdef class Edges:
    cdef Ints parent, child
    cdef Index count

@cython.final
cdef class SearchGraph:
    cdef public Floats h
    cdef public Ints g, parent
    cdef public KeySet keys
    cdef object job, trace, budget
    cdef Statistics statistics
    cdef Mover mover
    cdef Expander expander
    cdef Nodes taken
    cdef Edges edges
    cdef Ints numbers
    cdef Index estimated, until_check

    cdef int estimate_new_nodes(self, Heuristic heuristic) except -1
    cdef void take(self, Index count, Index left_waiting) noexcept
    cdef Index first_goal(self, Nodes nodes) noexcept
    cdef Edges expand(self, Nodes nodes)
    cdef Edges expand_in_reading_order(self, Nodes node)
    cdef Edges link(self, Nodes nodes, Children children)
    cdef int add_nodes(self, Index first) except -1
    cdef int report(self, Nodes nodes) except -1

cdef Index START, NONE, UNREACHED, BETWEEN_CHECKS
