cimport cython
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.machine cimport Index, Ints
from huarong.engine.moves.children cimport Children

@cython.final
cdef class Edges:
    cdef object budget
    cdef Index count
    cdef Ints sources, targets, numbers

    cdef int add(self, KeySet keys, Index first_parent, Children children) except -1 nogil
