cimport cython
from huarong.engine.flood cimport Flood
from huarong.engine.groups cimport Group
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Word, Words, bit, lowest_bit
from huarong.engine.mirror cimport Mirror
from huarong.engine.tables cimport Tables

@cython.final
cdef class Book:
    cdef Index blanks, cells
    cdef Word floor
    cdef bint folds
    cdef Ints first, last
    cdef Words covered, reflected, images
    cdef Keys changes

    cdef void tabulate(self, Tables tables, Ints sources, Mirror mirror)
    cdef void write_page(self, Index page, Flood flood, Ints sources, Mirror mirror)
    cdef void expand(self, Keys keys, Index start, Index rows, Keys children, Flood flood) noexcept nogil

cdef Index MOST_PAGES
