"""Beam search: breadth-first search that keeps only the most promising positions of each layer.

A guide sorts them into niches, and each niche gets an equal share of the beam. So a position that
looks bad, but is the only one of its kind, lives on. A beam proves nothing.
"""

import cython

from huarong.limits.memory import ints

if not cython.compiled:
    from huarong.engine.encoding.key_set import KeySet
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.machine import Index, Ints
    from huarong.search.anytime.candidates import Candidates
    from huarong.search.anytime.effort import Effort
    from huarong.search.anytime.guides.guide import DROPPED, NICHES, Guide

NONE = -1


class Beam:
    """A node is the number of a signature. Only the newest layer has keys."""

    def __init__(self, guide: Guide, effort: Effort) -> None:
        self.guide, self.effort, budget = guide, effort, effort.budget
        self.seen = KeySet(1, budget)
        self.parent: Ints = ints(1)
        self.target: Ints = ints(1)
        """For each node, the placement to which a piece of its parent went."""
        self.layer = Keys(guide.children.width, budget)
        self.niches: Ints = ints(1)
        """Of the layer's positions."""
        self.candidates = Candidates(self.layer.width, budget)
        self.signatures = Keys(1, budget, guide.children.capacity)
        self.numbers: Ints = budget.ints(guide.children.capacity)
        """A batch of signatures, and their nodes."""
        self.cursor: Ints = ints(NICHES)
        self.end: Ints = ints(NICHES)
        """For each niche that has candidates, the ranks that are left of them."""
        self.record: Ints = ints(NICHES)
        """Each niche's best score so far."""

    def extend(self, path: Keys, width: Index, longest: Index, patience: Index) -> bool:
        """Lead the path on to what the guide wants, in at most `longest` more moves. Give up after
        `patience` layers in which no niche has bettered its record."""
        self.begin(path, width)
        self.guide.expand(self.layer, 0, 1)
        if self.guide.filled(0) >= self.guide.needed:
            return True
        last: Index = NONE
        depth: Index = 0
        with cython.nogil:
            while last == NONE and self.layer.count and depth < longest and self.idle < patience:
                depth += 1
                self.guide.begin_layer(depth)
                last = self.expand_layer()
                if last == NONE:
                    self.choose_layer(width)
        if last != NONE:
            self.retrace(last, path)
        return last != NONE

    def begin(self, path: Keys, width: Index) -> None:
        self.layer.clear()
        self.layer.reserve(width + NICHES)
        self.layer.copy(path, path.count - 1, path.count)
        self.niches = self.effort.budget.ints(self.layer.capacity)
        self.signatures.count, self.signatures.words[0] = 1, 0  # the others differ from this
        self.seen.clear()
        self.seen.add(self.signatures, 0, 1)
        self.idle = 0
        for niche in range(NICHES):
            self.record[niche] = 1 << 30

    def expand_layer(self) -> Index:
        """Gather the candidates. Return one that has all that the guide wants, or NONE."""
        self.candidates.count = 0
        self.idle += 1
        start: Index = 0
        while start < self.layer.count:
            stop = self.guide.expand(self.layer, start, self.layer.count)
            self.guide.rate(stop - start, self.niches, start)
            count = self.guide.children.count
            self.effort.spend(stop - start, count, self.layer.width)
            if self.candidates.count + count > self.candidates.capacity:
                with cython.gil:
                    self.candidates.make_room(count)
            last = self.gather(self.guide, self.seen.count - self.layer.count + start)
            if last != NONE:
                return last
            start = stop
        return NONE

    def sign(self, guide: Guide, first_node: Index) -> None:
        """Work out the children's signatures, and look them all up."""
        self.signatures.count = guide.children.count
        for child in range(guide.children.count):
            change = guide.code[guide.source[child]] ^ guide.code[guide.target[child]]
            parent = self.seen.words[first_node + guide.children.parent[child]]
            self.signatures.words[child] = parent ^ change
        self.seen.look_up(self.signatures, 0, self.signatures.count, self.numbers, 0)

    def gather(self, guide: Guide, first_node: Index) -> Index:
        """Add the new children of one batch to the candidates."""
        self.sign(guide, first_node)
        for child in range(guide.children.count):
            row, niche = guide.children.parent[child], guide.niche[child]
            score, signature = guide.score[child], self.signatures.words[child]
            if score != DROPPED and score < self.record[niche]:
                self.record[niche], self.idle = score, 0
            gains: bool = guide.wanted[guide.target[child]] > guide.wanted[guide.source[child]]
            arrives: bool = gains and guide.filled(row) + 1 >= guide.needed
            if arrives or (score != DROPPED and self.numbers[child] == NONE):
                chance: Index = (signature >> 40) * guide.noise >> 24
                at = self.candidates.append(guide.children, child, niche, max(score, 0) + chance)
                self.candidates.signature[at] = signature
                self.candidates.parent[at] = first_node + row
                self.candidates.target[at] = guide.children.target[child]
                if arrives:
                    return at
        return NONE

    def choose_layer(self, width: Index) -> int:
        """Deal out the width in rounds, so that what one niche cannot use goes to the rest."""
        self.candidates.sort()
        live = self.find_niches()
        self.layer.count = 0
        while live and self.layer.count < width:
            share = max(1, (width - self.layer.count) // live)
            still: Index = 0
            for number in range(live):
                cursor = self.take(self.cursor[number], self.end[number], share)
                self.cursor[still], self.end[still] = cursor, self.end[number]
                still += cursor < self.end[number]
            live = still
        return 0

    def find_niches(self) -> Index:
        live: Index = 0
        last: Index = NONE
        for rank in range(self.candidates.count):
            niche = self.candidates.niche_at(rank)
            if niche != last:
                self.cursor[live], last = rank, niche
                live += 1
            self.end[live - 1] = rank + 1
        return live

    def take(self, rank: Index, end: Index, share: Index) -> Index:
        """Move so many new positions from these ranks into the layer, and return the next rank."""
        full, niche = self.layer.count + share, self.candidates.niche_at(rank)
        while rank < end and self.layer.count < full:
            self.signatures.count = min(end - rank, full - self.layer.count, len(self.numbers))
            for index in range(self.signatures.count):
                at = self.candidates.index_at(rank + index)
                self.signatures.words[index] = self.candidates.signature[at]
            node = self.seen.count
            self.seen.add_and_number(self.signatures, self.numbers)
            if len(self.parent) < self.seen.count:
                with cython.gil:
                    self.parent = self.effort.budget.more_ints(self.parent, self.seen.capacity)
                    self.target = self.effort.budget.more_ints(self.target, self.seen.capacity)
            for index in range(self.signatures.count):
                if self.numbers[index] == node:
                    at = self.candidates.index_at(rank + index)
                    self.parent[node] = self.candidates.parent[at]
                    self.target[node] = self.candidates.target[at]
                    self.niches[self.layer.count] = niche
                    self.layer.copy(self.candidates, at, at + 1)
                    node += 1
            rank += self.signatures.count
        return rank

    def retrace(self, last: Index, path: Keys) -> None:
        """Old layers have no keys, so the moves to this candidate are played again."""
        target: Index
        targets = [self.candidates.target[last]]
        node: Index = self.candidates.parent[last]
        while node:
            targets.append(self.target[node])
            node = self.parent[node]
        children = self.guide.children
        for target in reversed(targets):
            self.guide.mover.expand(path, path.count - 1, path.count)
            child: Index = 0
            while children.target[child] != target:
                child += 1
            path.extend(children, child, child + 1)
