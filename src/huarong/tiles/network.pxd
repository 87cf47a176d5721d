cimport cython
from libc.math cimport pow, sqrt
from huarong.engine.machine cimport Floats, Index, Ints, Shorts

cdef Index GAP, WALL, SYMBOLS, VIEW, UNIT, MARGIN
cdef double LEARNING_RATE, CAUTION, DISTANCE_COST, DISTANCE_POWER

cdef Index symbol_for(Index down, Index right) noexcept nogil

@cython.final
cdef class NTupleNetwork:
    cdef readonly Ints weights
    cdef Ints errors, mirrored, transposed
    cdef Floats squared_errors

    cdef void pair_windows(self)
    cdef void pair(self, Index window, Index mirrored, Index transposed) noexcept
    cdef void learn(self) noexcept nogil

@cython.final
cdef class IncrementalScorer:
    cdef Ints weights, errors, symbols, place, symbol_of, cost_of
    cdef Index cells, down, second_view

    cpdef void show(self, Shorts boards, Index number) noexcept nogil
    cpdef Index try_move(self, Index tile, Index cell, Index gap) noexcept nogil
    cdef void prefer(self, Shorts boards, Index better, Index worse) noexcept nogil
    cdef inline void put(self, Index tile, Index cell) noexcept nogil
    cdef inline Index change(self, Index view, Index at, Index symbol, Index blame) noexcept nogil
    cdef inline Index windows_over(self, Index view, Index at, Index here, Index blame) noexcept nogil
    cdef inline Index weigh(self, Index index, Index blame) noexcept nogil
