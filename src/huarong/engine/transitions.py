"""The moves of any number of positions at once, for those who work on NumPy arrays."""

from typing import Any, TypeAlias

import cython
import numpy as np

from huarong.runtime.memory import ints, words

if not cython.compiled:
    from huarong.engine.arrays import GridPacker, Grids
    from huarong.engine.encoding import Encoding
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Bytes, Index, Ints, Word, Words, scramble
    from huarong.engine.successors import SuccessorGenerator

    SignedShorts: TypeAlias = Any


class Transitions:
    """Each thread needs its own."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding, self.grids = encoding, Grids(encoding)
        self.packer = GridPacker(self.grids)
        self.successors = SuccessorGenerator(encoding)
        self.children = self.successors.children
        # For each row of a batch.
        self.place: Ints = ints(self.successors.batch)
        self.highest_draw: Words = words(self.successors.batch)

    def are_goals(self, keys: Keys) -> Any:
        flags: Bytes = np.zeros(keys.count, np.uint8).data
        with cython.nogil:
            for index in range(keys.count):
                flags[index] = self.successors.parents.is_goal(keys, index)
        return np.asarray(flags, np.uint8).view(np.bool_)

    def moves_from(self, keys: Keys) -> Any:
        """An array with a row for each move, in order of its parent: that parent's index, and the
        placements from which and to which a piece goes."""
        moves: Ints = np.empty(3 * (4 * keys.count + self.children.capacity), np.int32).data
        start: Index = 0
        count: Index = 0
        with cython.nogil:
            while start < keys.count:
                first, start = start, self.successors.expand(keys, start, keys.count)
                if 3 * (count + self.children.count) > len(moves):
                    with cython.gil:
                        moves = np.concatenate([moves, moves]).data
                self.list_by_parent(moves, count, first, start - first)
                count += self.children.count
        return np.asarray(moves).reshape(-1, 3)[:count]

    def list_by_parent(self, moves: Ints, count: Index, first: Index, rows: Index) -> None:
        """A counting sort of the batch's children."""
        for row in range(rows):
            self.place[row] = 0
        for child in range(self.children.count):
            self.place[self.children.parent[child]] += 1
        for row in range(rows):
            self.place[row], count = count, count + self.place[row]
        for child in range(self.children.count):
            row = self.children.parent[child]
            at: Index = self.place[row]
            self.place[row] += 1
            moves[3 * at] = first + row
            moves[3 * at + 1] = self.children.source[child]
            moves[3 * at + 2] = self.children.target[child]

    def make(self, moves: Any, boards: Any) -> None:
        """Make each of these rows of `moves_from` on the board of the same index."""
        count: Index = len(boards)
        area: Index = len(self.encoding.bit_of)
        listed: Ints = moves.reshape(-1)
        cells: SignedShorts = boards.reshape(-1, copy=False)
        with cython.nogil:
            for board in range(count):
                source, target = listed[3 * board + 1], listed[3 * board + 2]
                old = board * area + self.encoding.anchor[source]
                new = board * area + self.encoding.anchor[target]
                slot = self.encoding.slot[source]
                for part in range(self.grids.first_part[slot], self.grids.first_part[slot + 1]):
                    cells[old + self.grids.offset[part]] = 0
                for part in range(self.grids.first_part[slot], self.grids.first_part[slot + 1]):
                    cells[new + self.grids.offset[part]] = self.grids.code[part]

    def move_at_random(self, keys: Keys, count: Index, seed: Word) -> None:
        """Replace each of the first few keys by one of its children, if it has any."""
        start: Index = 0
        with cython.nogil:
            while start < count:
                first, start = start, self.successors.expand(keys, start, count)
                self.draw_children(start - first, scramble(seed + first))
                for row in range(start - first):
                    for word in range(keys.width if self.highest_draw[row] else 0):
                        child = self.children.words[self.place[row] * keys.width + word]
                        keys.words[(first + row) * keys.width + word] = child

    def draw_children(self, rows: Index, seed: Word) -> None:
        """Each child draws a random number, and each row's `place` goes to the highest."""
        for row in range(rows):
            self.highest_draw[row] = 0
        for child in range(self.children.count):
            row, draw = self.children.parent[child], scramble(scramble(seed ^ child)) | 1
            self.place[row] += (child - self.place[row]) * (draw > self.highest_draw[row])
            self.highest_draw[row] = max(self.highest_draw[row], draw)
