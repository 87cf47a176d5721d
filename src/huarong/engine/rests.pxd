cimport cython
from huarong.engine.key_set cimport KeySet
from huarong.engine.machine cimport Index, Words
from huarong.engine.mover cimport Mover

@cython.final
cdef class Rests:
    cdef Mover mover
    cdef Words notes
    cdef Index dropped

    cdef bint help_with(self, Index layer_size) noexcept
    cdef void note(self, KeySet seen, Index start, Index count) noexcept nogil
    cdef void apply(self, Index start, Index stop) noexcept nogil

cdef Index SIZE
