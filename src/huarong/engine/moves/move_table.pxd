cimport cython
from huarong.engine.encoding.bit_union cimport BitUnion
from huarong.engine.moves.children cimport Expander
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Void, Word, Words, bit, count_bits, lowest_bit
from huarong.engine.moves.mover cimport Mover
from huarong.engine.encoding.tables cimport Tables

cpdef Expander quickest(Mover mover)

@cython.final
cdef class MoveTable(Expander):
    cdef Mover mover
    cdef Index blanks, cells, pages, until_open
    cdef Word floor
    cdef bint is_open
    cdef Ints sources, choose, first_move, page
    cdef Words movable, occupied, image, draft, filled
    cdef BitUnion covered, reflected
    cdef Keys changes

    cpdef Index expand(self, Keys keys, Index start, Index stop) except -1 nogil
    cpdef void open(self, Tables tables)
    cdef int find_pages(self, Index rows) except -1 nogil
    cdef void write_page(self, Index page, Word occupied)
    cdef Word image_code(self, Index placement) noexcept

cdef Index MOST_BLANKS, MOST_PAGES, PRICE_OF_A_PAGE
