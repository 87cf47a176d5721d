"""Quicker ways to make children, where a key is one word with a bit for each piece.

A move then flips two bits, so the children follow from the key with no unpacking.
"""

from math import comb

import cython

from huarong.runtime.memory import ints, words

if not cython.compiled:
    from huarong.engine.encoding import Encoding, Group
    from huarong.engine.flood import Expander, Flood
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Bytes, Index, Ints, Void, Word, Words, bit, lowest_bit
    from huarong.engine.positions import BitUnion
    from huarong.engine.successors import SuccessorGenerator

MOST_BLANKS, MOST_PAGES = 4, 1 << 13  # for a board to get a `BlankMoveTable`
PRICE_OF_A_PAGE = 4  # readings, by which one has repaid its writing


def quickest(successors: SuccessorGenerator) -> Expander:
    """The same children as `successors` gives, perhaps in another order."""
    encoding = successors.encoding
    if not (encoding.key_words == encoding.board_words == 1 and encoding.is_all_bitmaps):
        return successors
    if encoding.fan == 2 and not successors.folds and all(map(is_rectangle, encoding.groups)):
        return LaneMoveTable(successors)
    if 0 < encoding.blanks <= MOST_BLANKS and comb(encoding.floor, encoding.blanks) <= MOST_PAGES:
        return BlankMoveTable(successors)
    return successors


def is_rectangle(group: Group) -> bool:
    piece = group.pieces[0]
    return len(piece.shape) == piece.height * piece.width


class LaneMoveTable(Expander):
    """For Rush Hour, where each piece keeps to a lane.

    A lane's places are neighbouring bits of the key, so one shift moves every piece by a step.
    """

    def __init__(self, successors: SuccessorGenerator) -> None:
        Expander.__init__(self, successors.children, successors.batch)
        encoding = successors.encoding
        longest = max([len(group.anchors) for group in encoding.groups])
        self.most_steps: Index = 1 if encoding.metric == "step" else longest - 1
        self.backward, self.forward = blocked_steps(encoding, 0), blocked_steps(encoding, 1)
        self.no_step_back: Words = words(self.batch)
        self.no_step_on: Words = words(self.batch)

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        rows = min(stop - start, self.batch)
        self.backward.look_up(keys, start, rows, self.no_step_back)
        self.forward.look_up(keys, start, rows, self.no_step_on)
        count: Index = 0
        for row in range(rows):
            key = keys.words[start + row]
            behind: Word = key
            ahead: Word = key
            for _ in range(self.most_steps):
                behind |= (behind & ~self.no_step_back[row]) >> 1
                ahead |= (ahead & ~self.no_step_on[row]) << 1
            behind, ahead = behind ^ key, ahead ^ key
            while behind:
                target = lowest(behind)
                source = lowest(key & -target)
                self.children.words[count], self.children.parent[count] = key ^ source ^ target, row
                behind, count = behind ^ target, count + 1
            source = 0
            while ahead:
                target = lowest(ahead)
                source = max(source, key & target >> 1)  # Each piece's nearest place comes first.
                self.children.words[count], self.children.parent[count] = key ^ source ^ target, row
                ahead, count = ahead ^ target, count + 1
        self.children.count = count
        return start + rows


def blocked_steps(encoding: Encoding, direction: Index) -> BitUnion:
    """For each bit of a key, the bits from which its piece blocks a step in this direction."""
    steps, placements = BitUnion(), encoding.placement_of_each_bit()
    for index in range(len(placements)):
        cells = encoding.cells[placements[index]]
        blocked: Word = 0
        for other in range(len(placements)):
            is_blocked: Word = cells & encoding.needs[4 * placements[other] + direction] != 0
            blocked |= is_blocked << other
        steps.append(blocked)
    return steps


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def lowest(bits: Word) -> Word:
    return bits & -bits


