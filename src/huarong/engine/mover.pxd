cimport cython
from huarong.engine.flood cimport Flood
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Void, Words
from huarong.engine.mirror cimport Mirror
from huarong.engine.positions cimport Positions
from huarong.engine.tables cimport Tables

@cython.final
cdef class Mover:
    cdef readonly Tables tables
    cdef readonly Positions parents
    cdef readonly Keys children
    cdef readonly Index batch
    cdef Flood flood
    cdef Mirror mirror
    cdef bint folds
    cdef Positions images
    cdef Ints image_of
    cdef Words image_keys

    cdef Index expand(self, Keys keys, Index start, Index stop) noexcept nogil
    cpdef Keys fold(self, Keys key)
