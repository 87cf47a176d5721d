from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index
from huarong.engine.mover cimport Mover
from huarong.engine.shard cimport Shard
from huarong.engine.wave cimport Wave

cdef Index WORTH_THREADS
