cimport cython
from huarong.engine.flood cimport Expander
from huarong.engine.keys cimport KeySet, Keys
from huarong.engine.machine cimport Index, Ints, Word, scramble
from huarong.engine.move_tables cimport quickest
from huarong.engine.successors cimport SuccessorGenerator

cdef Index LARGEST_PART

@cython.final
cdef class BucketTable:
    cdef readonly KeySet seen
    cdef readonly Keys loaded, found
    cdef readonly Index generated
    cdef Keys bounds, spare, prefixes
    cdef KeySet distinct
    cdef SuccessorGenerator successors, finisher
    cdef Expander expander

    cdef Ints arrange(self, Ints ranks, Index distinct)
