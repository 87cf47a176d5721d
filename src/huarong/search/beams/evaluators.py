"""Three ways for a beam to rank positions."""

from typing import NamedTuple

import cython

from huarong.runtime.memory import Budget, floats, ints

if not cython.compiled:
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Floats, Index, Ints, Word, count_bits, lowest_bit
    from huarong.search.beams.evaluator import DROPPED, FAR, NICHES, Evaluator, Spots


class GoalDistance(Evaluator):
    """For single tiles: the sum of the pieces' distances from their goal places.

    Each step costs `weight`, and the square of the steps `square_weight`, so that no piece is left
    far behind. `gap_weight` is the cost of each step between the gap and a piece in `due_slots`.
    """

    def __init__(self, spots: Spots, budget: Budget, seed: Word) -> None:
        Evaluator.__init__(self, spots, budget, seed)
        self.steps: Ints = budget.ints(spots.count)
        self.cost: Ints = budget.ints(spots.count)
        self.is_frozen: Ints = budget.ints(spots.count)
        """A piece on such a spot stays there."""
        self.queue: Ints = budget.ints(spots.count)
        self.total: Ints = ints(self.successors.batch)
        self.due_slots: Ints = ints(0)
        self.gap_weight = 0

    def aim(self, homes: list[int], weight: Index, square_weight: Index) -> None:
        """Send one group to these spots. A piece on a wanted spot is at home too."""
        for index in range(len(homes)):
            self.queue[index] = homes[index]
        self.spots.measure(self.queue, len(homes), self.steps)
        group = self.spots.group[self.queue[0]]
        for spot in range(self.spots.first[group], self.spots.first[group + 1]):
            steps: Index = 0 if self.wanted[spot] else self.steps[spot]
            self.cost[spot] = weight * steps + square_weight * steps * steps // 8

    def set_signature(self, group: Index, kind: Index) -> None:
        """Let groups of the same `kind` pass for each other, so that the beam does not fill with
        positions that differ only in them. A kind of its own tells a group apart again."""
        encoding = self.spots.encoding
        for spot in range(self.spots.first[group], self.spots.first[group + 1]):
            anchor = encoding.anchor[self.spots.placement[spot]]
            self.code[spot] = self.random_code(kind * len(encoding.bit_of) + anchor)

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
            for index in range(len(self.due_slots)):
                spot: Index = self.standing[row * self.slots + self.due_slots[index]]
                spot = target if spot == source else spot
                score += (
                    0 if self.wanted[spot] else self.gap_weight * self.spots.apart(spot, source)
                )
            self.score[child] = DROPPED if self.is_frozen[source] else score
        return 0


CLOSED = 1 << 12  # steps to a cell that is a wall, or under the leader
MOST_PENALTIES = 1 << 21  # entries in all the pages together
UNIT = 32  # the penalty for a single cell right in front of the leader; the sum has 20 bits


class Weights(NamedTuple):
    """How `Obstruction` scores a position, in UNITs, as `bench/weights.py` fitted them.

    `remoteness` alone was set by trial, on other scrambles.
    """

    distance_decay: float = 0.71
    """What a cell counts for, against one that the leader needs a step sooner."""
    detour_decay: float = 0.05
    """The same, against one that takes a step less of a detour."""
    size_exponent: float = 1.28
    """Each of a piece's cells counts its size to this power, since small pieces step aside."""
    straying: float = 2.65
    """For each step from a single piece to where the leader goes next. Large ones help less."""
    scattering: float = 12.01
    """For each side of an empty cell that is closed, since large pieces need room in one place."""
    remoteness: float = 1
    """For each step that an empty cell must go, round the leader, to get in front of it."""
    visiting: float = 1.79
    """The penalty for a spot rises by this each time that its visits double."""
    most_lag: float = 2.79
    """A leader that is more steps than this behind the foremost is dropped."""


