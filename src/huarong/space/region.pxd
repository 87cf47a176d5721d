cimport cython
from huarong.engine.encoding.key_set cimport KeySet
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.encoding.tables cimport Tables
from huarong.engine.layers.edges cimport Edges
from huarong.engine.machine cimport Index, Ints
from huarong.engine.moves.mover cimport Mover

@cython.final
cdef class Region:
    cdef readonly KeySet keys
    cdef readonly Mover mover
