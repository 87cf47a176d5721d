cimport cython
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Index, Ints
from huarong.search.anytime.candidates cimport Candidates
from huarong.search.anytime.effort cimport Effort
from huarong.search.anytime.guides.guide cimport DROPPED, NICHES, Guide

@cython.final
cdef class Beam:
    cdef Guide guide
    cdef Effort effort
    cdef KeySet seen
    cdef Keys layer, signatures
    cdef Candidates candidates
    cdef Ints parent, target, niches, numbers, cursor, end, record
    cdef Index idle

    cdef void begin(self, Keys path, Index width)
    cdef Index expand_layer(self) except -2 nogil
    cdef void sign(self, Guide guide, Index first_node) noexcept nogil
    cdef Index gather(self, Guide guide, Index first_node) noexcept nogil
    cdef int choose_layer(self, Index width) except -1 nogil
    cdef Index find_niches(self) noexcept nogil
    cdef Index take(self, Index rank, Index end, Index share) except -1 nogil
    cdef void retrace(self, Index last, Keys path)

cdef Index NONE
