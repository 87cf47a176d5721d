cimport cython
from huarong.engine.book cimport Book
from huarong.engine.flood cimport Flood
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Void, Word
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
    cdef Book book
    cdef Index book_price
    cdef bint folds, has_book
    cdef Positions images
    cdef Ints arrived, image_of
    cdef Keys image_keys

    cpdef void practise(self, Index expanded)
    cpdef Index expand_quickly(self, Keys keys, Index start, Index stop) noexcept nogil
    cdef Index expand(self, Keys keys, Index start, Index stop) noexcept nogil
    cpdef Keys fold(self, Keys key)
