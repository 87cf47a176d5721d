from huarong.engine.machine cimport Index
from huarong.search.frontier cimport Frontier
from huarong.search.graph cimport UNREACHED, Graph

cdef Index EXPANSIONS_PER_TIE

cdef int queue_children(Graph graph, Frontier frontier, Index g, Index g_weight, bint reopens) except -1
