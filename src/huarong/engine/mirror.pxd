cimport cython
from huarong.engine.encoding cimport Group, Encoding
from huarong.engine.machine cimport Index, Ints

@cython.final
cdef class Mirror:
    cdef Ints image, first_mate, end_mate

cdef list[Index] reflect(list[Index] anchors, Index width, Index piece_width)
