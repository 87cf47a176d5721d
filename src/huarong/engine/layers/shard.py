"""One thread's part of a breadth-first search."""

from __future__ import annotations

import cython

from huarong.limits.memory import Budget, ints

if not cython.compiled:
    from huarong.engine.encoding.key_set import KeySet
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.layers.outbox import Outbox
    from huarong.engine.machine import Index, Ints
    from huarong.engine.moves.children import Expander
    from huarong.engine.moves.move_table import quickest
    from huarong.engine.moves.mover import Mover

ROOM = 256  # keys; the least that is worth making room for
LEAN_FROM = 1 << 17  # live keys from which a set no longer grows by half


class Shard:
    """Holds the keys whose hash falls to it, so that threads need no locks.

    Moves are reversible, so a child lies in the last, this or the next layer. In `seen`, those
    start at `previous`, `current` and `following`; anything older is dropped when room runs out.
    """

    def __init__(self, mover: Mover, budget: Budget, start: Keys) -> None:
        self.mover = mover
        self.expander: Expander = quickest(mover)
        self.seen = KeySet(start.width, budget, ROOM)
        self.seen.add(start, 0, start.count)
        self.previous = self.current = self.cursor = 0
        self.following = self.stop = start.count
        self.number = self.expanded = self.generated = 0
        self.found = Keys(start.width, budget)
        self.finisher: Mover | None = None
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

    def expand_alone(self, most: Index) -> None:
        """Expand up to `most` keys, as the only shard."""
        children = self.expander.children
        end = self.expanded + min(most, self.stop - self.cursor)
        with cython.nogil:
            while self.expanded < end:
                self.expand_batch(self.cursor + end - self.expanded)
                self.take(children, 0, children.count)

    def send(self) -> None:
        """Expand keys until the outbox is full."""
        with cython.nogil:
            self.outbox.clear()
            while self.cursor < self.stop and not self.outbox.is_full():
                self.expand_batch(self.stop)
                self.outbox.sort_in(self.expander.children)

    def receive(self, shards: list[Shard]) -> None:
        sender: Shard
        for sender in shards:
            outbox = sender.outbox
            with cython.nogil:
                self.take(outbox.keys, self.number * outbox.region, outbox.ends[self.number])

    def expand_batch(self, stop: Index) -> int:
        first, self.cursor = self.cursor, self.expander.expand(self.seen, self.cursor, stop)
        self.expanded += self.cursor - first
        self.generated += self.expander.children.count
        return 0

    def take(self, keys: Keys, start: Index, stop: Index) -> int:
        start = self.seen.fill(keys, start, stop)
        while start < stop:
            with cython.gil:
                self.make_room(ROOM)
            start = self.seen.fill(keys, start, stop)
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
        self.note_goals(self.seen, self.current, self.following)

    def look_ahead(self, first: Index, most: Index) -> None:
        """Note the goals one move from some of this shard's part of the current layer."""
        finisher: Mover = self.finisher or self.mover.finisher()
        self.finisher = finisher
        start, stop = self.cursor + first, min(self.cursor + first + most, self.stop)
        with cython.nogil:
            while start < stop:
                start = finisher.expand(self.seen, start, stop)
                self.note_goals(finisher.children, 0, finisher.children.count)

    def note_goals(self, keys: Keys, start: Index, stop: Index) -> None:
        index = self.mover.parents.next_goal(keys, start, stop)
        while index < stop:
            self.note(keys, index)
            index = self.mover.parents.next_goal(keys, index + 1, stop)

    def look_for_meeting(self, others: list[Shard]) -> None:
        """Note the keys in the current layer that the search from the other end has."""
        other: Shard = others[self.number]
        numbers: Ints = ints(ROOM)
        start = self.current
        with cython.nogil:
            while start < self.following:
                count = min(self.following - start, ROOM)
                other.seen.look_up(self.seen, start, start + count, numbers, 0)
                for index in range(count):
                    if numbers[index] >= 0:
                        self.note(self.seen, start + index)
                start += count

    def note(self, keys: Keys, index: Index) -> None:
        # Taking the smallest makes the answer the same for any number of threads.
        if not self.found.count or keys.compare(index, self.found, 0) < 0:
            self.found.count = 0
            self.found.copy(keys, index, index + 1)
