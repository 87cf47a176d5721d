from huarong.engine.machine cimport Index, Ints
from huarong.engine.tiles.nodes cimport Moves, Nodes
from huarong.heuristics.linear_conflict cimport LinearConflict, apart
from huarong.heuristics.tiles.tracker cimport Tracker

cdef class ConflictTracker(Tracker):
    cdef LinearConflict lines
    cdef Ints board

    cdef int rate(self, Nodes nodes, Moves moves) except -1 nogil
    cdef Index terms(self, Index tile, Index cell, Index other, bint is_vertical) noexcept nogil
