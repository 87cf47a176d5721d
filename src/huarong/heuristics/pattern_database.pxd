cimport cython
from huarong.engine.key_set cimport BLOCK, KeySet
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints
from huarong.engine.positions cimport Positions
from huarong.engine.tables cimport Tables
from huarong.heuristics.base cimport BATCH, Heuristic
from huarong.heuristics.pattern_space cimport PatternSpace

@cython.final
cdef class Database:
    cdef PatternSpace space
    cdef bint filler_is_free
    cdef object watch
    cdef readonly KeySet keys
    cdef Floats distances
    cdef Ints numbers

    cdef void add_to(self, Floats values, Index start, Positions positions, Index count)
    cdef Index learn(self, Positions positions, Index row)
    cdef void measure(self, Keys component)
    cdef void close(self, KeySet keys, Index start, Index movers)
    cdef void spread(self, KeySet keys, Index start, Index stop, Index movers)
    cdef void visit(self, Keys keys, Index index)

cdef class PatternSum(Heuristic):
    cdef public str name
    cdef list databases

    cpdef void evaluate(self, Keys keys, Index start, Index stop, Floats values)

cdef Index KEPT, FILLER, BETWEEN_CHECKS
