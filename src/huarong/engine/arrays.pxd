cimport cython
from huarong.engine.encoding cimport Group
from huarong.engine.keys cimport Keys
from huarong.engine.positions cimport Positions
from huarong.engine.encoding cimport Encoding
from huarong.engine.machine cimport Index, Ints, Word, Words

ctypedef short[::1] SignedShorts
ctypedef const short[::1] FrozenShorts

@cython.final
cdef class Grids:
    cdef Encoding encoding
    cdef Positions positions
    cdef Ints walls, first_part, slot, offset, code
    cdef Index wall

    cdef void paint(self, Keys keys, Index start, Index stop, SignedShorts cells, Index area) noexcept nogil

cdef Index BATCH, NONE

@cython.final
cdef class GridPacker:
    cdef Encoding encoding
    cdef Grids grids
    cdef Index area
    cdef Ints page, placement, size, seen, found, found_slot
    cdef Words covered
    cdef bint are_singles

    cdef inline bint pack(self, FrozenShorts cells, Index corner, Keys keys) noexcept nogil
    cdef inline bint find_pieces(self, FrozenShorts cells, Index corner) noexcept nogil
    cdef inline bint cover(self, FrozenShorts cells, Index corner, Index placement, Index code) noexcept nogil
    cdef inline bint rank_pieces(self) noexcept nogil
