"""The inner loops of a task, on a hash table that holds one bucket of a few layers."""

import cython

from huarong.runtime.memory import ints

if not cython.compiled:
    from huarong.engine.flood import Expander
    from huarong.engine.keys import Keys, KeySet
    from huarong.engine.machine import Index, Ints, Word, scramble
    from huarong.engine.move_tables import quickest
    from huarong.engine.successors import SuccessorGenerator

LARGEST_PART = 1 << 15  # keys, so that a run with little memory can read what any other wrote


class BucketTable:
    """Each thread needs its own."""

    def __init__(self, successors: SuccessorGenerator) -> None:
        width, budget = successors.encoding.key_words, successors.encoding.budget
        self.successors = successors
        self.expander: Expander = quickest(successors)
        self.finisher: SuccessorGenerator = successors.finisher()
        self.seen = KeySet(width, budget)
        self.loaded = Keys(width, budget)
        """The keys that were last read, or are about to be written."""
        self.spare = Keys(width, budget)
        self.prefixes, self.distinct = Keys(1, budget), KeySet(1, budget)
        self.bounds = Keys(width, budget)
        """The lowest key of each bucket."""
        self.found = Keys(width, budget)
        self.generated = 0

    def begin(self, bounds: bytes, expected: Index) -> None:
        self.bounds.count = self.found.count = self.generated = 0
        self.bounds.extend_from(bounds)
        if expected + expected // 8 > self.seen.capacity:
            # A new one, since a table that grows needs its old room and its new room at once.
            self.seen = KeySet(self.seen.width, self.seen.budget)
            expected += expected // 8
        self.truncate(0, expected)

    def truncate(self, count: Index, extra: Index) -> None:
        """Keep only the first keys, and make room for `extra`."""
        self.seen.count = count
        self.seen.forget(0, extra)

    def keep_only(self, bucket: Index) -> None:
        """Drop the loaded keys that belong to other buckets."""
        total, self.loaded.count = self.loaded.count, 0
        with cython.nogil:
            for index in range(total):
                if is_in_bucket(self.loaded, index, self.bounds, bucket):
                    self.loaded.copy(self.loaded, index, index + 1)

    def add_loaded(self) -> None:
        with cython.nogil:
            self.seen.add(self.loaded, 0, self.loaded.count)

    def expand(self, start: Index, stop: Index, most: Index) -> Index:
        """Add the children of these keys until there are `most`, and return where that ended."""
        children = self.expander.children
        with cython.nogil:
            while start < stop and self.seen.count < most:
                start = self.expander.expand(self.seen, start, stop)
                self.seen.add(children, 0, children.count)
                self.generated += children.count
        return start

    def load_from(self, start: Index) -> None:
        self.loaded.count = 0
        self.loaded.extend(self.seen, start, self.seen.count)

    def gather_alike(self) -> None:
        """Bring together the loaded keys that differ only in their last word, or a lone word's
        lower half. They then compress nearly as well as if sorted, in a quarter of the time."""
        keys, count = self.loaded, self.loaded.count
        prefixes, distinct = self.prefixes, self.distinct
        prefixes.count = distinct.count = 0
        prefixes.reserve(count)
        distinct.forget(0, count)
        ranks: Ints = ints(count + 1)
        with cython.nogil:
            for index in range(count):
                prefix: Word = keys.words[index * keys.width] >> 32
                for word in range(keys.width - 1):
                    prefix = scramble(prefix) ^ keys.words[index * keys.width + word]
                prefixes.words[index] = prefix
            prefixes.count = count
            distinct.add_and_number(prefixes, ranks)
        self.arrange(ranks, distinct.count)

    def sort_by_bucket(self) -> list[tuple[int, int]]:
        """Sort the loaded keys, and cut them into parts. Returns the bucket and end of each."""
        buckets: Ints = ints(self.loaded.count + 1)
        with cython.nogil:
            bucket: Index = 0
            for index in range(self.loaded.count):
                if not is_in_bucket(self.loaded, index, self.bounds, bucket):
                    bucket = bucket_of(self.loaded, index, self.bounds)
                buckets[index] = bucket
        ends = self.arrange(buckets, self.bounds.count)
        parts = []
        end: Index = 0
        for bucket in range(self.bounds.count):
            while end < ends[bucket]:
                end = min(end + LARGEST_PART, ends[bucket])
                parts.append((bucket, end))
        return parts

    def arrange(self, ranks: Ints, distinct: Index) -> Ints:
        """A counting sort of the loaded keys by their ranks. Returns where each rank ends."""
        source, target, width = self.loaded, self.spare, self.loaded.width
        target.count = 0
        target.reserve(source.count)
        ends: Ints = ints(distinct + 1)
        with cython.nogil:
            for index in range(source.count):
                ends[ranks[index] + 1] += 1
            for rank in range(distinct):
                ends[rank + 1] += ends[rank]
            for index in range(source.count):
                at: Index = ends[ranks[index]] * width
                ends[ranks[index]] += 1
                for word in range(width):
                    target.words[at + word] = source.words[index * width + word]
        target.count = source.count
        self.loaded, self.spare = target, source
        return ends

    def note_goals(self) -> None:
        """Among the loaded keys."""
        with cython.nogil:
            self.successors.parents.note_goals(self.loaded, 0, self.loaded.count, self.found)

    def note_goals_ahead(self) -> None:
        """One move from the loaded keys."""
        with cython.nogil:
            self.finisher.note_goals_ahead(self.loaded, 0, self.loaded.count, self.found)

    def note_shared(self) -> None:
        """The loaded keys that the table has too."""
        with cython.nogil:
            self.seen.note_shared(self.loaded, 0, self.loaded.count, self.found)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_in_bucket(keys: Keys, index: Index, bounds: Keys, bucket: Index) -> bool:
    if is_below(keys, index, bounds, bucket):
        return False
    return bucket + 1 == bounds.count or is_below(keys, index, bounds, bucket + 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bucket_of(keys: Keys, index: Index, bounds: Keys) -> Index:
    low: Index = 0
    high: Index = bounds.count
    while high - low > 1:
        middle = (low + high) // 2
        if is_below(keys, index, bounds, middle):
            high = middle
        else:
            low = middle
    return low


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_below(keys: Keys, index: Index, bounds: Keys, bucket: Index) -> bool:
    """The first words nearly always settle it, which spares a call."""
    mine, theirs = keys.words[index * keys.width], bounds.words[bucket * keys.width]
    if mine != theirs:
        return mine < theirs
    return keys.compare(index, bounds, bucket) < 0
