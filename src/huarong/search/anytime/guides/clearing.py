"""Rank by what stands in the way of one goal piece, the *leader*."""

from typing import NamedTuple

import cython

from huarong.limits.memory import Budget, floats, ints

if not cython.compiled:
    from huarong.engine.machine import Floats, Index, Ints, Word, lowest_bit, scramble
    from huarong.search.anytime.guides.guide import DROPPED, NICHES
    from huarong.search.anytime.guides.homing import Homing
    from huarong.search.anytime.guides.spots import FAR, Spots

MOST_TOLLS = 1 << 21
UNIT = 256  # the toll for a single cell right in front of the leader


class Taste(NamedTuple):
    """No one taste suits every puzzle."""

    foresight: float
    """What a cell counts for, against one that the leader needs a step sooner."""
    breadth: float
    """The same, against one that takes a step less of a detour."""
    halo: float
    """The same, against its neighbour."""
    bulk: float
    """Each of a piece's cells counts its size to this power, since small pieces step aside."""
    curiosity: int
    """The toll for a spot rises by this each time that its visits double."""
    row_grain: int
    col_grain: int
    """Niches also part positions by where the empty cells lie, this coarsely."""
    lag: int
    """A leader that is more steps than this behind the foremost is dropped."""


class Clearing(Homing):
    """Each spot of the leader has niches of its own, and a *page* of tolls for the other spots."""

    def __init__(self, spots: Spots, budget: Budget, seed: Word, taste: Taste) -> None:
        Homing.__init__(self, spots, budget, seed)
        self.foresight, self.breadth, self.halo = taste.foresight, taste.breadth, taste.halo
        self.curiosity, self.lag = taste.curiosity, taste.lag
        self.row_grain, self.col_grain = taste.row_grain, taste.col_grain
        cells: Index = spots.tables.puzzle.start.height * spots.tables.width
        self.heft: Floats = floats(cells + 1)
        for size in range(1, cells + 1):
            self.heft[size] = UNIT * size**taste.bulk
        self.pages = max(1, min(cells, MOST_TOLLS // spots.count))
        self.owner: Ints = ints(self.pages)
        self.toll: Ints = budget.ints(self.pages * spots.count)
        self.visits: Ints = budget.ints(self.pages * spots.count)
        self.away: Ints = budget.ints(spots.count)
        self.need: Floats = floats(cells)
        # By row.
        self.leader: Ints = ints(self.mover.batch)
        self.page: Ints = ints(self.mover.batch)
        self.row_moment: Ints = ints(self.mover.batch)
        self.col_moment: Ints = ints(self.mover.batch)

    def lead(self, group: Index) -> None:
        """The leader is this group's nearest piece that is not home. Aim the group first."""
        self.first_slot = self.spots.tables.groups[group].first_slot
        self.end_slot = self.first_slot + len(self.spots.tables.groups[group].pieces)

    def begin_layer(self, depth: Index) -> None:
        if depth == 1:
            self.foremost = FAR
            for page in range(self.pages):
                self.owner[page] = -1
        self.hindmost, self.foremost = self.foremost + self.lag, FAR

    def rate(self, rows: Index, niches: Ints, first: Index) -> int:
        for row in range(rows):
            self.survey(row)
        for child in range(self.children.count):
            row = self.children.parent[child]
            source, target = self.source[child], self.target[child]
            leader, page = self.leader[row], self.page[row]
            score: Index = self.total[row] - self.toll[page + source] + self.toll[page + target]
            if source == leader:
                leader, page = target, self.page_for(target)
                score = self.toll[page + target] - self.toll[page + source]
                for slot in range(self.slots):
                    score += self.toll[page + self.standing[row * self.slots + slot]]
            self.niche[child] = self.zone(row, source, target) + leader & NICHES - 1
            is_out: bool = self.is_frozen[source] != 0 or self.steps[leader] > self.hindmost
            self.score[child] = DROPPED if is_out else max(score, 0)
        return 0

    def zone(self, row: Index, source: Index, target: Index) -> Index:
        """The pieces' centre of mass tells where the empty cells lie."""
        size = self.spots.size[source]
        down = self.row_moment[row] + size * (self.spots.row[target] - self.spots.row[source])
        across = self.col_moment[row] + size * (self.spots.col[target] - self.spots.col[source])
        zone: Word = down // self.row_grain
        return scramble(zone << 20 | across // self.col_grain) >> 40

    def survey(self, row: Index) -> None:
        """Find a parent's leader, add up its tolls, and count the visit."""
        at = row * self.slots
        leader: Index = self.standing[at + self.first_slot]
        for slot in range(self.first_slot + 1, self.end_slot):
            spot: Index = self.standing[at + slot]
            if self.wanted[leader] or (
                not self.wanted[spot] and self.steps[spot] < self.steps[leader]
            ):
                leader = spot
        self.foremost = min(self.foremost, self.steps[leader])
        page = self.page_for(leader)
        total: Index = 0
        down: Index = 0
        across: Index = 0
        for slot in range(self.slots):
            spot = self.standing[at + slot]
            self.visits[page + spot] += 1
            if self.visits[page + spot] & self.visits[page + spot] - 1 == 0:
                self.toll[page + spot] += self.curiosity
            total += self.toll[page + spot]
            down += self.spots.size[spot] * self.spots.row[spot]
            across += self.spots.size[spot] * self.spots.col[spot]
        self.leader[row], self.page[row], self.total[row] = leader, page, total
        self.row_moment[row], self.col_moment[row] = down, across

    def page_for(self, leader: Index) -> Index:
        """Where its tolls start. On a vast board, several spots take turns at a page."""
        number = leader % self.pages
        page = number * self.spots.count
        if self.owner[number] != leader:
            self.owner[number] = leader
            self.find_way(leader)
            for spot in range(self.spots.count):
                toll: Index = int(self.heft[self.spots.size[spot]] * self.cover(spot, 0))
                self.toll[page + spot] = self.cost[spot] + toll
                self.visits[page + spot] = 0
        return page

    def find_way(self, leader: Index) -> None:
        """Set how badly the leader needs each cell."""
        cells, width = len(self.need), self.spots.tables.width
        for cell in range(cells):
            self.need[cell] = 0
        self.queue[0] = leader
        self.spots.measure(self.queue, 1, self.away)
        group = self.spots.group[leader]
        for spot in range(self.spots.first[group], self.spots.first[group + 1]):
            need: float = spot != leader
            for _ in range(self.away[spot] - 1):
                need *= self.foresight
            for _ in range((self.away[spot] + self.steps[spot] - self.steps[leader] + 1) // 2):
                need *= self.breadth
            self.cover(spot, need)
        for cell in range(1, cells):
            self.spill(cell, cell - 1 if cell % width else cell, cell - width)
        for cell in range(cells - 2, -1, -1):
            self.spill(cell, cell + 1 if (cell + 1) % width else cell, cell + width)

    def spill(self, cell: Index, beside: Index, across: Index) -> None:
        nearby = max(self.need[beside], self.need[across] if 0 <= across < len(self.need) else 0)
        self.need[cell] = max(self.need[cell], self.halo * nearby)

    def cover(self, spot: Index, least: float) -> float:
        """Raise the need for this spot's cells to at least so much, and return their sum."""
        size = self.spots.tables.board_words
        first = self.spots.tables.footprint[self.spots.placement[spot]] * size
        total: float = 0
        for word in range(size):
            cells = self.spots.tables.cells[first + word]
            while cells:
                cell = 64 * word + lowest_bit(cells)
                cells &= cells - 1
                self.need[cell] = max(self.need[cell], least)
                total += self.need[cell]
        return total
