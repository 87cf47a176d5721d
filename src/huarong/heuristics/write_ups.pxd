cimport cython
from huarong.engine.encoding cimport Encoding
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Word, Words, bit, count_bits
from huarong.engine.positions cimport BitUnion
from huarong.heuristics.base cimport BATCH, Heuristic

@cython.final
cdef class Position:
    cdef Index row, col
    cdef Word singles, wides, talls, others

    cdef void set_up(self, Word marks) noexcept nogil
    cdef Index manhattan(self) noexcept nogil
    cdef Index filled(self, Word cells) noexcept nogil
    cdef Index pieces_on(self, Word cells) noexcept nogil
    cdef Index wides_on(self, Word cells) noexcept nogil
    cdef Index tops_on(self, Word cells) noexcept nogil
    cdef Word below(self, Index rows) noexcept nogil
    cdef Word inner_side(self, Index row) noexcept nogil

cdef class WriteUp(Heuristic):
    cdef Position position
    cdef BitUnion marks
    cdef Words marks_of_batch

    cdef void evaluate_batches(self, Keys keys, Index start, Index stop, Floats values) noexcept nogil
    cdef Index estimate(self, Position position) noexcept nogil

cdef Word GOAL_SQUARE, GOAL_ROWS, BOARD

cdef Word block(Index row, Index col, Index height, Index width) noexcept nogil

cdef class Gap(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil

cdef class GapLiteral(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil

cdef class GoalBlockers(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil

cdef class GoalOccupied(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil

cdef class Corridor(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil

cdef class CorridorLiteral(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil

cdef class Adjacent(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil
