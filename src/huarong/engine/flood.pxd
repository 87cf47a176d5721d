cimport cython
from huarong.engine.machine cimport Index, Ints, Void, Word, Words, bit
from huarong.engine.positions cimport Positions
from huarong.engine.tables cimport Tables

@cython.final
cdef class Flood:
    cdef Tables tables
    cdef Positions positions
    cdef Index turns, most_moves, count
    cdef bint can_circle
    cdef Ints loose, queue, row, source, target
    cdef Words resting, reached

    cdef void find_moves(self, Index rows) noexcept nogil
    cdef Index find_moves_among(self, Ints sources, Index first, Word occupied) noexcept nogil
    cdef void spread(self, Index loose) noexcept nogil
    cdef str spell(self, Index move)

cdef Index MOST_ROWS, BATCH_WORDS
