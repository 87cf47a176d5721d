"""From the keys of a batch of positions to the keys of their children."""

from __future__ import annotations

import cython

from huarong.engine.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.flood import Flood
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Void, Words
    from huarong.engine.mirror import Mirror
    from huarong.engine.positions import Positions
    from huarong.engine.tables import Tables


class Mover:
    """Child `i` comes of move `i` of its `flood`. Each thread needs its own mover.

    Given a mirror, it folds: each child is the smaller of itself and its reflection.
    """

    def __init__(self, tables: Tables, mirror: Mirror | None = None) -> None:
        self.tables = tables
        self.flood = Flood(tables)
        self.parents = self.flood.positions
        self.batch = self.parents.capacity
        self.children = Keys(tables.key_words, Budget(), self.flood.most_moves + 2)
        self.folds = mirror is not None
        if mirror is not None:
            self.mirror = mirror
            self.image_keys: Words = words(self.batch * tables.key_words)
            self.images = Positions(tables, self.batch) if tables.is_ordered else self.parents
            self.image_of: Ints = ints(self.batch * tables.slots)
            """For each slot of each parent, where its piece is in the reflection."""

    def twin(self) -> Mover:
        """A mover like this one, for another thread."""
        return Mover(self.tables, self.mirror if self.folds else None)

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        """Fill `children` from one batch of keys, and return where the next batch starts."""
        rows = min(stop - start, self.batch)
        self.parents.load(keys, start, start + rows)
        self.flood.find_moves(rows)
        # With constant arguments, the compiler drops what these keys do not need.
        if keys.width == 1 and not self.tables.is_ordered:
            make_children(self, self.tables, keys, start, rows, 1, False)
        elif keys.width == 1:
            make_children(self, self.tables, keys, start, rows, 1, True)
        elif keys.width == 2:
            make_children(self, self.tables, keys, start, rows, 2, self.tables.is_ordered)
        else:
            make_children(self, self.tables, keys, start, rows, keys.width, self.tables.is_ordered)
        return start + rows

    def fold(self, key: Keys) -> Keys:
        """The key that this mover would give for the same position."""
        folded = Keys(key.width, key.budget, 2)
        folded.copy(key, 0, 1)
        if self.folds:
            self.parents.load(key, 0, 1)
            reflect(self, self.tables, 0, key.width, self.tables.is_ordered)
            for word in range(key.width):
                folded.words[key.width + word] = self.image_keys[word]
            keep_smaller(folded, 0, key.width, key.width)
        return folded


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def make_children(
    mover: Mover, tables: Tables, keys: Keys, start: Index, rows: Index, width: Index, ordered: bool
) -> Void:
    count = mover.children.count = mover.flood.count
    for child in range(count):
        row: Index = mover.flood.row[child]
        source: Index = mover.flood.source[child]
        target: Index = mover.flood.target[child]
        for word in range(width):
            mover.children.words[child * width + word] = keys.words[(start + row) * width + word]
        shift(
            tables,
            mover.children,
            child * width,
            mover.parents,
            row,
            source,
            target,
            width,
            ordered,
        )
    if not mover.folds:
        return

    for row in range(rows):
        reflect(mover, tables, row, width, ordered)
    spare = count * width
    for child in range(count):
        row = mover.flood.row[child]
        source = mover.mirror.image[mover.flood.source[child]]
        target = mover.mirror.image[mover.flood.target[child]]
        if ordered:
            slot = tables.slot[mover.flood.source[child]]
            rise: Index = mover.image_of[row * tables.slots + slot] - source
            source, target = source + rise, target + rise
        for word in range(width):
            mover.children.words[spare + word] = mover.image_keys[row * width + word]
        shift(tables, mover.children, spare, mover.images, row, source, target, width, ordered)
        keep_smaller(mover.children, child * width, spare, width)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shift(
    tables: Tables,
    keys: Keys,
    at: Index,
    before: Positions,
    row: Index,
    source: Index,
    target: Index,
    width: Index,
    ordered: bool,
) -> Void:
    """Change the key at this word by one move. Ordered fields make way, as in an insertion sort."""
    if ordered:
        slot: Index = tables.slot[source]
        here = row * tables.slots + slot
        while before.placed[here + 1] - tables.mate_above[slot] < target:
            gap: Index = tables.mate_above[slot]
            toggle(tables, keys, at, source, before.placed[here + 1] - gap, width)
            here, slot, source, target = here + 1, slot + 1, before.placed[here + 1], target + gap
        while before.placed[max(here - 1, 0)] + tables.mate_below[slot] > target:
            gap = tables.mate_below[slot]
            toggle(tables, keys, at, source, before.placed[here - 1] + gap, width)
            here, slot, source, target = here - 1, slot - 1, before.placed[here - 1], target - gap
    toggle(tables, keys, at, source, target, width)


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
def reflect(mover: Mover, tables: Tables, row: Index, width: Index, ordered: bool) -> Void:
    """Work out a parent's reflection, from which its children's follow by one move each."""
    first = row * tables.slots
    for word in range(width):
        mover.image_keys[row * width + word] = 0
    for slot in range(tables.slots):
        image: Index = mover.mirror.image[mover.parents.placed[first + slot]]
        if ordered:
            rank: Index = 0
            for mate in range(mover.mirror.first_mate[slot], mover.mirror.end_mate[slot]):
                rank += mover.mirror.image[mover.parents.placed[first + mate]] < image
            image += rank * (tables.first[slot + 1] - tables.first[slot])
            mover.image_of[first + slot] = image
            mover.images.placed[first + tables.slot[image]] = image
        word = tables.word[image] if width > 1 else 0
        mover.image_keys[row * width + word] ^= tables.code[image]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_smaller(keys: Keys, at: Index, other_at: Index, width: Index) -> Void:
    is_larger: bool = False
    for word in range(width):
        mine, other = keys.words[at + word], keys.words[other_at + word]
        is_larger = (mine > other) | (mine == other) & is_larger
    for word in range(width):
        mine, other = keys.words[at + word], keys.words[other_at + word]
        keys.words[at + word] = other if is_larger else mine
