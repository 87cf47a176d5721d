"""Keys unpacked into one NumPy array of boards, and packed again."""

from array import array
from typing import Any, TypeAlias

import cython
import numpy as np

from huarong.puzzle import InputError
from huarong.puzzle.codes import WALL, codes_of
from huarong.runtime.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.encoding import Encoding, Group
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Word, Words
    from huarong.engine.positions import Positions

    SignedShorts: TypeAlias = Any
    FrozenShorts: TypeAlias = Any

BATCH = 32


class Grids:
    """Each thread needs its own."""

    def __init__(self, encoding: Encoding) -> None:
        group: Group
        self.encoding, self.positions = encoding, Positions(encoding, BATCH)
        codes = codes_of(encoding.puzzle)
        slots, offsets, marks = array("i"), array("i"), array("i")
        self.first_part: Ints = ints(encoding.slots + 1)
        for group in encoding.groups:
            for rank in range(len(group.pieces)):
                self.first_part[group.first_slot + rank + 1] = len(slots) + len(group.offsets)
                for offset in group.offsets:
                    slots.append(group.first_slot + rank)
                    offsets.append(offset)
                    marks.append(codes[group.kind])
        walls = [row * encoding.width + col for row, col in encoding.puzzle.start.walls]
        self.walls: Ints = memoryview(array("i", walls))
        self.wall: Index = WALL
        # For each part, which is one cell of one piece.
        self.slot: Ints = memoryview(slots)
        self.offset: Ints = memoryview(offsets)
        self.code: Ints = memoryview(marks)

    def of(self, keys: Keys, start: Index, stop: Index) -> Any:
        """An array of int16, by board, row and column."""
        board = self.encoding.puzzle.start
        area: Index = board.height * board.width
        boards = np.zeros((stop - start, board.height, board.width), np.int16)
        cells: SignedShorts = boards.reshape(-1)
        with cython.nogil:
            self.paint(keys, start, stop, cells, area)
        return boards

    def anchors(self, keys: Keys, start: Index, stop: Index) -> Any:
        """An array of int16, by slot and board: the top left cell of each piece."""
        found = np.zeros((self.encoding.slots, stop - start), np.int16)
        cells: SignedShorts = found.reshape(-1)
        slots, boards = self.encoding.slots, stop - start
        with cython.nogil:
            for board in range(boards):
                self.positions.load(keys, start + board, start + board + 1)
                for slot in range(slots):
                    cells[slot * boards + board] = self.encoding.anchor[self.positions.placed[slot]]
        return found

    def paint(
        self, keys: Keys, start: Index, stop: Index, cells: SignedShorts, area: Index
    ) -> None:
        corner: Index = 0
        while start < stop:
            count = min(stop - start, BATCH)
            self.positions.load(keys, start, start + count)
            for row in range(count):
                for part in range(len(self.slot)):
                    placement = self.positions.placed[row * self.encoding.slots + self.slot[part]]
                    cell = self.encoding.anchor[placement] + self.offset[part]
                    cells[corner + cell] = self.code[part]
                for wall in range(len(self.walls)):
                    cells[corner + self.walls[wall]] = self.wall
                corner += area
            start += count


NONE = -1


