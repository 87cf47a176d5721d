cimport cython
from huarong.engine.machine cimport Index, Shorts, Word, bit, lowest_bit, scramble
from huarong.search.beams.evaluator cimport WorkMeter
from huarong.tiles.beam cimport TileBeam
from huarong.tiles.network cimport UNIT, NTupleNetwork

cdef Index WIDTH, SPACING, PATIENCE, FEWEST_STEPS

@cython.final
cdef class NetworkTrainer:
    cdef NTupleNetwork network
    cdef WorkMeter meter
    cdef TileBeam beam
    cdef Shorts boards
    cdef Index cells, gap, patience, steps, most_steps
    cdef Word state

    cdef void scramble(self) noexcept nogil
    cdef int play(self) except -1 nogil
    cdef Index draw_rival(self) noexcept nogil
    cdef void review(self) noexcept nogil
    cdef inline void step(self, Index direction) noexcept nogil
    cdef inline Word random(self) noexcept nogil