class BlankMoveTable(Expander):
    """The flood's answers, written down once for a small and crowded board.

    What moves are possible depends only on which cells are empty, and the 4x5 game has just 190
    ways to leave two. A page is a set of empty cells. It has `blanks` moves for each bit of the
    key, since each new place of a piece takes one more empty cell.

    A page is written when it is first needed. The flood does the work until the search has run long
    enough to repay that; with two empty cells, nearly every search that gets going will.
    """

    def __init__(self, successors: SuccessorGenerator) -> None:
        Expander.__init__(self, successors.children, successors.batch)
        self.successors = successors
        self.blanks = successors.encoding.blanks
        self.pages: Index = comb(successors.encoding.floor, self.blanks)
        self.until_open = self.batch if self.blanks <= 2 else self.pages * PRICE_OF_A_PAGE
        self.is_open = False

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        rows = min(stop - start, self.batch)
        if not self.is_open:
            self.until_open -= rows
            if self.until_open > 0:
                return self.successors.expand(keys, start, stop)
            with cython.gil:
                self.open(self.successors.encoding)
        self.covered.look_up(keys, start, rows, self.occupied)
        # With constant arguments, the compiler unrolls or drops the inner loops.
        if self.blanks == 2 and self.successors.folds:
            read_pages(self, keys, start, rows, 2, True)
        elif self.blanks == 2:
            read_pages(self, keys, start, rows, 2, False)
        else:
            read_pages(self, keys, start, rows, self.blanks, self.successors.folds)
        return start + rows

    def open(self, encoding: Encoding) -> None:
        self.floor: Word = (1 << int(encoding.floor)) - 1
        self.occupied: Words = words(self.batch)
        self.image: Words = words(self.batch)
        self.page: Ints = ints(self.batch)

        self.sources: Ints = encoding.placement_of_each_bit()
        self.image_of: Words = words(64)
        """For each bit of a key, the bit of its reflection."""
        self.covered, self.reflected = BitUnion(), BitUnion()
        for index in range(len(self.sources)):
            source = self.sources[index]
            self.covered.append(encoding.cells[source])
            if self.successors.folds:
                self.image_of[index] = encoding.code[self.successors.mirror.image[source]]
                self.reflected.append(self.image_of[index])

        self.choose: Ints = ints(64 * self.blanks)
        """A page's number is the sum of C(cell, k + 1) over its k-th empty cells."""
        for rank in range(self.blanks):
            for cell in range(1, encoding.floor):
                fewer = self.choose[64 * (rank - 1) + cell - 1] if rank else 1
                self.choose[64 * rank + cell] = self.choose[64 * rank + cell - 1] + fewer
        self.movable: Words = words(self.pages)
        """For each page, the bits that have a move. It is 0 until the page is written."""
        self.moves: Bytes = memoryview(bytearray(self.pages * 64 * self.blanks))
        """The XOR of the numbers of the two bits that a move flips, or 0 for no move."""
        self.filled: Words = words(1)
        self.is_open = True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_page(table: BlankMoveTable, flood: Flood, page: Index, occupied: Word) -> Void:
    table.filled[0] = occupied
    tried: Index = 0
    while tried < len(table.sources):
        tried = flood.try_placements(table.sources, tried, table.filled, table.filled)
        for move in range(flood.children.count):
            source: Index = lowest_bit(flood.encoding.code[flood.children.source[move]])
            target: Index = lowest_bit(flood.encoding.code[flood.children.target[move]])
            table.movable[page] |= bit(source)
            at = (64 * page + source) * table.blanks
            while table.moves[at]:
                at += 1
            table.moves[at] = source ^ target


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def read_pages(
    table: BlankMoveTable, keys: Keys, start: Index, rows: Index, blanks: Index, folds: bool
) -> Void:
    # All are found before any is read, since writing a page overwrites the children.
    for row in range(rows):
        empty = table.floor ^ table.occupied[row]
        page: Index = 0
        for rank in range(blanks):
            page += table.choose[64 * rank + lowest_bit(empty)]
            empty &= empty - 1
        table.page[row] = page
        if not table.movable[page]:
            write_page(table, table.successors.flood, page, table.occupied[row])
    if folds:
        table.reflected.look_up(keys, start, rows, table.image)

    count: Index = 0
    for row in range(rows):
        key, image, page = keys.words[start + row], table.image[row], table.page[row]
        movable = key & table.movable[page]
        while movable:
            source: Index = lowest_bit(movable)
            movable &= movable - 1
            for offset in range(blanks):
                target: Index = source ^ table.moves[(64 * page + source) * blanks + offset]
                child = key ^ bit(source) ^ bit(target)
                if folds:
                    child = min(child, image ^ table.image_of[source] ^ table.image_of[target])
                table.children.words[count], table.children.parent[count] = child, row
                count += target != source
    table.children.count = count
