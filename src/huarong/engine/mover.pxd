cimport cython
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Void, Word, Words
from huarong.engine.mirror cimport Mirror
from huarong.engine.positions cimport Positions
from huarong.engine.tables cimport Tables

@cython.final
cdef class Mover:
    cdef readonly Tables tables
    cdef readonly Positions parents
    cdef readonly Keys children
    cdef readonly Ints parent_of, arc_of
    cdef readonly Index batch
    cdef Mirror mirror
    cdef bint folds
    cdef Index turns
    cdef Word flood
    cdef Ints queue, reflected, reflected_slots
    cdef Words reached, reflected_key

    cdef Index expand(self, Keys keys, Index start, Index stop) noexcept nogil
    cpdef Keys fold(self, Keys key)

cdef Index BATCH, BATCH_WORDS
