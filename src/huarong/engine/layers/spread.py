"""Breadth-first search that keeps every position, numbered by its distance."""

import cython

from huarong.engine.layers.onlooker import Onlooker
from huarong.limits.watch import Watch

if not cython.compiled:
    from huarong.engine.encoding.key_set import KeySet
    from huarong.engine.layers.edges import Edges
    from huarong.engine.machine import Index
    from huarong.engine.moves.children import Expander

BURST = 1 << 16  # children made between two looks at the watch


class Spread:
    """It begins with the keys from `start` on as layer 0; layer d ends at `layer_ends[d]`.

    A move that is `free` stays within its layer. Each other edge is shown to the `onlooker`.
    """

    def __init__(
        self,
        keys: KeySet,
        start: Index,
        watch: Watch,
        moves: list[Expander],
        free: list[Expander] | None = None,
        onlooker: Onlooker | None = None,
    ) -> None:
        self.keys, self.start, self.watch = keys, start, watch
        self.moves, self.free = moves, free
        self.onlooker, self.is_shown = onlooker, onlooker is not None
        if self.is_shown:
            self.unseen = Edges(keys.budget)
        self.layer_ends: list[int] = []
        self.edges = 0
        self.close_layer()

    def finish(self) -> list[int]:
        while self.add_layer():
            pass
        return self.layer_ends

    def add_layer(self) -> bool:
        """Expand the last layer, and return whether that found anything new."""
        expander: Expander
        stop = self.keys.count
        for expander in self.moves:
            cursor = self.start
            while cursor < stop:
                with cython.nogil:
                    cursor = self.expand_some(expander, cursor, stop)
                if self.onlooker is not None:
                    self.onlooker.see(self.start, *self.unseen.take())
                self.watch.check(len(self.layer_ends), self.keys.count)
        self.start = stop
        return self.close_layer()

    def close_layer(self) -> bool:
        if self.start == self.keys.count:
            return False
        if self.free:
            Spread(self.keys, self.start, self.watch, self.free).finish()
        self.layer_ends.append(self.keys.count)
        return True

    def expand_some(self, expander: Expander, start: Index, stop: Index) -> Index:
        enough = self.edges + BURST
        while start < stop and self.edges < enough:
            parents, start = start, expander.expand(self.keys, start, stop)
            self.edges += expander.children.count
            if self.is_shown:
                self.unseen.add(self.keys, parents, expander.children)
            else:
                self.keys.add(expander.children, 0, expander.children.count)
        return start
