"""The exact distance to a goal of every position in a space."""

from bisect import bisect_right
from collections.abc import Sequence

import cython

from huarong.engine.arrangements import arrangements
from huarong.engine.watch import Watch

if not cython.compiled:
    from huarong.engine.key_set import BLOCK, KeySet
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints
    from huarong.engine.mover import Mover
    from huarong.engine.tables import Tables

BURST = 1 << 18  # keys made or taken between two looks at the watch


class Sweep:
    """One breadth-first search backward from all the goals at once.

    The space is all that the start can reach or, with `everywhere`, every arrangement of its
    pieces. `keys` numbers the positions by rising distance, with the unsolvable ones last;
    distance d ends at `layer_ends[d]`. With `everywhere`, it also counts `components` if asked.
    A sweep serves one thread at a time.
    """

    def __init__(
        self, tables: Tables, watch: Watch, everywhere: bool = False, components: bool = False
    ) -> None:
        space: Keys
        self.tables = tables
        self.watch = watch
        self.mover = Mover(tables)
        self.layer_ends: list[int] = []
        self.joins = False
        self.edges = 0
        space = arrangements(tables, watch) if everywhere else self.reachable()

        self.keys = KeySet(tables.key_words, watch.budget, space.count + BLOCK + 1)
        self.joins = everywhere and components
        self.components = space.count if self.joins else 1
        self.leader: Ints = watch.budget.ints(space.count if self.joins else 0)
        """Union-find: one more than the number of an earlier position in the same component."""
        self.edges = 0
        """Directed edges."""

        self.take_from(space, True)
        start: Index = 0
        while start < self.keys.count:
            stop = self.keys.count
            self.layer_ends.append(stop)
            self.spread(self.keys, start, stop)
            start = stop
        self.solvable = self.keys.count
        if self.solvable < space.count:
            self.take_from(space, False)
            self.spread(self.keys, self.solvable, space.count)

    def __len__(self) -> int:
        return self.keys.count

    def reachable(self) -> Keys:
        found = KeySet(self.tables.key_words, self.watch.budget, BLOCK)
        found.add(self.tables.pack(self.tables.puzzle.start.pieces), 0, 1)
        start: Index = 0
        while start < found.count:
            stop = found.count
            self.spread(found, start, stop)
            start = stop
        return found

    def take_from(self, space: Keys, only_goals: bool) -> None:
        """`keys` has room for the whole space."""
        start: Index = 0
        while start < space.count and self.keys.count < space.count:
            stop = min(start + BURST, space.count)
            with cython.nogil:
                while start < stop:
                    if only_goals:
                        start = self.mover.parents.next_goal(space, start, stop)
                    end = min(start + (1 if only_goals else BLOCK), stop)
                    self.keys.insert(space, start, end)
                    start = end
            self.watch.check(len(self.layer_ends), space.count)

    def spread(self, keys: KeySet, start: Index, stop: Index) -> None:
        self.mover.practise(keys.count)
        while start < stop:
            with cython.nogil:
                start = self.expand_some(keys, start, stop)
            self.watch.check(len(self.layer_ends), keys.count)

    def expand_some(self, keys: KeySet, start: Index, stop: Index) -> Index:
        enough = self.edges + BURST
        while start < stop and self.edges < enough:
            parents, start = start, self.mover.expand_quickly(keys, start, stop)
            total = self.mover.children.count
            self.edges += total
            first: Index = 0
            while first < total:
                count = min(total - first, BLOCK)
                if keys.count + count >= keys.capacity:
                    with cython.gil:
                        keys.reserve(count)
                keys.insert(self.mover.children, first, first + count)
                if self.joins:
                    for child in range(count):
                        parent = parents + self.mover.flood.row[first + child]
                        self.join(parent, keys.numbers[child])
                first += count
        return start

    def join(self, one: Index, other: Index) -> None:
        one, other = self.root(one), self.root(other)
        if one != other:
            self.leader[max(one, other)] = min(one, other) + 1
            self.components -= 1

    def root(self, number: Index) -> Index:
        top = number
        while self.leader[top]:
            top = self.leader[top] - 1
        if top != number:
            self.leader[number] = top + 1
        return top

    def distance(self, number: Index) -> int | None:
        """None for a position that cannot reach a goal."""
        return bisect_right(self.layer_ends, number) if number < self.solvable else None

    def neighbours(self, start: Index, stop: Index) -> tuple[Sequence[int], Sequence[int]]:
        """The edges that leave these positions, as the numbers of their sources and targets."""
        budget = self.watch.budget
        sources: Ints = budget.ints(0)
        targets: Ints = budget.ints(0)
        count: Index = 0
        if not 0 <= start <= stop <= self.keys.count:
            raise IndexError(start, stop)
        while start < stop:
            room = 2 * count + 8 * (stop - start) + self.mover.children.capacity
            sources, targets = budget.more_ints(sources, room), budget.more_ints(targets, room)
            with cython.nogil:
                while start < stop and count + self.mover.children.capacity <= room:
                    parents, start = start, self.mover.expand_quickly(self.keys, start, stop)
                    total = self.mover.children.count
                    self.keys.number_all(self.mover.children, 0, total, targets, count)
                    for child in range(total):
                        sources[count + child] = parents + self.mover.flood.row[child]
                    count += total
        return memoryview(sources)[:count], memoryview(targets)[:count]
