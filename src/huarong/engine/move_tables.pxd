cimport cython
from huarong.engine.encoding cimport Encoding, Group
from huarong.engine.flood cimport Expander, Flood
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Bytes, Index, Ints, Void, Word, Words, bit, lowest_bit
from huarong.engine.positions cimport BitUnion
from huarong.engine.successors cimport SuccessorGenerator

cdef Index MOST_BLANKS, MOST_PAGES, PRICE_OF_A_PAGE

cpdef Expander quickest(SuccessorGenerator successors)

@cython.final
cdef class LaneMoveTable(Expander):
    cdef Index most_steps
    cdef BitUnion backward, forward
    cdef Words no_step_back, no_step_on

    cpdef Index expand(self, Keys keys, Index start, Index stop) except -1 nogil

cdef BitUnion blocked_steps(Encoding encoding, Index direction)

@cython.final
cdef class BlankMoveTable(Expander):
    cdef SuccessorGenerator successors
    cdef Index blanks, pages, until_open
    cdef Word floor
    cdef bint is_open
    cdef Ints sources, choose, page
    cdef Words movable, occupied, image, image_of, filled
    cdef Bytes moves
    cdef BitUnion covered, reflected

    cpdef Index expand(self, Keys keys, Index start, Index stop) except -1 nogil
    cpdef void open(self, Encoding encoding)
