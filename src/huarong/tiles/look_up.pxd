cimport cython
from huarong.engine.machine cimport (
    Index, Ints, Shorts, Word, Words, bit, count_bits, item, prefetch, prefetch_word, scramble
)
from huarong.tiles.evaluation cimport BATCH, Moves, TileNodes
from huarong.tiles.ranking cimport NO_EDGE, Layouts
from huarong.tiles.ranking cimport rank_of
from huarong.heuristics.base cimport Heuristic
from huarong.tiles.evaluation cimport Evaluation

@cython.final
cdef class LookUp:
    cdef Layouts layouts
    cdef Index size, order_count, row, dark_in_goal
    cdef Word goal, tag, dark_cells
    cdef Ints edges, tiles, cell, direction
    cdef Shorts turns, places
    cdef Words bits

    cdef Word state_of(self, Ints cell_of, Index gap, Words memo) noexcept nogil
    cdef Index distance(self, Word state, Words memo) noexcept nogil
    cdef Word way_down(self, Word state) noexcept nogil
    cdef Word move_code(self, Index tile, Index direction) noexcept
    cdef inline Index edge_for(self, Word state, Word move_code) noexcept nogil
    cdef inline Word follow(self, Word state, Index edge) noexcept nogil
    cdef inline Word with_distance(self, Word followed) noexcept nogil
    cdef inline Word stored_bit(self, Word state) noexcept nogil
    cdef inline Index word_of(self, Word state) noexcept nogil

cdef class PatternEvaluation(Evaluation):
    cdef tuple look_ups
    cdef Index collections
    cdef Ints ends, index, edge, slot, total, misses, cell_of, look_up_of
    cdef Words cache, before, after, key, memo, move_codes

    cdef Index begin(self, TileNodes nodes) except -1
    cdef int rate(self, TileNodes nodes, Moves moves) except -1 nogil
    cdef inline void find_slots(self, TileNodes nodes, Moves moves) noexcept nogil
    cdef inline Index read_cache(self, Index count) noexcept nogil
    cdef inline void find_edges(self, Index misses) noexcept nogil
    cdef inline void follow_edges(self, Index misses) noexcept nogil
    cdef inline void read_distances(self, Index misses) noexcept nogil
    cdef void update(self, TileNodes children, Index first, Moves moves) noexcept nogil

cdef Index CACHE_BITS, NO_LOOK_UP
