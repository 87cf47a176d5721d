from huarong.engine.machine cimport Index
from huarong.search.frontier cimport Frontier
from huarong.search.graph cimport UNREACHED, Graph
