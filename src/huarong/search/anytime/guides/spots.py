"""A *spot* is a group at one of its anchors: a placement, whichever of its pieces has it."""

import cython

from huarong.limits.memory import ints

if not cython.compiled:
    from huarong.engine.encoding.groups import Group
    from huarong.engine.encoding.tables import Tables
    from huarong.engine.machine import Index, Ints

FAR = 1 << 12


class Spots:
    def __init__(self, tables: Tables) -> None:
        group: Group
        number: Index
        self.tables, budget = tables, tables.budget
        self.count = sum([len(group.anchors) for group in tables.groups])
        self.first: Ints = ints(len(tables.groups) + 1)
        """Each group's first spot."""
        self.of: Ints = budget.ints(tables.placements)
        # By spot.
        self.placement: Ints = budget.ints(self.count)
        self.group: Ints = budget.ints(self.count)
        self.size: Ints = budget.ints(self.count)
        self.row: Ints = budget.ints(self.count)
        self.col: Ints = budget.ints(self.count)
        for number, group in enumerate(tables.groups):
            first: Index = self.first[number]
            count: Index = len(group.anchors)
            self.first[number + 1] = first + count
            for index in range(count * len(group.pieces)):
                self.of[tables.first[group.first_slot] + index] = first + index % count
            for spot in range(first, first + count):
                placement = tables.first[group.first_slot] + spot - first
                self.placement[spot], self.group[spot] = placement, number
                self.size[spot] = len(group.offsets)
                self.row[spot] = tables.anchor[placement] // tables.width
                self.col[spot] = tables.anchor[placement] % tables.width

    def at(self, group: Index, anchor: int) -> int:
        index: Index = self.tables.groups[group].anchors.index(anchor)
        return self.first[group] + index

    def apart(self, one: Index, other: Index) -> Index:
        """The Manhattan distance between two spots."""
        down, across = self.row[one] - self.row[other], self.col[one] - self.col[other]
        return max(down, -down) + max(across, -across)

    def measure(self, queue: Ints, count: Index, steps: Ints) -> None:
        """Set the `steps` from the first few spots of `queue`, all of one group, to the group's
        other spots, for a piece that has the board to itself."""
        group = self.group[queue[0]]
        for spot in range(self.first[group], self.first[group + 1]):
            steps[spot] = FAR
        for index in range(count):
            steps[queue[index]] = 0
        head: Index = 0
        while head < count:
            here = queue[head]
            head += 1
            for direction in range(self.tables.fan):
                there = self.of[self.tables.target[4 * self.placement[here] + direction]]
                if steps[there] == FAR:
                    steps[there], queue[count] = steps[here] + 1, there
                    count += 1
