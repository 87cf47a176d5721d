"""No estimate at all, which turns A* into uniform-cost search."""

from huarong.heuristics.base import Heuristic


class Zero(Heuristic):
    name = "zero"

    def is_admissible(self) -> bool:
        return True
