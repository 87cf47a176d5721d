"""Finished layers of a breadth-first search, and the way back through them.

There are no parent pointers, and a large search keeps only one layer in eight or more. The way back
crosses each gap with a small search of its own, which stops at the next kept layer.
"""

from collections.abc import Callable, Iterator

import cython

from huarong.runtime.limits import Limits

if not cython.compiled:
    from huarong.engine.keys import Keys, KeySet
    from huarong.engine.machine import Index
    from huarong.engine.successors import SuccessorGenerator

KEEP_ALL = 1 << 17  # positions kept before any layer is skipped
STRIDE = 8  # layers from one that is kept to the next, at the least
GROWTH = 4  # where layers grow fast, so would the search across a wide gap
FIRST_BLOCK = 1 << 12  # keys; each block is twice the last, up to the largest
LARGEST_BLOCK = 1 << 16


class Archive:
    def __init__(self, successors: SuccessorGenerator, limits: Limits) -> None:
        self.successors = successors
        self.limits = limits
        self.block = Keys(successors.encoding.key_words, limits.budget, FIRST_BLOCK)
        self.layers: list[tuple[int, Keys, int, int]] = []
        """Parts of layers, in order: the depth, the block, and the range in it."""
        self.elsewhere: dict[int, Callable[[], Iterator[Keys]]] = {}
        """By depth, how to read each layer that is too large to be held here."""
        self.total = self.last_depth = self.last_size = 0

    def wants(self, depth: Index, size: Index) -> bool:
        # The deeper a search gets, the slower it must be spreading, and the cheaper is a gap.
        stride = STRIDE + depth // 16
        is_due: bool = depth >= self.last_depth + stride or size >= GROWTH * self.last_size
        return is_due or self.total <= KEEP_ALL

    def keep(self, depth: Index, keys: Keys, start: Index, stop: Index) -> None:
        self.count(depth, stop - start)
        while start < stop:
            if self.block.count == self.block.capacity:
                capacity = min(2 * self.block.capacity, LARGEST_BLOCK)
                self.block = Keys(keys.width, keys.budget, capacity)
            first = self.block.count
            count = min(stop - start, self.block.capacity - first)
            self.block.copy(keys, start, start + count)
            self.layers.append((depth, self.block, first, first + count))
            start += count

    def keep_elsewhere(self, depth: Index, size: Index, read: Callable[[], Iterator[Keys]]) -> None:
        """`read` may give positions of earlier layers too, since the way back cannot reach them."""
        self.count(depth, size)
        self.layers.append((depth, self.block, 0, 0))
        self.elsewhere[depth] = read

    def count(self, depth: Index, size: Index) -> None:
        self.total += size
        self.last_depth, self.last_size = depth, size

    def walk_back(self, key: Keys, depth: Index) -> Keys:
        """A shortest path from this key, found at this depth, to the first layer."""
        lower: Index
        block: Keys
        start: Index
        stop: Index
        successors = self.successors
        path = Keys(key.width, key.budget, depth + 1)
        path.copy(key, 0, 1)
        ball = KeySet(key.width, key.budget, 64)
        inward = Keys(key.width, key.budget, STRIDE + 1)
        part: Index = len(self.layers) - 1
        while depth > 0:
            while self.layers[part][0] >= depth:
                part -= 1
            lower = self.layers[part][0]

            ball.clear()
            ball.add(path, path.count - 1, path.count)
            cursor: Index = 0
            for _ in range(depth - lower):
                ring_end = ball.count
                while cursor < ring_end:
                    cursor = successors.expand(ball, cursor, ring_end)
                    ball.add(successors.children, 0, successors.children.count)
                    if ball.count > FIRST_BLOCK:
                        self.limits.check(depth, ball.count)

            # The lowest number does not depend on the order of the layer, nor so on the threads.
            nearest = ball.count
            while part >= 0 and self.layers[part][0] == lower:
                _, block, start, stop = self.layers[part]
                nearest = min(nearest, ball.lowest_number(block, start, stop))
                part -= 1
                if stop - start > FIRST_BLOCK:
                    self.limits.check(depth, ball.count)
            if lower in self.elsewhere:
                for block in self.elsewhere[lower]():
                    nearest = min(nearest, ball.lowest_number(block, 0, block.count))
                    self.limits.check(depth, ball.count)

            inward.clear()
            inward.extend(ball, nearest, nearest + 1)
            for _ in range(depth - lower - 1):
                successors.expand(ball, nearest, nearest + 1)
                nearest = ball.lowest_number(successors.children, 0, successors.children.count)
                inward.extend(ball, nearest, nearest + 1)
            path.extend_backward(inward)
            depth = lower
        return path
