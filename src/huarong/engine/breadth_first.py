"""The layers around one position, made one after another in hash tables.

This is the quickest way while the tables are small. `search/buckets/` takes over from there.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import cython

from huarong.puzzle import Board
from huarong.runtime.limits import Limits
from huarong.runtime.memory import Budget, ints, unshared

if not cython.compiled:
    from huarong.engine.archive import Archive
    from huarong.engine.flood import Expander
    from huarong.engine.keys import Keys, KeySet
    from huarong.engine.machine import Index, Ints, Void, Word, scramble
    from huarong.engine.move_tables import quickest
    from huarong.engine.successors import SuccessorGenerator

if TYPE_CHECKING:
    from concurrent.futures import Executor

OUTBOX_CHUNK = 1 << 17  # words of children that a thread makes before all hand theirs over


class Outbox:
    """Shard `n` finds its keys from `n * region` to `ends[n]`."""

    def __init__(self, shards: Index, children: Keys, budget: Budget) -> None:
        self.shards = shards
        self.share = max(1, OUTBOX_CHUNK // (shards * children.width))
        self.region = self.share + children.capacity
        self.keys = Keys(children.width, budget, shards * self.region)
        self.owners: Ints = budget.ints(children.capacity)
        self.ends: Ints = unshared(ints, shards)

    def clear(self) -> None:
        for shard in range(self.shards):
            self.ends[shard] = shard * self.region

    def is_full(self) -> bool:
        """Until it is, there is room for one more batch of children."""
        fullest: Index = 0
        for shard in range(self.shards):
            fullest = max(fullest, self.ends[shard] - shard * self.region)
        return fullest >= self.share

    def sort_in(self, children: Keys) -> None:
        # With a constant width, the compiler drops the loops over words.
        if children.width == 1:
            sort_into(self, children, 1)
        elif children.width == 2:
            sort_into(self, children, 2)
        else:
            sort_into(self, children, children.width)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def sort_into(outbox: Outbox, children: Keys, width: Index) -> Void:
    for child in range(children.count):
        mixed: Word = 0
        for word in range(width):
            mixed = scramble(mixed ^ children.words[child * width + word])
        # Scrambled once more, so that a shard's keys still spread over its whole table.
        outbox.owners[child] = (scramble(mixed) >> 32) * outbox.shards >> 32
    for child in range(children.count):
        shard = outbox.owners[child]
        at = outbox.ends[shard] * width
        outbox.ends[shard] += 1
        for word in range(width):
            outbox.keys.words[at + word] = children.words[child * width + word]


ROOM = 256  # keys; the least that is worth making room for


class Shard:
    """Holds the keys whose hash falls to it, so that threads need no locks.

    Moves are reversible, so a child lies in the last, this or the next layer. In `seen`, those
    start at `previous`, `current` and `following`; anything older is dropped when room runs out.
    """

    def __init__(self, successors: SuccessorGenerator, budget: Budget, start: Keys) -> None:
        self.successors = successors
        self.expander: Expander = quickest(successors)
        self.seen = KeySet(start.width, budget, ROOM)
        self.seen.add(start, 0, start.count)
        self.previous = self.current = self.cursor = 0
        self.following = self.stop = start.count
        self.number = self.expanded = self.generated = 0
        self.found = Keys(start.width, budget)
        self.finisher: SuccessorGenerator | None = None
        self.outbox: Outbox

    def split(self, count: Index) -> list[Shard]:
        """Each new shard knows both live layers whole, and expands a slice of the newer."""
        shard: Shard
        live = Keys(self.seen.width, self.seen.budget)
        live.extend(self.seen, self.previous, self.following)
        size = self.following - self.current
        shards = []
        for number in range(count):
            shard = Shard(self.successors.twin(), live.budget, live)
            shard.current = self.current - self.previous
            shard.cursor = shard.current + size * number // count
            shard.stop = shard.current + size * (number + 1) // count
            shard.number = number
            shard.outbox = Outbox(count, shard.successors.children, live.budget)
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
        self.seen.forget(dropped, extra + max(still_to_come, live // 4))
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
        self.successors.parents.note_goals(self.seen, self.current, self.following, self.found)

    def look_ahead(self, first: Index, most: Index) -> None:
        """Note the goals one move from some of this shard's part of the current layer."""
        finisher: SuccessorGenerator = self.finisher or self.successors.finisher()
        self.finisher = finisher
        start, stop = self.cursor + first, min(self.cursor + first + most, self.stop)
        with cython.nogil:
            finisher.note_goals_ahead(self.seen, start, stop, self.found)

    def look_for_meeting(self, others: list[Shard]) -> None:
        """Note the keys in the current layer that the search from the other end has."""
        other: Shard = others[self.number]
        with cython.nogil:
            other.seen.note_shared(self.seen, self.current, self.following, self.found)


