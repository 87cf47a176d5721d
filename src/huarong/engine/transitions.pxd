cimport cython
from huarong.engine.arrays cimport Grids, GridPacker, SignedShorts
from huarong.engine.encoding cimport Encoding
from huarong.engine.flood cimport Children
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Bytes, Index, Ints, Word, Words, scramble
from huarong.engine.successors cimport SuccessorGenerator

@cython.final
cdef class Transitions:
    cdef readonly Grids grids
    cdef readonly GridPacker packer
    cdef readonly SuccessorGenerator successors
    cdef Encoding encoding
    cdef Children children
    cdef Ints place
    cdef Words highest_draw

    cdef inline void list_by_parent(self, Ints moves, Index count, Index first, Index rows) noexcept nogil
    cdef inline void draw_children(self, Index rows, Word seed) noexcept nogil
