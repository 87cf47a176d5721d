cimport cython
from huarong.engine.moves.children cimport Expander
from huarong.engine.layers.edges cimport Edges
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Index
from huarong.engine.moves.move_table cimport quickest
from huarong.engine.moves.mover cimport Mover
from huarong.engine.layers.spread cimport Spread
from huarong.engine.encoding.tables cimport Tables

@cython.final
cdef class Sweep:
    cdef readonly Tables tables
    cdef readonly KeySet keys
    cdef readonly list layer_ends
    cdef readonly Index solvable, edges
    cdef Mover mover
    cdef object watch
    cdef Expander expander

    cdef void take_from(self, Keys space, bint only_goals)

cdef Index BURST