class GridPacker:
    """The way back from `Grids`. It trusts nothing in an array. Each thread needs its own.

    An array does not show where pieces of one kind meet. But in reading order, each cell that no
    piece covers yet must be the first cell of another.
    """

    def __init__(self, grids: Grids) -> None:
        group: Group
        code: Index
        encoding = self.encoding = grids.encoding
        self.grids, self.area = grids, len(encoding.bit_of)
        codes = codes_of(encoding.puzzle)
        self.page: Ints = ints(max(codes.values()) + 2)
        """For each number, where its entries start. Any that is no kind's has the blank page 0."""
        self.placement: Ints = memoryview(array("i", [NONE]) * (self.area * (len(codes) + 1)))
        """For each kind and first cell: that placement, in the first slot of its group."""
        self.size: Ints = ints(encoding.slots)
        self.seen: Ints = ints(encoding.slots)
        """For the first slot of each group: how many pieces it has, and how many were read."""
        self.found: Ints = ints(self.area)
        self.found_slot: Ints = ints(self.area)
        """For each piece of a board: its placement, and the first slot of its group."""
        self.are_singles = len(grids.slot) == encoding.slots
        for number, code in enumerate(codes.values(), 1):
            self.page[code] = number * self.area
        for group in encoding.groups:
            code = codes[group.kind]
            slot: Index = group.first_slot
            page: Index = self.page[code]
            self.size[slot] = len(group.pieces)
            for placement in range(encoding.first[slot], encoding.first[slot + 1]):
                self.placement[page + encoding.first_cell(placement)] = placement

    def keys_of(self, boards: Any) -> Keys:
        """From a contiguous array of int16, of the right shape."""
        count: Index = len(boards)
        keys = Keys(self.encoding.key_words, Budget(), count + 1)
        cells: FrozenShorts = boards.reshape(-1)
        self.covered: Words = words(self.area)
        """For each cell: where the last board ends on which a piece was laid over it."""
        with cython.nogil:
            while keys.count < count and self.pack(cells, keys.count * self.area, keys):
                keys.count += 1
        if keys.count < count:
            shown = boards[keys.count].tolist()
            raise InputError(f"board {keys.count} is no position of this puzzle: {shown}")
        return keys

    def pack(self, cells: FrozenShorts, corner: Index, keys: Keys) -> bool:
        """Write the next key, unless the board that starts at `corner` is no position."""
        if not (self.find_pieces(cells, corner) and self.rank_pieces()):
            return False
        for word in range(keys.width):
            key: Word = 0
            for piece in range(self.encoding.slots):
                placement = self.found[piece]
                is_here: Word = keys.width == 1 or self.encoding.word[placement] == word
                key ^= self.encoding.code[placement] * is_here
            keys.words[keys.count * keys.width + word] = key
        return True

    def find_pieces(self, cells: FrozenShorts, corner: Index) -> bool:
        """List each piece's placement, as if it were the first of its group."""
        pieces: Index = 0
        end: Word = corner + self.area
        for cell in range(self.area):
            code: Index = cells[corner + cell]
            if code <= 0:
                if code != min(self.encoding.bit_of[cell], 0):  # Both mark a wall with -1.
                    return False
            elif self.covered[cell] != end:
                placement = self.placement[self.page[min(code, len(self.page) - 1)] + cell]
                if placement == NONE:
                    return False
                if not (self.are_singles or self.cover(cells, corner, placement, code)):
                    return False
                self.found[pieces] = placement
                self.found_slot[pieces] = self.encoding.slot[placement]
                pieces += 1
        return pieces == self.encoding.slots

    def cover(self, cells: FrozenShorts, corner: Index, placement: Index, code: Index) -> bool:
        """Lay a piece over its other cells, unless they show something else."""
        slot: Index = self.encoding.slot[placement]
        end: Word = corner + self.area
        for part in range(self.grids.first_part[slot] + 1, self.grids.first_part[slot + 1]):
            other = self.encoding.anchor[placement] + self.grids.offset[part]
            if cells[corner + other] != code or self.covered[other] == end:
                return False
            self.covered[other] = end
        return True

    def rank_pieces(self) -> bool:
        """Give each piece a slot of its own, unless a group has too many."""
        for slot in range(self.encoding.slots):
            self.seen[slot] = 0
        for piece in range(self.encoding.slots):
            slot = self.found_slot[piece]
            rank: Index = self.seen[slot]
            if rank == self.size[slot]:
                return False
            self.seen[slot] += 1
            self.found[piece] += self.encoding.first[slot + rank] - self.encoding.first[slot]
        return True
