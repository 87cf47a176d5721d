cimport cython
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Word, Words, bit

@cython.final
cdef class Group:
    cdef readonly list pieces, anchors, goals, offsets
    cdef readonly str directions
    cdef readonly bint is_bitmap
    cdef readonly list fields
    cdef readonly Index first_slot
    cdef readonly tuple kind
    cdef Index width, last_row, last_col
    cdef Ints index_at

    cdef Index index(self, Index row, Index col) noexcept
    cpdef Index field_bits(self)
    cdef void roam(self, Index row, Index col, Ints terrain, Index hardest, Ints waiting)
    cdef Index visit(self, Index row, Index col, Ints terrain, Index hardest, Ints waiting, Index count)

cdef Index OPEN, GATE, WALL

cdef Index pack(list[Group] groups, Index most_pieces_in_fields)
cdef Index take(list[Index] room, Index bits)

@cython.final
cdef class Encoding:
    cdef readonly object puzzle, budget
    cdef readonly str metric
    cdef readonly list groups, pieces
    cdef readonly Index width, floor, key_words, board_words, filler_words
    cdef readonly Index slots, placements, blanks, fan, places_to_fill
    cdef readonly bint is_ordered, is_all_bitmaps

    cdef readonly Ints bit_of, cell_of, first, inset, mate_above, mate_below
    cdef readonly Ints slot, anchor, is_goal, footprint, word, target
    cdef readonly Words code, cells, halo, needs
    cdef readonly Words goal_mask, goal_value

    cdef void number_floor(self, object board)
    cpdef Ints placements_of(self, list[Index] slots)
    cdef Ints placement_of_each_bit(self)
    cdef Index first_cell(self, Index placement) noexcept
    cdef void add_slot(self, Group group, Index slot, Index rank, Index footprint)
    cdef void add_arcs(self, Group group, Index slot)
    cdef void require_goal(self, Group group)
    cpdef Keys pack(self, object pieces)

cdef Index FAR
cdef Word EVERY_CELL
