from huarong.engine.machine cimport Index
from huarong.heuristics.write_up cimport Position, WriteUp

cdef class CorridorLiteral(WriteUp):
    cdef Index estimate(self, Position position) noexcept nogil
