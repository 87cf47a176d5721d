"""From the keys of a batch of positions to the keys of their children."""

import cython

from huarong.runtime.memory import ints

if not cython.compiled:
    from huarong.engine.encoding import Encoding
    from huarong.engine.flood import Expander, Flood
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Void, Word
    from huarong.engine.mirror import Mirror
    from huarong.engine.positions import Positions


class SuccessorGenerator(Expander):
    """Given a mirror, it folds: each child is the smaller of itself and its reflection."""

    def __init__(self, encoding: Encoding, mirror: Mirror | None = None) -> None:
        self.encoding = encoding
        self.flood = Flood(encoding)
        self.parents = self.flood.positions
        Expander.__init__(self, self.flood.children, self.parents.capacity)
        self.folds = mirror is not None
        if mirror is not None:
            self.mirror = mirror
            self.image_keys = Keys(encoding.key_words, encoding.budget, self.batch)
            self.images = Positions(encoding, self.batch) if encoding.is_ordered else self.parents
            self.image_of: Ints = ints(self.batch * encoding.slots)
            """For each slot of each parent, where its piece is in the reflection."""

    def twin(self) -> SuccessorGenerator:
        """A generator like this one, for another thread."""
        return SuccessorGenerator(self.encoding, self.mirror if self.folds else None)

    def finisher(self) -> SuccessorGenerator:
        """A twin for the last move of a solution, which is always a goal piece's."""
        twin: SuccessorGenerator = self.twin()
        slots = [
            group.first_slot + rank
            for group in self.encoding.groups
            for rank in range(len(group.pieces) if group.goals else 0)
        ]
        twin.flood.first_slot, twin.flood.end_slot = min(slots), max(slots) + 1
        return twin

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        rows = min(stop - start, self.batch)
        self.parents.load(keys, start, start + rows)
        self.flood.find_moves(rows)
        # With constant arguments, the compiler drops what these keys do not need.
        if keys.width == 1 and not self.encoding.is_ordered:
            make_children(self, self.encoding, keys, start, rows, 1, False)
        elif keys.width == 1:
            make_children(self, self.encoding, keys, start, rows, 1, True)
        elif keys.width == 2 and not self.encoding.is_ordered:
            make_children(self, self.encoding, keys, start, rows, 2, False)
        elif keys.width == 2:
            make_children(self, self.encoding, keys, start, rows, 2, True)
        elif keys.width == 3 and self.encoding.is_ordered:
            make_children(self, self.encoding, keys, start, rows, 3, True)
        else:
            make_children(
                self, self.encoding, keys, start, rows, keys.width, self.encoding.is_ordered
            )
        return start + rows

    def note_goals_ahead(self, keys: Keys, start: Index, stop: Index, found: Keys) -> int:
        """Offer `found` the goals among the children of these keys."""
        while start < stop:
            start = self.expand(keys, start, stop)
            self.parents.note_goals(self.children, 0, self.children.count, found)
        return 0

    def path_of(self, child: Index) -> str:
        """After expanding one key: the way that this child's piece went."""
        return self.flood.spell(child)

    def advance(self, key: Keys, child: Index) -> None:
        """After expanding this one key: make this child's move on it, and do not fold."""
        source, target = self.children.source[child], self.children.target[child]
        shift(self.encoding, key, 0, key, 0, source, target, key.width)
        reorder(self.encoding, key, 0, self.parents, 0, target, key.width)

    def fold(self, key: Keys) -> Keys:
        """The key that this generator would give for the same position."""
        folded = Keys(key.width, key.budget, 2)
        folded.copy(key, 0, 1)
        if self.folds:
            self.parents.load(key, 0, 1)
            reflect(self, self.encoding, 0, key.width, self.encoding.is_ordered)
            folded.copy(self.image_keys, 0, 1)
            keep_smaller(folded, 0, 1, key.width)
            folded.count = 1
        return folded


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def make_children(
    successors: SuccessorGenerator,
    encoding: Encoding,
    keys: Keys,
    start: Index,
    rows: Index,
    width: Index,
    ordered: bool,
) -> Void:
    count = successors.children.count
    for child in range(count):
        row: Index = successors.children.parent[child]
        source: Index = successors.children.source[child]
        target: Index = successors.children.target[child]
        shift(encoding, keys, start + row, successors.children, child, source, target, width)
        if ordered:
            reorder(encoding, successors.children, child, successors.parents, row, target, width)
    if not successors.folds:
        return

    for row in range(rows):
        reflect(successors, encoding, row, width, ordered)
    for child in range(count):
        row = successors.children.parent[child]
        source = successors.mirror.image[successors.children.source[child]]
        target = successors.mirror.image[successors.children.target[child]]
        if ordered:
            slot = encoding.slot[successors.children.source[child]]
            rise: Index = successors.image_of[row * encoding.slots + slot] - source
            source, target = source + rise, target + rise
        # The reflected child goes in the spare place after the last.
        shift(
            encoding, successors.image_keys, row, successors.children, count, source, target, width
        )
        if ordered:
            reorder(encoding, successors.children, count, successors.images, row, target, width)
        keep_smaller(successors.children, child, count, width)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shift(
    encoding: Encoding,
    parents: Keys,
    parent: Index,
    children: Keys,
    child: Index,
    source: Index,
    target: Index,
    width: Index,
) -> Void:
    """Copy a key, with one piece moved."""
    change = encoding.code[source] ^ encoding.code[target]
    for word in range(width):
        is_here: Word = width == 1 or encoding.word[source] == word
        children.words[child * width + word] = (
            parents.words[parent * width + word] ^ change * is_here
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def reorder(
    encoding: Encoding,
    keys: Keys,
    index: Index,
    before: Positions,
    row: Index,
    moved: Index,
    width: Index,
) -> Void:
    """Swap the piece that moved with its mates until their fields rise again."""
    slot: Index = encoding.slot[moved]
    first = row * encoding.slots
    while before.placed[first + slot + 1] - encoding.mate_above[slot] < moved:
        mate, gap = before.placed[first + slot + 1], encoding.mate_above[slot]
        toggle(encoding, keys, index, moved, mate - gap, width)
        toggle(encoding, keys, index, mate, moved + gap, width)
        slot, moved = slot + 1, moved + gap
    while before.placed[max(first + slot - 1, 0)] + encoding.mate_below[slot] > moved:
        mate, gap = before.placed[first + slot - 1], encoding.mate_below[slot]
        toggle(encoding, keys, index, moved, mate + gap, width)
        toggle(encoding, keys, index, mate, moved - gap, width)
        slot, moved = slot - 1, moved - gap


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def toggle(
    encoding: Encoding, keys: Keys, index: Index, old: Index, new: Index, width: Index
) -> Void:
    word = encoding.word[old] if width > 1 else 0
    keys.words[index * width + word] ^= encoding.code[old] ^ encoding.code[new]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def reflect(
    successors: SuccessorGenerator, encoding: Encoding, row: Index, width: Index, ordered: bool
) -> Void:
    """Work out a parent's reflection, from which its children's follow by one move each."""
    first = row * encoding.slots
    for word in range(width):
        successors.image_keys.words[row * width + word] = 0
    for slot in range(encoding.slots):
        image: Index = successors.mirror.image[successors.parents.placed[first + slot]]
        if ordered:
            rank: Index = 0
            for mate in range(successors.mirror.first_mate[slot], successors.mirror.end_mate[slot]):
                rank += successors.mirror.image[successors.parents.placed[first + mate]] < image
            image += rank * (encoding.first[slot + 1] - encoding.first[slot])
            successors.image_of[first + slot] = image
            successors.images.placed[first + encoding.slot[image]] = image
        word = encoding.word[image] if width > 1 else 0
        successors.image_keys.words[row * width + word] ^= encoding.code[image]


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
