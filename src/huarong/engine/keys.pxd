cimport cython
from huarong.engine.machine cimport Index, Ints, Void, Word, Words, bit, prefetch, prefetch_word, scramble

cdef class Keys:
    cdef readonly Index width, count, capacity
    cdef readonly Words words
    cdef readonly object budget

    cpdef void reserve(self, Index extra)
    cdef void resize(self, Index capacity, Index first)
    cpdef void extend(self, Keys other, Index start, Index stop)
    cpdef void extend_backward(self, Keys other)
    cdef void copy(self, Keys other, Index start, Index stop) noexcept nogil
    cpdef void clear(self)
    cdef void keep_smallest(self, Keys other, Index index) noexcept nogil
    cdef int compare(self, Index index, Keys other, Index other_index) noexcept nogil

@cython.final
cdef class KeySet(Keys):
    cdef Ints slots
    cdef Index size
    cdef Word tag_mask
    cdef Ints scratch
    cdef Words codes

    cpdef void forget(self, Index first, Index extra)
    cdef void rebuild(self, Index capacity, Index first)
    cpdef int add(self, Keys other, Index start, Index stop) except -1 nogil
    cdef Index fill(self, Keys other, Index start, Index stop) noexcept nogil
    cdef int add_and_number(self, Keys other, Ints numbers) except -1 nogil
    cdef void look_up(self, Keys other, Index start, Index stop, Ints numbers, Index at) noexcept nogil
    cpdef Index find(self, Keys other, Index index)
    cdef Index lowest_number(self, Keys other, Index start, Index stop) noexcept nogil
    cdef void note_shared(self, Keys other, Index start, Index stop, Keys found) noexcept nogil
    cdef void wipe(self) noexcept nogil
    cdef void index_all(self)

cdef Index BLOCK, ROOMY, FAIRLY_ROOMY, VAST, MOST_KEYS, BETWEEN_PAUSES
