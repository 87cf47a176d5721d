from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index
from huarong.heuristics.base cimport Heuristic
from huarong.search.beams.evaluator cimport WorkMeter
from huarong.search.graph cimport START, UNREACHED, Frontier, SearchGraph

cdef Index MOST_IDLE_LAYERS
