cimport cython
from libc.math cimport sqrt
from huarong.engine.encoding cimport Group, Encoding
from huarong.engine.flood cimport Children
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints, Word, Words, bit, count_bits, scramble
from huarong.engine.successors cimport SuccessorGenerator

@cython.final
cdef class WorkMeter:
    cdef readonly object budget, poll
    cdef readonly Index expanded, generated
    cdef Index until_poll

    cdef int spend(self, Index expanded, Index generated, Index key_words) except -1 nogil

cdef Index BETWEEN_POLLS

@cython.final
cdef class Spots:
    cdef readonly Encoding encoding
    cdef readonly Index count
    cdef readonly Ints first, of, placement, group, size, row, col
    cdef Ints sides
    cdef Floats centre_row, centre_col
    cdef Words cells, border

    cdef void outline(self, Index spot, list[Index] offsets)
    cdef void mark(self, Words masks, Index first, Index cell) noexcept
    cdef double between_centres(self, Index one, Index other) noexcept nogil
    cdef Index beside(self, Index spot, Index direction) noexcept nogil
    cpdef Index apart(self, Index one, Index other) noexcept nogil
    cdef void measure(self, Ints queue, Index count, Ints steps) noexcept nogil

cdef Index FAR

cdef class Evaluator:
    cdef readonly Spots spots
    cdef readonly SuccessorGenerator successors
    cdef public Index needed, noise
    cdef readonly Ints wanted
    cdef Children children
    cdef Index slots
    cdef Ints standing, source, target, score, niche
    cdef Words code
    cdef Word seed

    cdef void begin_layer(self, Index depth) noexcept nogil
    cdef int rate(self, Index rows, Ints niches, Index first) except -1 nogil
    cdef Index expand(self, Keys keys, Index start, Index stop) except -1 nogil
    cdef Index filled(self, Index row) noexcept nogil
    cdef Word random_code(self, Word number) noexcept nogil

cdef Index NICHES, DROPPED
