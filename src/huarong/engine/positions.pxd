cimport cython
from huarong.engine.encoding cimport Group
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Void, Word, Words, bit, lowest_bit
from huarong.engine.encoding cimport Encoding

@cython.final
cdef class Positions:
    cdef readonly Encoding encoding
    cdef readonly Index capacity
    cdef readonly Ints placed
    cdef readonly Words occupied
    cdef Ints bitmaps_end, origin, word, shift
    cdef Words bitmap_mask, field_mask
    cdef list pieces

    cdef void load(self, Keys keys, Index start, Index stop) noexcept nogil
    cdef bint is_goal(self, Keys keys, Index index) noexcept nogil
    cdef Index next_goal(self, Keys keys, Index start, Index stop) noexcept nogil
    cdef void note_goals(self, Keys keys, Index start, Index stop, Keys found) noexcept nogil
    cpdef object board(self, Keys keys, Index index)
    cpdef object piece(self, Index placement)

@cython.final
cdef class BitUnion:
    cdef Words by_byte
    cdef Index bits

    cdef void append(self, Word mask) noexcept
    cdef void look_up(self, Keys keys, Index start, Index count, Words unions) noexcept nogil
