cimport cython
from huarong.engine.machine cimport Index, Ints

@cython.final
cdef class Group:
    cdef readonly list pieces, anchors, goals, offsets
    cdef readonly str directions
    cdef readonly bint is_bitmap
    cdef readonly list fields
    cdef readonly Index first_slot

cdef Index OPEN, GATE, WALL

cdef bint fits(Ints terrain, list[Index] offsets, Index anchor, Index hardest)
cdef list[Index] roam(Ints terrain, object board, object piece, Group group, Index hardest)
cdef Index pack(list[Group] groups, Index most_pieces_in_fields)
cdef Index take(list[Index] room, Index bits)
