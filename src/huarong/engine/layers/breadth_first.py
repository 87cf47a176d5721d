"""The layers around one position, made one after another in little memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import cython

from huarong.limits.watch import Watch
from huarong.puzzle import Board

if TYPE_CHECKING:
    from concurrent.futures import Executor

if not cython.compiled:
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.layers.archive import Archive
    from huarong.engine.layers.shard import Shard
    from huarong.engine.machine import Index
    from huarong.engine.moves.mover import Mover

CHUNK = 1 << 21  # the most children that one thread makes between two looks at the watch
BURST = 1 << 18  # the most keys that it looks ahead from, likewise


class BreadthFirst:
    """Call `expand_some` while it `has_work`, then `close_layer`."""

    def __init__(self, mover: Mover, start: Keys, watch: Watch) -> None:
        self.shards = [Shard(mover, watch.budget, mover.fold(start))]
        self.archive = Archive(mover, watch)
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
        board = shard.mover.parents.board(shard.seen, shard.cursor)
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
            most_children = shard.mover.children.capacity // shard.mover.batch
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

    def find_goal_ahead(self, watch: Watch) -> Keys | None:
        """A goal in the next layer, found without making that layer. The search then ends."""
        for first in range(0, self.size, BURST):
            watch.check(self.depth, self.positions)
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
                first.note(shard.found, 0)
        return first.found if first.found.count else None
