"""Moves as the numbers of the two positions that they join."""

import cython

from huarong.limits.memory import Budget

if not cython.compiled:
    from huarong.engine.encoding.key_set import KeySet
    from huarong.engine.machine import Index, Ints
    from huarong.engine.moves.children import Children


class Edges:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.count: Index = 0
        self.sources: Ints = budget.ints(0)
        self.targets: Ints = budget.ints(0)
        self.numbers: Ints = budget.ints(0)

    def add(self, keys: KeySet, first_parent: Index, children: Children) -> int:
        """Add the children to the keys, and note the edge from each one's parent."""
        first, self.count = self.count, self.count + children.count
        if self.count > len(self.sources) or children.count > len(self.numbers):
            room: Index = max(2 * self.count, len(self.sources))
            with cython.gil:
                self.sources = self.budget.more_ints(self.sources, room)
                self.targets = self.budget.more_ints(self.targets, room)
                self.numbers = self.budget.ints(children.capacity)
        keys.add_and_number(children, self.numbers)
        for child in range(children.count):
            self.sources[first + child] = first_parent + children.parent[child]
            self.targets[first + child] = self.numbers[child]
        return 0

    def take(self) -> tuple["memoryview[int]", "memoryview[int]"]:
        """The sources and the targets so far. Any further edges are written over them."""
        count, self.count = self.count, 0
        return memoryview(self.sources)[:count], memoryview(self.targets)[:count]
