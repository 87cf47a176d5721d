"""The places that are still to be filled. A move fills at most one, in any metric."""

import cython

if not cython.compiled:
    from huarong.engine.machine import Index
    from huarong.heuristics.base import Heuristic


class Misplaced(Heuristic):
    name = "misplaced"

    def is_admissible(self) -> bool:
        return True

    def value(self, row: Index) -> float:
        unfilled: Index = self.tables.places_to_fill
        for slot in range(self.tables.slots):
            unfilled -= self.tables.is_goal[self.positions.placed[row * self.tables.slots + slot]]
        return unfilled
