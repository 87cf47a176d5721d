from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints, Word, count_bits, lowest_bit
from huarong.search.beams.evaluator cimport DROPPED, FAR, Evaluator, NICHES, Spots

cdef class GoalDistance(Evaluator):
    cdef readonly Ints is_frozen
    cdef public Ints due_slots
    cdef public Index gap_weight
    cdef Ints steps, cost, queue, total

    cdef int rate(self, Index rows, Ints niches, Index first) except -1 nogil

cdef class Obstruction(GoalDistance):
    cdef double distance_decay, detour_decay, straying, remoteness
    cdef Index scattering, visiting, most_lag, pages, first_slot, end_slot, foremost, hindmost
    cdef Floats size_weight, need, nearness
    cdef Ints owner, penalty, visits, away, leader, page, scatter, waiting

    cdef void begin_layer(self, Index depth) noexcept nogil
    cdef int rate(self, Index rows, Ints niches, Index first) except -1 nogil
    cdef Index room_beside(self, Index spot, Index row, Index lifted) noexcept nogil
    cdef void rate_parent(self, Index row) noexcept nogil
    cdef Index page_for(self, Index leader) noexcept nogil
    cdef Index step_onward(self, Index leader) noexcept nogil
    cdef void find_way(self, Index leader) noexcept nogil
    cdef void find_nearness(self, Index leader, Index ahead) noexcept nogil
    cdef Index reach(self, Index cell, double steps, Index count) noexcept nogil
    cdef double cover(self, Index spot, Floats values, double least) noexcept nogil

cdef Index CLOSED, MOST_PENALTIES, UNIT

cdef class PathDistance(Evaluator):
    cdef Index length, slack, lookahead, stride, best, most_left
    cdef Ints detour, totals, nearest

    cdef void tabulate(self, Index waypoint, Index penalty, Index step_penalty) noexcept nogil
    cdef void begin_layer(self, Index depth) noexcept nogil
    cdef int rate(self, Index rows, Ints niches, Index first) except -1 nogil

cdef Index MOVE, BEHIND
