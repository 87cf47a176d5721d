"""Move generation: one flood fill, whose reach is the metric."""

from __future__ import annotations

import cython

from huarong.engine.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Void, Word, Words
    from huarong.engine.mirror import Mirror
    from huarong.engine.positions import Positions
    from huarong.engine.tables import Tables

BATCH = 32
BATCH_WORDS = 1 << 15


class Mover:
    """Finds the children of a batch of positions. Each thread needs its own.

    Given a mirror, it folds: each child is the smaller of itself and its reflection.
    """

    def __init__(self, tables: Tables, mirror: Mirror | None = None) -> None:
        self.tables = tables
        self.folds = mirror is not None
        if mirror is not None:
            self.mirror = mirror
            self.reflected: Ints = ints(tables.slots)
            """The reflection's placements, in its own order of slots."""
            self.reflected_slots: Ints = ints(tables.slots)
            self.reflected_key: Words = words(tables.key_words)
        # After a step, a piece may go on in none, one (straight) or three (not back) directions.
        self.turns = (
            0 if tables.metric == "step" else 1 if tables.metric == "slide" else tables.fan - 1
        )
        most_children = tables.fan * tables.slots if self.turns == 0 else tables.placements
        self.batch = max(1, min(BATCH, BATCH_WORDS // (1 + most_children * tables.key_words)))
        room = self.batch * most_children + 2
        self.parents = Positions(tables, self.batch)
        self.children = Keys(tables.key_words, Budget(), room)
        self.parent_of: Ints = ints(room)
        self.arc_of: Ints = ints(room)
        """For each child, the last step of the move that made it."""
        self.queue: Ints = ints(4 * tables.placements + 1)
        self.reached: Words = words(tables.placements)
        """The last flood that reached each placement."""
        self.flood: Word = 0

    def twin(self) -> Mover:
        """A mover like this one, for another thread."""
        return Mover(self.tables, self.mirror if self.folds else None)

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        """Fill `children` from one batch of keys, and return where the next batch starts."""
        stop = min(stop, start + self.batch)
        self.parents.load(keys, start, stop)
        # With constant sizes, the compiler unrolls or drops the inner loops.
        board_words, fan = self.tables.board_words, self.tables.fan
        if board_words == 1 and keys.width == 1 and fan == 4:
            expand_rows(self, self.tables, keys, start, stop, 1, 1, 4)
        elif board_words == 1 and keys.width == 1:
            expand_rows(self, self.tables, keys, start, stop, 1, 1, 2)
        elif board_words == 1 and keys.width == 2 and fan == 4:
            expand_rows(self, self.tables, keys, start, stop, 2, 1, 4)
        else:
            expand_rows(self, self.tables, keys, start, stop, keys.width, board_words, fan)
        return stop

    def fold(self, key: Keys) -> Keys:
        """The key that this mover would give for the same position."""
        folded = Keys(key.width, key.budget, 2)
        folded.copy(key, 0, 1)
        if self.folds:
            self.parents.load(key, 0, 1)
            reflect(self, self.tables, 0, key.width)
            for word in range(key.width):
                folded.words[key.width + word] = self.reflected_key[word]
            keep_smaller(folded, 0, key.width)
        return folded


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def expand_rows(
    self: Mover,
    tables: Tables,
    keys: Keys,
    start: Index,
    stop: Index,
    width: Index,
    board_words: Index,
    fan: Index,
) -> Void:
    count: Index = 0
    for row in range(stop - start):
        self.flood += 1
        flood = self.flood
        if self.folds:
            reflect(self, tables, row, width)
        head: Index = 0
        tail = first_steps(self, tables, row, board_words, fan)
        while head < tail:
            arc: Index = self.queue[head]
            head += 1
            target: Index = tables.target[arc]
            slot: Index = tables.slot[target]
            source: Index = self.parents.placed[row * tables.slots + slot]
            if target == source or self.reached[target] == flood:
                continue
            self.reached[target] = flood

            at = count * width
            for word in range(width):
                self.children.words[at + word] = keys.words[(start + row) * width + word]
            shift(tables, self.children, at, self.parents.placed, row, slot, target, width)
            if self.folds:
                for word in range(width):
                    self.children.words[at + width + word] = self.reflected_key[word]
                twin: Index = self.reflected_slots[slot]
                image = self.mirror.image[target] - self.mirror.image[source] + self.reflected[twin]
                shift(tables, self.children, at + width, self.reflected, 0, twin, image, width)
                keep_smaller(self.children, at, width)
            self.parent_of[count] = start + row
            self.arc_of[count] = arc
            count += 1

            for turn in range(fan - 1):
                if turn < self.turns:
                    onward = 4 * target + (arc & 3 ^ (turn + 1 if turn else 0))
                    self.queue[tail] = onward
                    tail += is_clear(self, tables, onward, row, source, board_words)
    self.children.count = count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def first_steps(self: Mover, tables: Tables, row: Index, board_words: Index, fan: Index) -> Index:
    """Queue every step that a piece can take from where it stands, and return how many."""
    tail: Index = 0
    for slot in range(tables.slots):
        source: Index = self.parents.placed[row * tables.slots + slot]
        for direction in range(fan):
            # Writing first and counting after needs no branch, which would often be mispredicted.
            self.queue[tail] = 4 * source + direction
            tail += is_clear(self, tables, 4 * source + direction, row, -1, board_words)
    return tail


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_clear(
    self: Mover, tables: Tables, arc: Index, row: Index, own: Index, board_words: Index
) -> bool:
    """Are the cells that this arc enters empty, or left by the piece that started at `own`?"""
    blocked: Word = 0
    for word in range(board_words):
        occupied = self.parents.occupied[row * board_words + word]
        if own != -1:
            occupied ^= tables.cells[own * board_words + word]
        blocked |= occupied & tables.needs[arc * board_words + word]
    return blocked == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shift(
    tables: Tables,
    keys: Keys,
    at: Index,
    placed: Ints,
    row: Index,
    slot: Index,
    target: Index,
    width: Index,
) -> Void:
    """Change a key by moving one piece. Ordered fields make way, as in an insertion sort."""
    here = row * tables.slots + slot
    if tables.is_ordered:
        gap: Index = tables.mate_above[slot]
        while gap and placed[here + 1] - gap < target:
            toggle(tables, keys, at, placed[here], placed[here + 1] - gap, width)
            here, slot, target = here + 1, slot + 1, target + gap
            gap = tables.mate_above[slot]
        gap = tables.mate_below[slot]
        while gap and placed[here - 1] + gap > target:
            toggle(tables, keys, at, placed[here], placed[here - 1] + gap, width)
            here, slot, target = here - 1, slot - 1, target - gap
            gap = tables.mate_below[slot]
    toggle(tables, keys, at, placed[here], target, width)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def toggle(tables: Tables, keys: Keys, at: Index, old: Index, new: Index, width: Index) -> Void:
    word = tables.word[old] if width > 1 else 0
    keys.words[at + word] ^= tables.code[old] ^ tables.code[new]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def reflect(self: Mover, tables: Tables, row: Index, width: Index) -> Void:
    """Work out a parent's reflection, from which its children's follow by one move each."""
    placed = row * tables.slots
    for word in range(width):
        self.reflected_key[word] = 0
    for slot in range(tables.slots):
        image: Index = self.mirror.image[self.parents.placed[placed + slot]]
        if tables.is_ordered:
            rank: Index = 0
            for mate in range(self.mirror.first_mate[slot], self.mirror.end_mate[slot]):
                rank += self.mirror.image[self.parents.placed[placed + mate]] < image
            image += rank * (tables.first[slot + 1] - tables.first[slot])
        twin = tables.slot[image]
        self.reflected_slots[slot] = twin
        self.reflected[twin] = image
        self.reflected_key[tables.word[image] if width > 1 else 0] ^= tables.code[image]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_smaller(keys: Keys, at: Index, width: Index) -> Void:
    """Of the key at this word and the one after it, leave the smaller in front."""
    is_later: bool = False
    for word in range(width):
        mine, other = keys.words[at + word], keys.words[at + width + word]
        is_later = (mine > other) | (mine == other) & is_later
    for word in range(width):
        mine, other = keys.words[at + word], keys.words[at + width + word]
        keys.words[at + word] = other if is_later else mine