class Obstruction(GoalDistance):
    """For blocks: the leader, a goal piece, pays a penalty for every piece that is in its way.

    Each spot of the leader has a niche of its own, and a page of penalties for the other spots.
    """

    def __init__(self, spots: Spots, budget: Budget, seed: Word, weights: Weights) -> None:
        GoalDistance.__init__(self, spots, budget, seed)
        self.distance_decay, self.detour_decay = weights.distance_decay, weights.detour_decay
        self.straying, self.remoteness = UNIT * weights.straying, UNIT * weights.remoteness
        self.scattering = int(UNIT * weights.scattering)
        self.visiting = int(UNIT * weights.visiting)
        self.most_lag = round(weights.most_lag)
        cells: Index = spots.encoding.puzzle.start.height * spots.encoding.width
        self.size_weight: Floats = floats(cells + 1)
        for size in range(1, cells + 1):
            self.size_weight[size] = UNIT * size**weights.size_exponent
        self.pages = max(1, min(cells, MOST_PENALTIES // spots.count))
        self.owner: Ints = ints(self.pages)
        self.penalty: Ints = budget.ints(self.pages * spots.count)
        self.visits: Ints = budget.ints(self.pages * spots.count)
        self.away: Ints = budget.ints(spots.count)
        self.need: Floats = floats(cells)
        """How badly the leader needs each cell."""
        self.nearness: Floats = floats(cells)
        """For each cell, how much nearer to the leader's front it is than the farthest."""
        self.waiting: Ints = ints(cells)
        # By row.
        self.leader: Ints = ints(self.successors.batch)
        self.page: Ints = ints(self.successors.batch)
        self.scatter: Ints = ints(self.successors.batch)

    def lead(self, group: Index) -> None:
        """The leader is this group's nearest piece that is not home. Aim the group first."""
        self.first_slot = self.spots.encoding.groups[group].first_slot
        self.end_slot = self.first_slot + len(self.spots.encoding.groups[group].pieces)

    def begin_layer(self, depth: Index) -> None:
        if depth == 1:
            self.foremost = FAR
            for page in range(self.pages):
                self.owner[page] = -1
        self.hindmost, self.foremost = self.foremost + self.most_lag, FAR

    def rate(self, rows: Index, niches: Ints, first: Index) -> int:
        for row in range(rows):
            self.rate_parent(row)
        for child in range(self.children.count):
            row = self.children.parent[child]
            source, target = self.source[child], self.target[child]
            leader, page = self.leader[row], self.page[row]
            score: Index = (
                self.total[row] - self.penalty[page + source] + self.penalty[page + target]
            )
            if source == leader:
                leader, page = target, self.page_for(target)
                score = self.penalty[page + target] - self.penalty[page + source]
                for slot in range(self.slots):
                    score += self.penalty[page + self.standing[row * self.slots + slot]]
                score += self.scatter[row]
            opened = self.room_beside(source, row, source) - self.room_beside(target, row, source)
            score -= 2 * self.scattering * opened
            self.niche[child] = leader & NICHES - 1
            is_out: bool = self.is_frozen[source] != 0 or self.steps[leader] > self.hindmost
            self.score[child] = DROPPED if is_out else max(score, 0)
        return 0

    def room_beside(self, spot: Index, row: Index, lifted: Index) -> Index:
        """The empty cells that touch a spot in this parent, once a piece is lifted out."""
        size = self.spots.encoding.board_words
        room: Index = 0
        for word in range(size):
            occupied = self.successors.parents.occupied[row * size + word]
            occupied ^= self.spots.cells[lifted * size + word]
            room += count_bits(self.spots.border[spot * size + word] & ~occupied)
        return room

    def rate_parent(self, row: Index) -> None:
        """Find a parent's leader, add up its penalties, and count the visit."""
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
        sides: Index = 0  # that close off empty cells, but for a constant
        for slot in range(self.slots):
            spot = self.standing[at + slot]
            self.visits[page + spot] += 1
            if self.visits[page + spot] & self.visits[page + spot] - 1 == 0:
                self.penalty[page + spot] += self.visiting
            total += self.penalty[page + spot]
            sides += self.spots.sides[spot] + self.room_beside(spot, row, spot)
        self.scatter[row] = self.scattering * sides
        self.leader[row], self.page[row], self.total[row] = leader, page, total + self.scatter[row]

    def page_for(self, leader: Index) -> Index:
        """Where its penalties start. On a vast board, several spots take turns at a page."""
        number = leader % self.pages
        page = number * self.spots.count
        if self.owner[number] != leader:
            self.owner[number] = leader
            ahead = self.step_onward(leader)
            self.find_way(leader)
            self.find_nearness(leader, ahead)
            for spot in range(self.spots.count):
                size = self.spots.size[spot]
                penalty = self.size_weight[size] * self.cover(spot, self.need, 0)
                penalty += self.remoteness * self.cover(spot, self.nearness, 0)
                penalty += self.straying * self.spots.between_centres(spot, ahead) / (size * size)
                whole: Index = int(penalty)
                self.penalty[page + spot] = self.cost[spot] + whole
                self.visits[page + spot] = 0
        return page

    def step_onward(self, leader: Index) -> Index:
        """The next spot on a shortest way home."""
        for direction in range(self.spots.encoding.fan):
            spot = self.spots.beside(leader, direction)
            if self.steps[spot] < self.steps[leader]:
                return spot
        return leader

    def find_way(self, leader: Index) -> None:
        for cell in range(len(self.need)):
            self.need[cell] = 0
        self.queue[0] = leader
        self.spots.measure(self.queue, 1, self.away)
        group = self.spots.group[leader]
        for spot in range(self.spots.first[group], self.spots.first[group + 1]):
            need: float = spot != leader
            for _ in range(self.away[spot] - 1):
                need *= self.distance_decay
            for _ in range((self.away[spot] + self.steps[spot] - self.steps[leader] + 1) // 2):
                need *= self.detour_decay
            self.cover(spot, self.need, need)

    def find_nearness(self, leader: Index, ahead: Index) -> None:
        """Breadth-first search from the cells of the leader's next step, through those that it
        does not cover."""
        cells, width = len(self.nearness), self.spots.encoding.width
        for cell in range(cells):
            self.nearness[cell] = 0 if self.spots.encoding.bit_of[cell] >= 0 else CLOSED
        self.cover(ahead, self.nearness, 1)
        self.cover(leader, self.nearness, CLOSED)
        count: Index = 0
        for cell in range(cells):
            self.waiting[count] = cell
            count += self.nearness[cell] == 1 and count < cells - 1
        head: Index = 0
        farthest: float = 0
        while head < count:
            cell, head = self.waiting[head], head + 1
            farthest = self.nearness[cell]
            count = self.reach(cell - width, farthest + 1, count)
            count = self.reach(cell + width, farthest + 1, count)
            count = self.reach(cell - (cell % width > 0), farthest + 1, count)
            count = self.reach(cell + (cell % width < width - 1), farthest + 1, count)
        for cell in range(cells):
            steps = self.nearness[cell]
            self.nearness[cell] = farthest - steps if 0 < steps < CLOSED else 0

    def reach(self, cell: Index, steps: float, count: Index) -> Index:
        if 0 <= cell < len(self.nearness) and self.nearness[cell] == 0:
            self.nearness[cell], self.waiting[count] = steps, cell
            return count + 1
        return count

    def cover(self, spot: Index, values: Floats, least: float) -> float:
        """Raise the values of this spot's cells to at least so much, and return their sum."""
        size = self.spots.encoding.board_words
        total: float = 0
        for word in range(size):
            cells = self.spots.cells[spot * size + word]
            while cells:
                cell = self.spots.encoding.cell_of[64 * word + lowest_bit(cells)]
                cells &= cells - 1
                values[cell] = max(values[cell], least)
                total += values[cell]
        return total


MOVE = 16  # the score of one move
BEHIND = 4  # waypoints that a child may fall back


class PathDistance(Evaluator):
    """For shortening a solution: the distance to one of its positions, plus the moves from there.

    A child's niche is its best waypoint, among the `lookahead` that lie ahead of its parent's. A
    piece that is out of place there costs `penalty`, and `step_penalty` for each step. A waypoint
    is given up when it leaves `slack` more moves than the best child promises.
    """

    def __init__(
        self,
        spots: Spots,
        budget: Budget,
        seed: Word,
        path: Keys,
        lookahead: Index,
        penalty: Index,
        step_penalty: Index,
        slack: Index,
    ) -> None:
        Evaluator.__init__(self, spots, budget, seed)
        self.length, self.slack = path.count - 1, slack
        self.best = self.most_left = 0
        self.lookahead = min(lookahead, path.count)
        self.stride = path.count
        self.detour: Ints = budget.ints(spots.count * self.stride)
        """For each spot and waypoint, what a piece there costs."""
        self.totals: Ints = ints(self.successors.batch * self.lookahead)
        """For each row and waypoint ahead: NICHES times the score, plus the moves left."""
        self.nearest: Ints = ints(self.successors.batch)
        with cython.nogil:
            for waypoint in range(path.count):
                self.expand(path, waypoint, waypoint + 1)
                self.tabulate(waypoint, penalty, step_penalty)

    def end_with_path(self) -> None:
        """Want the last waypoint, and not a goal."""
        self.needed = self.slots
        for spot in range(self.spots.count):
            self.wanted[spot] = self.detour[spot * self.stride + self.length] == 0

    def tabulate(self, waypoint: Index, penalty: Index, step_penalty: Index) -> None:
        for spot in range(self.spots.count):
            self.detour[spot * self.stride + waypoint] = NICHES * FAR
        for slot in range(self.slots):
            home = self.standing[slot]
            group = self.spots.group[home]
            for spot in range(self.spots.first[group], self.spots.first[group + 1]):
                steps = self.spots.apart(spot, home)
                cost: Index = min(penalty + step_penalty * steps, 1023) if steps else 0
                at = spot * self.stride + waypoint
                self.detour[at] = min(self.detour[at], NICHES * cost)

    def begin_layer(self, depth: Index) -> None:
        self.most_left = self.length if depth == 1 else self.best // MOVE + self.slack
        self.best = MOVE * (self.length - depth + 1)

    def rate(self, rows: Index, niches: Ints, first: Index) -> int:
        lookahead = self.lookahead
        for row in range(rows):
            nearest: Index = max(0, min(niches[first + row] - BEHIND, self.stride - lookahead))
            self.nearest[row], totals = nearest, row * lookahead
            for ahead in range(lookahead):
                self.totals[totals + ahead] = (NICHES * MOVE + 1) * (self.length - nearest - ahead)
            for slot in range(self.slots):
                here = self.standing[row * self.slots + slot] * self.stride + nearest
                for ahead in range(lookahead):
                    self.totals[totals + ahead] += self.detour[here + ahead]
        for child in range(self.children.count):
            row = self.children.parent[child]
            source = self.source[child] * self.stride + self.nearest[row]
            target = self.target[child] * self.stride + self.nearest[row]
            least = self.totals[row * lookahead] - self.detour[source] + self.detour[target]
            for ahead in range(lookahead):
                change = self.detour[target + ahead] - self.detour[source + ahead]
                least = min(least, self.totals[row * lookahead + ahead] + change)
            score, left = least // NICHES, least & NICHES - 1
            self.best = min(self.best, score)
            is_on_path: bool = score == MOVE * left
            self.score[child] = score if is_on_path or left <= self.most_left else DROPPED
            self.niche[child] = self.length - left
        return 0
