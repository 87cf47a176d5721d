from huarong.engine.encoding.keys cimport Keys
from huarong.engine.machine cimport Floats, Index, Ints
from huarong.engine.tiles.nodes cimport BATCH, Moves, Nodes
from huarong.heuristics.base cimport Heuristic
from huarong.heuristics.piece_by_piece cimport PieceByPiece
from huarong.heuristics.weighted cimport Weighted

cdef class Tracker:
    cdef Heuristic heuristic
    cdef Index cells, span
    cdef Ints first
    cdef Keys keys
    cdef Floats values

    cdef Index begin(self, Nodes nodes) except -1
    cdef int rate(self, Nodes nodes, Moves moves) except -1 nogil
    cdef void update(self, Nodes children, Index first, Moves moves) noexcept nogil
    cdef void pack(self, Nodes nodes, Index node, Index moved) noexcept

cdef class CostTracker(Tracker):
    cdef Ints costs

    cdef int rate(self, Nodes nodes, Moves moves) except -1 nogil