CHUNK = 1 << 21  # the most children that one thread makes between two checks of the limits
BURST = 1 << 18  # the most keys that it looks ahead from, likewise
WORTH_LOOKING_AHEAD = 64  # positions in a layer


def is_growing_fast(size_before: Index, size: Index) -> bool:
    """If so, the next layer is much of the work, and it pays to see first whether it is needed."""
    return size >= WORTH_LOOKING_AHEAD and 2 * size >= 3 * size_before


class BreadthFirst:
    """Call `expand_some` while it `has_work`, then `close_layer`."""

    def __init__(self, successors: SuccessorGenerator, start: Keys, limits: Limits) -> None:
        self.shards = [Shard(successors, limits.budget, successors.fold(start))]
        self.archive = Archive(successors, limits)
        self.depth = 0
        self.size_before = self.size = self.positions = 1
        """Positions in the last layer, in the current one, and in all so far."""
        self.keep_layer()

    def share_out(self, pool: Executor, threads: Index) -> None:
        self.pool = pool
        self.shards = self.shards[0].split(threads)

    def together(self, work: Callable[..., None], *arguments: object) -> None:
        """Have each shard do this, the first on the calling thread."""
        others = [self.pool.submit(work, shard, *arguments) for shard in self.shards[1:]]
        try:
            work(self.shards[0], *arguments)
            for other in others:
                other.result()
        except BaseException:
            self.shards[0].seen.budget.is_withdrawn = True
            raise

    def expand_one(self) -> None:
        """Expand the next position, on the only thread."""
        shard: Shard = self.shards[0]
        shard.expand_alone(1)

    def next_up(self) -> tuple[Board, Index]:
        """What `expand_one` will expand, and how many others wait."""
        shard: Shard = self.shards[0]
        board = shard.successors.parents.board(shard.seen, shard.cursor)
        return board, shard.seen.count - shard.cursor - 1

    def effort(self) -> tuple[Index, Index]:
        """The positions expanded, and the children generated."""
        shard: Shard
        expanded = generated = 0
        for shard in self.shards:
            expanded, generated = expanded + shard.expanded, generated + shard.generated
        return expanded, generated

    def expand_some(self) -> None:
        shard: Shard = self.shards[0]
        if len(self.shards) == 1:
            most_children = shard.successors.children.capacity // shard.successors.batch
            shard.expand_alone(1 + CHUNK // (1 + most_children))
        else:
            # Shards fill up at nearly the same time; one by one, each would keep the rest waiting.
            if any(map(Shard.is_nearly_full, self.shards)):
                self.together(Shard.make_room, 0)
            self.together(Shard.send)
            self.together(Shard.receive, self.shards)

    def has_work(self) -> bool:
        shard: Shard
        for shard in self.shards:  # noqa: SIM110 (a generator would be slower, once a layer)
            if shard.cursor < shard.stop:
                return True
        return False

    def close_layer(self) -> None:
        shard: Shard
        self.depth += 1
        self.size_before, self.size = self.size, 0
        for shard in self.shards:
            shard.close_layer()
            self.size += shard.following - shard.current
        self.positions += self.size
        self.keep_layer()

    def keep_layer(self) -> None:
        shard: Shard
        if self.archive.wants(self.depth, self.size):
            for shard in self.shards:
                self.archive.keep(self.depth, shard.seen, shard.current, shard.following)

    def find_goal(self) -> Keys | None:
        shard: Shard
        for shard in self.shards:
            shard.look_for_goal()
        return self.found()

    def find_goal_ahead(self, limits: Limits) -> Keys | None:
        """A goal in the next layer, found without making that layer. The search then ends."""
        for first in range(0, self.size, BURST):
            limits.check(self.depth, self.positions)
            self.together(Shard.look_ahead, first, BURST)
        goal = self.found()
        if goal is not None:
            self.depth += 1
            self.positions += 1
        return goal

    def find_meeting(self, other: BreadthFirst) -> Keys | None:
        self.together(Shard.look_for_meeting, other.shards)
        return self.found()

    def found(self) -> Keys | None:
        shard: Shard
        first: Shard = self.shards[0]
        for shard in self.shards:
            if shard.found.count:
                first.found.keep_smallest(shard.found, 0)
        return first.found if first.found.count else None

    def last_layers(self) -> list[Keys]:
        """The current layer, after the one before it if there is one. A key may come twice."""
        shard: Shard = self.shards[0]
        before = Keys(shard.seen.width, shard.seen.budget, self.size_before)
        now = Keys(shard.seen.width, shard.seen.budget, self.size + 1)
        for shard in self.shards:
            before.extend(shard.seen, shard.previous, shard.current)
            now.extend(shard.seen, shard.current, shard.following)
        return [before, now] if self.depth else [now]

    def hand_over(self) -> None:
        """Let the tables go. Another search goes on from here, and takes over the counts."""
        self.shards, self.positions = [], 0
