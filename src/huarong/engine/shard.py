"""One thread's part of a breadth-first search."""

from __future__ import annotations

import cython

from huarong.engine.memory import Budget

if not cython.compiled:
    from huarong.engine.key_set import BLOCK, KeySet
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Word
    from huarong.engine.mover import Mover
    from huarong.engine.outbox import Outbox
    from huarong.engine.rests import Rests

LEAN_FROM = 1 << 17  # live keys from which a set no longer grows by half


class Shard:
    """Holds the keys whose hash falls to it, so that threads need no locks.

    Moves are reversible, so a child lies in the last, this or the next layer. In `seen`, those
    start at `previous`, `current` and `following`; anything older is dropped when room runs out.
    """

    def __init__(self, mover: Mover, budget: Budget, start: Keys) -> None:
        self.mover = mover
        self.rests = Rests(mover)
        self.blockers: Word = mover.tables.find_goal_blockers()
        self.seen = KeySet(start.width, budget, BLOCK)
        self.seen.add(start, 0, start.count)
        self.previous = self.current = self.cursor = 0
        self.following = self.stop = start.count
        self.number = self.expanded = self.generated = 0
        self.found = -1
        self.outbox: Outbox

    def split(self, count: Index) -> list[Shard]:
        """Each new shard knows both live layers whole, and expands a slice of the newer."""
        shard: Shard
        live = Keys(self.seen.width, self.seen.budget)
        live.extend(self.seen, self.previous, self.following)
        size = self.following - self.current
        shards = []
        for number in range(count):
            shard = Shard(self.mover.twin(), live.budget, live)
            shard.current = self.current - self.previous
            shard.cursor = shard.current + size * number // count
            shard.stop = shard.current + size * (number + 1) // count
            shard.number = number
            shard.outbox = Outbox(count, shard.mover.children, live.budget)
            shards.append(shard)
        shard.expanded, shard.generated = self.expanded, self.generated
        return shards

    def expand_alone(self, most: Index, stops_at_goal: bool) -> None:
        """Expand up to `most` keys, as the only shard."""
        most = min(most, self.stop - self.cursor)
        self.mover.practise(self.expanded + most)
        uses_rests = self.rests.help_with(self.following - self.current)
        with cython.nogil:
            while most:
                first, last = self.cursor, self.cursor + most
                if uses_rests:
                    self.rests.apply(first, last)
                self.cursor = self.mover.expand_quickly(self.seen, first, last)
                self.expanded += self.cursor - first
                most -= self.cursor - first
                self.generated += self.mover.children.count
                known = self.seen.count - self.following
                self.take(self.mover.children, 0, self.mover.children.count, uses_rests)
                first, last = self.following + known, self.seen.count
                if stops_at_goal and self.mover.parents.next_goal(self.seen, first, last) < last:
                    self.stop = self.cursor
                    break

    def try_for_goal(self) -> None:
        """Try a few keys of this layer whose goal place is clear. One that wins spares the rest."""
        tries: Index = 1 + (self.stop - self.cursor) // 16 if self.blockers else 0
        for index in range(self.cursor, self.stop):
            if tries and self.seen.words[index * self.seen.width] & self.blockers == 0:
                tries -= 1
                self.mover.expand_quickly(self.seen, index, index + 1)
                count = self.mover.children.count
                if self.mover.parents.next_goal(self.mover.children, 0, count) < count:
                    self.cursor, self.stop = index, index + 1
                    return

    def send(self) -> None:
        """Expand keys until the outbox is full."""
        first = self.cursor
        self.mover.practise(self.seen.count)
        with cython.nogil:
            self.outbox.clear()
            while self.cursor < self.stop and not self.outbox.is_full():
                self.cursor = self.mover.expand_quickly(self.seen, self.cursor, self.stop)
                self.generated += self.mover.children.count
                self.outbox.sort_in(self.mover.children)
        self.expanded += self.cursor - first

    def receive(self, shards: list[Shard]) -> None:
        sender: Shard
        for sender in shards:
            outbox = sender.outbox
            with cython.nogil:
                self.take(outbox.keys, self.number * outbox.region, outbox.ends[self.number], False)

    def take(self, keys: Keys, start: Index, stop: Index, uses_rests: bool) -> int:
        while start < stop:
            count = min(stop - start, BLOCK)
            if self.seen.count + count >= self.seen.capacity:
                with cython.gil:
                    self.make_room(count)
            self.seen.insert(keys, start, start + count)
            if uses_rests:
                self.rests.note(self.seen, start, count)
            start += count
        return 0

    def is_nearly_full(self) -> bool:
        return self.seen.count > self.seen.capacity - self.seen.capacity // 64

    def make_room(self, extra: Index) -> None:
        """Drop the old layers. A small set gets room to spare; a large one, just for this layer."""
        dropped = self.previous
        live = self.seen.count - dropped
        size, size_before = self.following - self.current, self.current - self.previous
        expected = min(2 * size, size * size // (1 + size_before))
        still_to_come = expected - (self.seen.count - self.following)
        self.seen.forget(dropped, extra + max(still_to_come, min(live, LEAN_FROM) // 2, live // 16))
        self.rests.dropped += dropped
        self.previous = 0
        self.current -= dropped
        self.cursor -= dropped
        self.stop -= dropped
        self.following -= dropped

    def close_layer(self) -> None:
        self.previous = self.current
        self.current = self.cursor = self.following
        self.following = self.stop = self.seen.count

    def look_for_goal(self) -> None:
        """Note the smallest goal in the current layer."""
        index = self.mover.parents.next_goal(self.seen, self.current, self.following)
        while index < self.following:
            self.note(index)
            index = self.mover.parents.next_goal(self.seen, index + 1, self.following)

    def look_for_meeting(self, others: list[Shard]) -> None:
        """Note the smallest key in the current layer that the search from the other end has."""
        other: Shard = others[self.number]
        start = self.current
        with cython.nogil:
            while start < self.following:
                count = min(self.following - start, BLOCK)
                other.seen.look_up(self.seen, start, start + count)
                for index in range(count):
                    if other.seen.numbers[index] >= 0:
                        self.note(start + index)
                start += count

    def note(self, index: Index) -> None:
        # Taking the smallest makes the answer the same for any number of threads.
        if self.found < 0 or self.seen.compare(index, self.seen, self.found) < 0:
            self.found = index
