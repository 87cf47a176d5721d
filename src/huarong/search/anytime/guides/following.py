"""Rank by a known solution: the cost of rejoining it at a waypoint, and of going on from there."""

import cython

from huarong.limits.memory import Budget, ints

if not cython.compiled:
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.machine import Index, Ints, Word
    from huarong.search.anytime.guides.guide import DROPPED, NICHES, Guide
    from huarong.search.anytime.guides.spots import FAR, Spots

MOVE = 16  # the score of one move
BEHIND = 4  # waypoints that a child may fall back


class Following(Guide):
    """A child's niche is its best waypoint, among the `sight` that lie ahead of its parent's.

    A piece that is out of place there costs `toll`, and `fare` for each step, against MOVE for a
    move. A waypoint is given up when it leaves `slack` more moves than the best child promises.
    """

    def __init__(
        self,
        spots: Spots,
        budget: Budget,
        seed: Word,
        path: Keys,
        sight: Index,
        toll: Index,
        fare: Index,
        slack: Index,
    ) -> None:
        Guide.__init__(self, spots, budget, seed)
        self.length, self.slack = path.count - 1, slack
        self.best = self.most_left = 0
        self.sight = min(sight, path.count)
        self.stride = path.count
        self.detour: Ints = budget.ints(spots.count * self.stride)
        """For each spot and waypoint, what a piece there costs."""
        self.totals: Ints = ints(self.mover.batch * self.sight)
        """For each row and waypoint in sight: NICHES times the score, plus the moves left."""
        self.nearest: Ints = ints(self.mover.batch)
        with cython.nogil:
            for waypoint in range(path.count):
                self.expand(path, waypoint, waypoint + 1)
                self.chart(waypoint, toll, fare)

    def end_with_path(self) -> None:
        """Want the last waypoint, and not a goal."""
        self.needed = self.slots
        for spot in range(self.spots.count):
            self.wanted[spot] = self.detour[spot * self.stride + self.length] == 0

    def chart(self, waypoint: Index, toll: Index, fare: Index) -> None:
        for spot in range(self.spots.count):
            self.detour[spot * self.stride + waypoint] = NICHES * FAR
        for slot in range(self.slots):
            home = self.standing[slot]
            group = self.spots.group[home]
            for spot in range(self.spots.first[group], self.spots.first[group + 1]):
                steps = self.spots.apart(spot, home)
                cost: Index = min(toll + fare * steps, 1023) if steps else 0
                at = spot * self.stride + waypoint
                self.detour[at] = min(self.detour[at], NICHES * cost)

    def begin_layer(self, depth: Index) -> None:
        self.most_left = self.length if depth == 1 else self.best // MOVE + self.slack
        self.best = MOVE * (self.length - depth + 1)

    def rate(self, rows: Index, niches: Ints, first: Index) -> int:
        sight = self.sight
        for row in range(rows):
            nearest: Index = max(0, min(niches[first + row] - BEHIND, self.stride - sight))
            self.nearest[row], totals = nearest, row * sight
            for ahead in range(sight):
                self.totals[totals + ahead] = (NICHES * MOVE + 1) * (self.length - nearest - ahead)
            for slot in range(self.slots):
                here = self.standing[row * self.slots + slot] * self.stride + nearest
                for ahead in range(sight):
                    self.totals[totals + ahead] += self.detour[here + ahead]
        for child in range(self.children.count):
            row = self.children.parent[child]
            source = self.source[child] * self.stride + self.nearest[row]
            target = self.target[child] * self.stride + self.nearest[row]
            least = self.totals[row * sight] - self.detour[source] + self.detour[target]
            for ahead in range(sight):
                change = self.detour[target + ahead] - self.detour[source + ahead]
                least = min(least, self.totals[row * sight + ahead] + change)
            score, left = least // NICHES, least & NICHES - 1
            self.best = min(self.best, score)
            is_on_path: bool = score == MOVE * left
            self.score[child] = score if is_on_path or left <= self.most_left else DROPPED
            self.niche[child] = self.length - left
        return 0
