cimport cython
from huarong.engine.groups cimport Group
from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index, Ints, Word, Words, bit
from huarong.engine.positions cimport Positions
from huarong.engine.tables cimport Tables

@cython.final
cdef class PatternSpace:
    cdef Tables tables
    cdef bint goes_on, turns
    cdef Index pieces, field_words, width, places_to_fill
    cdef Ints slot, word, shift, follows_mate, filler_slots, spots, moved, queue
    cdef Words mask, occupied, filler, reached
    cdef Word flood
    cdef Keys found

    cdef Index lay_out_fields(self, list[Group] kept)
    cdef void project(self, Positions positions, Index row)
    cdef void add_key(self)
    cdef void load(self, Keys keys, Index index) noexcept
    cdef bint is_goal(self) noexcept
    cdef void move_kept(self)
    cdef void move_filler(self)
    cdef void move(self, Index piece, Index source)
    cdef void set_down(self, Index piece, Index target)
    cdef Index placement(self, Index piece) noexcept
    cdef bint can_step(self, Index placement) noexcept
    cdef bint is_empty(self, Index placement) noexcept
    cdef void toggle(self, Index placement) noexcept

cdef Index NO_PIECE
