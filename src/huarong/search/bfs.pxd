from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index
from huarong.engine.successors cimport SuccessorGenerator
from huarong.engine.breadth_first cimport BreadthFirst, is_growing_fast
from huarong.search.statistics cimport Statistics

cdef Index WORTH_A_CHECK, LAYERS_TO_A_CHECK, WORTH_THREADS, LARGE_LAYER
