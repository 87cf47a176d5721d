cimport cython
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints, Words
from huarong.heuristics.base cimport Heuristic
from huarong.heuristics.linear_conflict cimport LinearConflict, apart
from huarong.heuristics.piece_by_piece cimport PieceByPiece

@cython.final
cdef class TileNodes:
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

cdef class Evaluation:
    cdef Heuristic heuristic
    cdef Index cells, span
    cdef Ints first
    cdef Keys keys
    cdef Floats values

    cdef Index begin(self, TileNodes nodes) except -1
    cdef int rate(self, TileNodes nodes, Moves moves) except -1 nogil
    cdef void update(self, TileNodes children, Index first, Moves moves) noexcept nogil
    cdef void pack(self, TileNodes nodes, Index node, Index moved) noexcept

cdef class CostEvaluation(Evaluation):
    cdef Ints costs

    cdef int rate(self, TileNodes nodes, Moves moves) except -1 nogil

cdef class ConflictEvaluation(Evaluation):
    cdef LinearConflict lines

    cdef int rate(self, TileNodes nodes, Moves moves) except -1 nogil
    cdef void swap(self, Index cell, Index other) noexcept nogil
    cdef Index terms(self, Index tile, Index cell, Index other, bint is_vertical) noexcept nogil
