from huarong.engine.keys cimport Keys
from huarong.engine.machine cimport Index
from huarong.engine.mover cimport Mover
from huarong.engine.tables cimport Tables

cdef Index first_cell(Tables tables, Index placement)
cdef object describe(Mover mover, Index child, list[str] labels)
