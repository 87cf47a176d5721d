"""The flood's answers, written down once for a small and crowded board.

What moves are possible depends only on which cells are empty, and the 4x5 game has just 190 ways
to leave two. Where a key is one word of bitmaps, a move flips two of its bits, so the children
follow from the key with no unpacking.
"""

from math import comb

import cython

from huarong.limits.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.encoding.bit_union import BitUnion
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.encoding.tables import Tables
    from huarong.engine.machine import Index, Ints, Void, Word, Words, bit, count_bits, lowest_bit
    from huarong.engine.moves.children import Expander
    from huarong.engine.moves.mover import Mover

MOST_BLANKS, MOST_PAGES = 4, 1 << 13
PRICE_OF_A_PAGE = 16  # readings, by which one has repaid its writing


def quickest(mover: Mover) -> Expander:
    """The same children as the mover gives, perhaps in another order."""
    tables = mover.tables
    if tables.key_words == tables.board_words == 1 and tables.is_all_bitmaps:
        cells = tables.puzzle.start.height * tables.width
        if 0 < tables.blanks <= MOST_BLANKS and comb(cells, tables.blanks) <= MOST_PAGES:
            return MoveTable(mover, cells)
    return mover


class MoveTable(Expander):
    """A page is a set of empty cells. It lists the pieces that could move there, by their bits in
    the key, and for each of them `blanks` moves, since each new place takes one more empty cell.

    A page is written when it is first needed. The mover does the work until the search has run long
    enough to repay that; with two empty cells, nearly every search that gets going will.
    """

    def __init__(self, mover: Mover, cells: Index) -> None:
        Expander.__init__(self, mover.children, mover.batch)
        self.mover = mover
        self.cells = cells
        self.blanks = mover.tables.blanks
        self.pages: Index = comb(cells, self.blanks)
        self.until_open = self.pages * (1 if self.blanks <= 2 else PRICE_OF_A_PAGE)
        self.is_open = False

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        rows = min(stop - start, self.batch)
        if not self.is_open:
            self.until_open -= rows
            if self.until_open > 0:
                return self.mover.expand(keys, start, stop)
            with cython.gil:
                self.open(self.mover.tables)
        self.covered.look_up(keys, start, rows, self.occupied)
        if self.mover.folds:
            self.reflected.look_up(keys, start, rows, self.image)
        self.find_pages(rows)
        # With a constant argument, the compiler unrolls the inner loops.
        if self.blanks == 2:
            read_pages(self, keys, start, rows, 2)
        else:
            read_pages(self, keys, start, rows, self.blanks)
        return start + rows

    def open(self, tables: Tables) -> None:
        self.floor: Word = (1 << int(self.cells)) - 1
        for row, col in tables.puzzle.start.walls:
            self.floor ^= bit(row * tables.width + col)
        self.occupied: Words = words(self.batch)
        self.image: Words = words(self.batch)
        self.page: Ints = ints(self.batch)

        # The slots of a group share their bits, so the first can stand for all.
        self.sources: Ints = tables.placements_of([group.first_slot for group in tables.groups])
        self.covered, self.reflected = BitUnion(), BitUnion()
        for index in range(len(self.sources)):
            source = self.sources[index]
            self.covered.define(tables.code[source], tables.cells[source])
            self.reflected.define(tables.code[source], self.image_code(source))

        self.choose: Ints = ints(64 * self.blanks)
        """A page's number is the sum of C(cell, k + 1) over its k-th empty cells."""
        for rank in range(self.blanks):
            for cell in range(1, self.cells):
                fewer = self.choose[64 * (rank - 1) + cell - 1] if rank else 1
                self.choose[64 * rank + cell] = self.choose[64 * rank + cell - 1] + fewer
        self.movable: Words = words(self.pages)
        self.first_move: Ints = ints(self.pages)
        self.changes = Keys(2, Budget(), 4096)
        """For each move, the bits that it flips in the key, and in the key's reflection."""
        self.changes.count = 1  # so that a first move of 0 marks a page as unwritten
        self.draft: Words = words(64 * self.blanks * 2)
        """A page's changes as the flood finds them, with a place for every bit."""
        self.filled: Words = words(1)
        self.is_open = True

    def find_pages(self, rows: Index) -> int:
        """All before any is read, since writing one overwrites the children."""
        for row in range(rows):
            empty = self.floor ^ self.occupied[row]
            page: Index = 0
            for rank in range(self.blanks):
                page += self.choose[64 * rank + lowest_bit(empty)]
                empty &= empty - 1
            self.page[row] = page
            if not self.first_move[page]:
                with cython.gil:
                    self.write_page(page, self.occupied[row])
        return 0

    def write_page(self, page: Index, occupied: Word) -> None:
        flood, code, size = self.mover.flood, self.mover.tables.code, 2 * self.blanks
        moves = flood.children
        self.filled[0] = occupied
        movable: Word = 0
        tried: Index = 0
        while tried < len(self.sources):
            tried = flood.try_placements(self.sources, tried, self.filled, self.filled)
            for move in range(moves.count):
                source, target = moves.source[move], moves.target[move]
                movable |= code[source]
                at: Index = size * lowest_bit(code[source])
                while self.draft[at]:
                    at += 2
                self.draft[at] = code[source] ^ code[target]
                self.draft[at + 1] = self.image_code(source) ^ self.image_code(target)

        self.movable[page], self.first_move[page] = movable, self.changes.count
        self.changes.reserve(count_bits(movable) * self.blanks)
        while movable:
            at = size * lowest_bit(movable)
            movable &= movable - 1
            for word in range(size):
                self.changes.words[2 * self.changes.count + word] = self.draft[at + word]
                self.draft[at + word] = 0
            self.changes.count += self.blanks

    def image_code(self, placement: Index) -> Word:
        return self.mover.tables.code[self.mover.mirror.image[placement]] if self.mover.folds else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def read_pages(table: MoveTable, keys: Keys, start: Index, rows: Index, blanks: Index) -> Void:
    folds = table.mover.folds
    count: Index = 0
    for row in range(rows):
        key, image, page = keys.words[start + row], table.image[row], table.page[row]
        listed = table.movable[page]
        first_move: Index = table.first_move[page]
        movable = key & listed
        while movable:
            listed_before: Index = count_bits(listed & ~movable & movable - 1)
            first = first_move + blanks * listed_before
            movable &= movable - 1
            for offset in range(blanks):
                change = table.changes.words[2 * (first + offset)]
                child = key ^ change
                if folds:
                    child = min(child, image ^ table.changes.words[2 * (first + offset) + 1])
                table.children.words[count], table.children.parent[count] = child, row
                count += change != 0
    table.children.count = count
