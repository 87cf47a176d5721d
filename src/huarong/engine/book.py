"""The flood's answers, written down once for a small and crowded board.

What moves are possible depends only on which cells are empty, and the 4x5 game has just 190 ways
to leave two. Where a key is one word of bitmaps, a move flips two of its bits, so the children
follow from the key with no unpacking.
"""

from math import comb

import cython

from huarong.engine.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.flood import Flood
    from huarong.engine.groups import Group
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Word, Words, bit, lowest_bit
    from huarong.engine.mirror import Mirror
    from huarong.engine.tables import Tables

MOST_PAGES = 1 << 13


def book_price(tables: Tables) -> int:
    """About how many expansions a book costs to write; -1 if this puzzle can have none."""
    cells = tables.puzzle.start.height * tables.width
    # Bitmaps come first, so if the last group is one, all are.
    is_simple = tables.key_words == tables.board_words == 1 and tables.blanks in (1, 2, 3)
    if is_simple and tables.groups and tables.groups[len(tables.groups) - 1].is_bitmap:
        return 6 * comb(cells, tables.blanks) if cells**tables.blanks <= MOST_PAGES else -1
    return -1


class Book:
    """A page is a set of empty cells. It lists every move that any piece could make there."""

    def __init__(self, flood: Flood, mirror: Mirror | None) -> None:
        group: Group
        tables = flood.tables
        board = tables.puzzle.start
        self.blanks = tables.blanks
        self.cells = board.height * board.width
        self.floor: Word = (1 << board.height * board.width) - 1
        for row, col in board.walls:
            self.floor ^= bit(row * board.width + col)
        self.folds = mirror is not None
        self.images: Words = words(flood.positions.capacity)
        self.changes = Keys(2, Budget(), 4096)
        """For each move, the bits that it flips in the key, and in the key's reflection."""

        # The slots of a group share their bits, so the first can stand for all.
        sources: Ints = ints(sum([len(group.anchors) for group in tables.groups]))
        count: Index = 0
        for group in tables.groups:
            for source in range(tables.first[group.first_slot], tables.first[group.first_slot + 1]):
                sources[count] = source
                count += 1
        self.tabulate(tables, sources, mirror)
        pages: Index = (board.height * board.width) ** int(self.blanks)
        self.first: Ints = ints(pages)
        self.last: Ints = ints(pages)
        for page in range(pages):
            self.write_page(page, flood, sources, mirror)

    def tabulate(self, tables: Tables, sources: Ints, mirror: Mirror | None) -> None:
        """For each value of each byte of a key: the cells covered, and the reflection's bits."""
        self.covered: Words = words(8 * 256)
        self.reflected: Words = words(8 * 256)
        for index in range(len(sources)):
            source = sources[index]
            place = lowest_bit(tables.code[source])
            byte, value = place // 8 * 256, 1 << place % 8
            image: Word = 0 if mirror is None else tables.code[mirror.image[source]]
            for lower in range(byte, byte + value):
                self.covered[lower + value] = self.covered[lower] | tables.cells[source]
                self.reflected[lower + value] = self.reflected[lower] | image

    def write_page(self, page: Index, flood: Flood, sources: Ints, mirror: Mirror | None) -> None:
        """A page's number has the empty cells as its digits, in rising order."""
        tables = flood.tables
        empty: Word = 0
        digits = page
        for _ in range(self.blanks):
            cell = bit(digits % self.cells)
            if empty & (2 * cell - 1) or not cell & self.floor:
                return
            empty |= cell
            digits //= self.cells
        self.first[page] = self.changes.count
        tried: Index = 0
        while tried < len(sources):
            tried = flood.find_moves_among(sources, tried, self.floor ^ empty)
            self.changes.reserve(flood.count)
            for move in range(flood.count):
                source, target = flood.source[move], flood.target[move]
                at = 2 * (self.changes.count + move)
                self.changes.words[at] = tables.code[source] ^ tables.code[target]
                if mirror is not None:
                    source, target = mirror.image[source], mirror.image[target]
                    self.changes.words[at + 1] = tables.code[source] ^ tables.code[target]
            self.changes.count += flood.count
        self.last[page] = self.changes.count

    def expand(self, keys: Keys, start: Index, rows: Index, children: Keys, flood: Flood) -> None:
        """Fill `children`, and of the flood only its `row`."""
        count: Index = 0
        for row in range(rows):
            key = keys.words[start + row]
            empty = self.floor
            image: Word = 0
            for byte in range(8):
                entry: Index = 256 * byte + (key >> 8 * byte & 255)
                empty ^= self.covered[entry]
                if self.folds:
                    image |= self.reflected[entry]
            page: Index = 0
            for _ in range(self.blanks):
                page = page * self.cells + lowest_bit(empty)
                empty &= empty - 1
            self.images[row] = image
            # A move's target takes an empty cell, so only its source's bit can be in the key.
            for move in range(self.first[page], self.last[page]):
                flood.queue[count] = move << 5 | row
                count += key & self.changes.words[2 * move] != 0
        for child in range(count):
            move, row = flood.queue[child] >> 5, flood.queue[child] & 31
            key = keys.words[start + row] ^ self.changes.words[2 * move]
            if self.folds:
                key = min(key, self.images[row] ^ self.changes.words[2 * move + 1])
            children.words[child] = key
            flood.row[child] = row
        children.count = count
