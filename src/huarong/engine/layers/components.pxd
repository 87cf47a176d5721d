cimport cython
from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Index, Ints

@cython.final
cdef class Components:
    cdef readonly Index count
    cdef Ints leader

    cdef inline Index root(self, Index number) noexcept nogil
