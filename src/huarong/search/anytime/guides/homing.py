"""Rank by how far the goal pieces are from their places."""

import cython

from huarong.limits.memory import Budget, ints

if not cython.compiled:
    from huarong.engine.machine import Index, Ints, Word
    from huarong.search.anytime.guides.guide import DROPPED, Guide
    from huarong.search.anytime.guides.spots import Spots


class Homing(Guide):
    """A piece costs `weight` for each step from home, and `stretch` for its square, so that none is
    left far behind. The `lure` draws the empty cells to the `urgent` slots' pieces."""

    def __init__(self, spots: Spots, budget: Budget, seed: Word) -> None:
        Guide.__init__(self, spots, budget, seed)
        self.steps: Ints = budget.ints(spots.count)
        self.cost: Ints = budget.ints(spots.count)
        self.is_frozen: Ints = budget.ints(spots.count)
        """A piece on such a spot stays there."""
        self.queue: Ints = budget.ints(spots.count)
        self.total: Ints = ints(self.mover.batch)
        self.urgent: Ints = ints(0)
        self.lure = 0

    def aim(self, homes: list[int], weight: Index, stretch: Index) -> None:
        """Send one group to these spots. A piece on a wanted spot is at home too."""
        for index in range(len(homes)):
            self.queue[index] = homes[index]
        self.spots.measure(self.queue, len(homes), self.steps)
        group = self.spots.group[self.queue[0]]
        for spot in range(self.spots.first[group], self.spots.first[group + 1]):
            steps: Index = 0 if self.wanted[spot] else self.steps[spot]
            self.cost[spot] = weight * steps + stretch * steps * steps // 8

    def disguise(self, group: Index, look: Index) -> None:
        """Let groups with the same `look` pass for each other, so that the beam does not fill with
        positions that differ only in them. A look of their own tells them apart again."""
        tables = self.spots.tables
        for spot in range(self.spots.first[group], self.spots.first[group + 1]):
            anchor = tables.anchor[self.spots.placement[spot]]
            self.code[spot] = self.random_code(look * 64 * tables.board_words + anchor)

    def rate(self, rows: Index, niches: Ints, first: Index) -> int:
        for row in range(rows):
            total: Index = 0
            for slot in range(self.slots):
                total += self.cost[self.standing[row * self.slots + slot]]
            self.total[row] = total
        for child in range(self.children.count):
            row = self.children.parent[child]
            source, target = self.source[child], self.target[child]
            score: Index = self.total[row] - self.cost[source] + self.cost[target]
            for index in range(len(self.urgent)):
                spot: Index = self.standing[row * self.slots + self.urgent[index]]
                spot = target if spot == source else spot
                score += 0 if self.wanted[spot] else self.lure * self.spots.apart(spot, source)
            self.score[child] = DROPPED if self.is_frozen[source] else score
        return 0
