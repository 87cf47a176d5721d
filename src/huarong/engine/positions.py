"""Keys unpacked again: into placements for the engine, and into boards for people."""

import cython

from huarong.puzzle import Board, Piece
from huarong.runtime.memory import ints, words

if not cython.compiled:
    from huarong.engine.encoding import Encoding, Group
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Void, Word, Words, bit, lowest_bit


class Positions:
    """Room for a batch of unpacked positions, one to a row. Each thread needs its own."""

    def __init__(self, encoding: Encoding, capacity: Index = 1) -> None:
        group: Group
        word: Index
        shift: Index
        self.encoding = encoding
        self.capacity = capacity
        self.placed: Ints = ints(capacity * encoding.slots + 1)
        """Each slot's placement, and one spare, so that the last slot too has a next."""
        self.occupied: Words = words(capacity * encoding.board_words)
        self.pieces: list[Piece | None] = []

        self.bitmap_mask: Words = words(encoding.key_words)
        self.bitmaps_end: Ints = ints(encoding.key_words)
        self.origin: Ints = ints(encoding.slots)
        self.word: Ints = ints(encoding.slots)
        self.shift: Ints = ints(encoding.slots)
        self.field_mask: Words = words(encoding.slots)
        slot: Index = 0
        for group in encoding.groups:
            for word, shift in group.fields:
                self.origin[slot] = encoding.first[slot]
                if group.is_bitmap:
                    top = bit(shift + len(group.anchors) - 1)
                    self.bitmap_mask[word] |= top - bit(shift) | top
                    self.bitmaps_end[word] = slot + 1
                    self.origin[slot] -= shift
                else:
                    self.word[slot], self.shift[slot] = word, shift
                    self.field_mask[slot] = bit(group.field_bits()) - 1
                slot += 1

    def load(self, keys: Keys, start: Index, stop: Index) -> None:
        # With constant widths, the compiler drops the loops over words.
        if self.encoding.board_words != 1 or keys.width > 2:
            unpack(self, self.encoding, keys, start, stop, keys.width, self.encoding.board_words)
        elif keys.width == 2:
            unpack(self, self.encoding, keys, start, stop, 2, 1)
        else:
            unpack(self, self.encoding, keys, start, stop, 1, 1)
        size = self.encoding.filler_words
        for row in range(stop - start if size else 0):
            filler = (start + row + 1) * keys.width - size
            for word in range(size):
                self.occupied[row * size + word] |= keys.words[filler + word]

    def is_goal(self, keys: Keys, index: Index) -> bool:
        if not may_be_goal(self.encoding, keys, index):
            return False
        self.load(keys, index, index + 1)
        filled: Index = 0
        for slot in range(self.encoding.slots):
            filled += self.encoding.is_goal[self.placed[slot]]
        return filled >= self.encoding.places_to_fill

    def next_goal(self, keys: Keys, start: Index, stop: Index) -> Index:
        """The index of the first goal from `start` on, or `stop` if there is none."""
        mask, value = self.encoding.goal_mask[0], self.encoding.goal_value[0]
        for index in range(start, stop):
            if keys.words[index * keys.width] & mask == value and self.is_goal(keys, index):
                return index
        return stop

    def note_goals(self, keys: Keys, start: Index, stop: Index, found: Keys) -> None:
        index = self.next_goal(keys, start, stop)
        while index < stop:
            found.keep_smallest(keys, index)
            index = self.next_goal(keys, index + 1, stop)

    def board(self, keys: Keys, index: Index) -> Board:
        """Keys do not tell a group's pieces apart, so their labels go on in reading order."""
        if not 0 <= index < keys.count:
            raise IndexError(index)
        self.load(keys, index, index + 1)
        pieces = [self.piece(self.placed[slot]) for slot in range(self.encoding.slots)]
        return self.encoding.puzzle.start.with_pieces(tuple(pieces))

    def piece(self, placement: Index) -> Piece:
        if not self.pieces:
            self.pieces = [None] * self.encoding.placements
        piece = self.pieces[placement]
        if piece is None:
            row, col = divmod(self.encoding.anchor[placement], self.encoding.width)
            piece = self.encoding.pieces[self.encoding.slot[placement]].at(row, col)
            self.pieces[placement] = piece
        return piece


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def may_be_goal(encoding: Encoding, keys: Keys, index: Index) -> bool:
    for word in range(keys.width):
        masked = keys.words[index * keys.width + word] & encoding.goal_mask[word]
        if masked != encoding.goal_value[word]:
            return False
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def unpack(
    into: Positions,
    encoding: Encoding,
    keys: Keys,
    start: Index,
    stop: Index,
    key_words: Index,
    board_words: Index,
) -> Void:
    slots = encoding.slots
    for row in range(stop - start):
        key, first = (start + row) * key_words, row * slots
        occupied: Word = 0
        slot: Index = 0
        for word in range(key_words):
            bitmap = keys.words[key + word] & into.bitmap_mask[word]
            end: Index = into.bitmaps_end[word]
            while slot < end:
                placement: Index = into.origin[slot] + lowest_bit(bitmap)
                bitmap &= bitmap - 1
                into.placed[first + slot] = placement
                occupied |= encoding.cells[first_word(encoding, placement, board_words)]
                slot += 1
        while slot < slots:
            field = keys.words[key + (into.word[slot] if key_words > 1 else 0)] >> into.shift[slot]
            placement = into.origin[slot] + (field & into.field_mask[slot])
            into.placed[first + slot] = placement
            occupied |= encoding.cells[first_word(encoding, placement, board_words)]
            slot += 1
        into.occupied[row * board_words] = occupied
        for word in range(1, board_words):
            occupied = 0
            for slot in range(slots):
                placement = into.placed[first + slot]
                occupied |= encoding.cells[first_word(encoding, placement, board_words) + word]
            into.occupied[row * board_words + word] = occupied


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def first_word(encoding: Encoding, placement: Index, size: Index) -> Index:
    return placement if size == 1 else encoding.footprint[placement] * size


class BitUnion:
    """Each bit of a one-word key stands for a mask. Their union is looked up a byte at a time."""

    def __init__(self) -> None:
        self.by_byte: Words = words(8 * 256)
        self.bits = 0

    def append(self, mask: Word) -> None:
        """Give the next bit its mask."""
        first, value = self.bits // 8 * 256, 1 << self.bits % 8
        for lower in range(first, first + value):
            self.by_byte[lower + value] = self.by_byte[lower] | mask
        self.bits += 1

    def look_up(self, keys: Keys, start: Index, count: Index, unions: Words) -> None:
        for index in range(count):
            key = keys.words[start + index]
            union: Word = 0
            for byte in range(8):
                union |= self.by_byte[256 * byte + (key >> 8 * byte & 255)]
            unions[index] = union
