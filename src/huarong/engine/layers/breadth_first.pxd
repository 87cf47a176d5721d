cimport cython
from huarong.engine.layers.archive cimport Archive
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Index
from huarong.engine.moves.mover cimport Mover
from huarong.engine.layers.shard cimport Shard

@cython.final
cdef class BreadthFirst:
    cdef readonly list shards
    cdef readonly Archive archive
    cdef readonly Index depth, size_before, size, positions
    cdef object pool

    cpdef void expand_some(self)
    cpdef bint has_work(self)
    cpdef void close_layer(self)
    cdef void keep_layer(self)
    cpdef Keys find_goal(self)
    cdef Keys found(self)

cdef Index CHUNK, BURST
