"""From the keys of a batch of positions to the keys of their children."""

from __future__ import annotations

import cython

from huarong.limits.memory import ints

if not cython.compiled:
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.encoding.mirror import Mirror
    from huarong.engine.encoding.positions import Positions
    from huarong.engine.encoding.tables import Tables
    from huarong.engine.machine import Index, Ints, Void, Word
    from huarong.engine.moves.children import Expander
    from huarong.engine.moves.flood import Flood


class Mover(Expander):
    """Given a mirror, it folds: each child is the smaller of itself and its reflection."""

    def __init__(self, tables: Tables, mirror: Mirror | None = None) -> None:
        self.tables = tables
        self.flood = Flood(tables)
        self.parents = self.flood.positions
        Expander.__init__(self, self.flood.children, self.parents.capacity)
        self.folds = mirror is not None
        if mirror is not None:
            self.mirror = mirror
            self.image_keys = Keys(tables.key_words, tables.budget, self.batch)
            self.images = Positions(tables, self.batch) if tables.is_ordered else self.parents
            self.image_of: Ints = ints(self.batch * tables.slots)
            """For each slot of each parent, where its piece is in the reflection."""

    def twin(self) -> Mover:
        """A mover like this one, for another thread."""
        return Mover(self.tables, self.mirror if self.folds else None)

    def finisher(self) -> Mover:
        """A twin for the last move of a solution, which is always a goal piece's."""
        twin: Mover = self.twin()
        slots = [
            group.first_slot + rank
            for group in self.tables.groups
            for rank in range(len(group.pieces) if group.goals else 0)
        ]
        twin.flood.first_slot, twin.flood.end_slot = min(slots), max(slots) + 1
        return twin

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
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

    def path_of(self, child: Index) -> str:
        """After expanding one key: the way that this child's piece went."""
        return self.flood.spell(child)

    def advance(self, key: Keys, child: Index) -> None:
        """After expanding this one key: make this child's move on it, and do not fold."""
        source, target = self.children.source[child], self.children.target[child]
        shift(self.tables, key, 0, key, 0, source, target, key.width)
        reorder(self.tables, key, 0, self.parents, 0, target, key.width)

    def fold(self, key: Keys) -> Keys:
        """The key that this mover would give for the same position."""
        folded = Keys(key.width, key.budget, 2)
        folded.copy(key, 0, 1)
        if self.folds:
            self.parents.load(key, 0, 1)
            reflect(self, self.tables, 0, key.width, self.tables.is_ordered)
            folded.copy(self.image_keys, 0, 1)
            keep_smaller(folded, 0, 1, key.width)
            folded.count = 1
        return folded


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def make_children(
    mover: Mover, tables: Tables, keys: Keys, start: Index, rows: Index, width: Index, ordered: bool
) -> Void:
    count = mover.children.count
    for child in range(count):
        row: Index = mover.children.parent[child]
        source: Index = mover.children.source[child]
        target: Index = mover.children.target[child]
        shift(tables, keys, start + row, mover.children, child, source, target, width)
        if ordered:
            reorder(tables, mover.children, child, mover.parents, row, target, width)
    if not mover.folds:
        return

    for row in range(rows):
        reflect(mover, tables, row, width, ordered)
    for child in range(count):
        row = mover.children.parent[child]
        source = mover.mirror.image[mover.children.source[child]]
        target = mover.mirror.image[mover.children.target[child]]
        if ordered:
            slot = tables.slot[mover.children.source[child]]
            rise: Index = mover.image_of[row * tables.slots + slot] - source
            source, target = source + rise, target + rise
        # The reflected child goes in the spare place after the last.
        shift(tables, mover.image_keys, row, mover.children, count, source, target, width)
        if ordered:
            reorder(tables, mover.children, count, mover.images, row, target, width)
        keep_smaller(mover.children, child, count, width)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shift(
    tables: Tables,
    parents: Keys,
    parent: Index,
    children: Keys,
    child: Index,
    source: Index,
    target: Index,
    width: Index,
) -> Void:
    """Copy a key, with one piece moved."""
    change = tables.code[source] ^ tables.code[target]
    for word in range(width):
        is_here: Word = width == 1 or tables.word[source] == word
        children.words[child * width + word] = (
            parents.words[parent * width + word] ^ change * is_here
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def reorder(
    tables: Tables,
    keys: Keys,
    index: Index,
    before: Positions,
    row: Index,
    moved: Index,
    width: Index,
) -> Void:
    """Swap the piece that moved with its mates until their fields rise again."""
    slot: Index = tables.slot[moved]
    first = row * tables.slots
    while before.placed[first + slot + 1] - tables.mate_above[slot] < moved:
        mate, gap = before.placed[first + slot + 1], tables.mate_above[slot]
        toggle(tables, keys, index, moved, mate - gap, width)
        toggle(tables, keys, index, mate, moved + gap, width)
        slot, moved = slot + 1, moved + gap
    while before.placed[max(first + slot - 1, 0)] + tables.mate_below[slot] > moved:
        mate, gap = before.placed[first + slot - 1], tables.mate_below[slot]
        toggle(tables, keys, index, moved, mate + gap, width)
        toggle(tables, keys, index, mate, moved - gap, width)
        slot, moved = slot - 1, moved - gap


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def toggle(tables: Tables, keys: Keys, index: Index, old: Index, new: Index, width: Index) -> Void:
    word = tables.word[old] if width > 1 else 0
    keys.words[index * width + word] ^= tables.code[old] ^ tables.code[new]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def reflect(mover: Mover, tables: Tables, row: Index, width: Index, ordered: bool) -> Void:
    """Work out a parent's reflection, from which its children's follow by one move each."""
    first = row * tables.slots
    for word in range(width):
        mover.image_keys.words[row * width + word] = 0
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
        mover.image_keys.words[row * width + word] ^= tables.code[image]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_smaller(keys: Keys, index: Index, other_index: Index, width: Index) -> Void:
    """Put the other key in this one's place if it is smaller."""
    at, other_at = index * width, other_index * width
    is_larger: Word = False
    for word in range(width):
        mine, other = keys.words[at + word], keys.words[other_at + word]
        is_larger = (mine > other) | (mine == other) & is_larger
    for word in range(width):
        keys.words[at + word] ^= (keys.words[at + word] ^ keys.words[other_at + word]) * is_larger
