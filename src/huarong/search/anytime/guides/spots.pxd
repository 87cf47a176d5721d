cimport cython
from huarong.engine.encoding.groups cimport Group
from huarong.engine.encoding.tables cimport Tables
from huarong.engine.machine cimport Index, Ints

@cython.final
cdef class Spots:
    cdef readonly Tables tables
    cdef readonly Index count
    cdef readonly Ints first, of, placement, group, size, row, col

    cpdef Index apart(self, Index one, Index other) noexcept nogil
    cdef void measure(self, Ints queue, Index count, Ints steps) noexcept nogil

cdef Index FAR
