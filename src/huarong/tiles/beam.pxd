cimport cython
from huarong.engine.machine cimport Index, Ints, Shorts, Word, Words, scramble
from huarong.search.beams.evaluator cimport WorkMeter
from huarong.tiles.network cimport UNIT, NTupleNetwork, IncrementalScorer

cdef Index BINS, CROWDING, FINE, NONE

@cython.final
cdef class BeamNodes:
    cdef Index count
    cdef Ints score, gap, origin
    cdef Words signature

    cdef inline void add(self, Index score, Index gap, Index origin, Word signature) noexcept nogil

@cython.final
cdef class TileBeam:
    cdef IncrementalScorer scorer
    cdef WorkMeter meter
    cdef BeamNodes layer, children
    cdef Index width, longest, cells, gap_tile, per_visit, depth, idle, record
    cdef bint is_solved
    cdef Ints neighbours, origins, in_bin, path
    cdef Shorts boards, parents_boards
    cdef Words crowding, code, seen

    cdef void begin(self, Shorts start) noexcept nogil
    cdef bint advance(self) except -1 nogil
    cdef inline int expand(self, Index node) except -1 nogil
    cdef Index note_record(self) noexcept nogil
    cdef void keep_the_best(self, Index least) noexcept nogil
    cdef inline Index rank(self, Index child) noexcept nogil
    cdef void note_crowding(self) noexcept nogil
    cdef inline void keep(self, Index child, Index score) noexcept nogil
    cdef void retrace(self, Index origin) noexcept nogil
