cimport cython
from huarong.engine.encoding cimport Encoding
from huarong.engine.flood cimport Expander, Flood
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Void, Word
from huarong.engine.mirror cimport Mirror
from huarong.engine.positions cimport Positions

@cython.final
cdef class SuccessorGenerator(Expander):
    cdef readonly Encoding encoding
    cdef readonly Positions parents
    cdef Flood flood
    cdef Mirror mirror
    cdef bint folds
    cdef Positions images
    cdef Ints image_of
    cdef Keys image_keys

    cpdef Index expand(self, Keys keys, Index start, Index stop) except -1 nogil
    cdef int note_goals_ahead(self, Keys keys, Index start, Index stop, Keys found) except -1 nogil
    cdef str path_of(self, Index child)
    cdef void advance(self, Keys key, Index child)
    cpdef Keys fold(self, Keys key)
