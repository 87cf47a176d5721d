"""Lists and sets of keys. A key is one position, packed into `width` words."""

import cython

from huarong.runtime.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.machine import (
        Index,
        Ints,
        Void,
        Word,
        Words,
        bit,
        prefetch,
        prefetch_word,
        scramble,
    )


class Keys:
    """A growing list of keys. Methods that run without the GIL need their room reserved first."""

    def __init__(self, width: Index, budget: Budget, capacity: Index = 1) -> None:
        self.width = width
        self.budget = budget
        self.count: Index = 0
        self.capacity = capacity
        self.words: Words = budget.words(capacity * width)

    def __len__(self) -> int:
        return self.count

    def reserve(self, extra: Index) -> None:
        if self.count + extra > self.capacity:
            self.resize(max(self.count + extra, 2 * self.capacity), 0)

    def resize(self, capacity: Index, first: Index) -> None:
        """Move the keys from `first` on to the front of room for `capacity`."""
        old: Words = self.words
        if capacity != self.capacity:
            self.words = self.budget.words(capacity * self.width)
        self.capacity = capacity
        self.count -= first
        with cython.nogil:
            for at in range(self.count * self.width):
                self.words[at] = old[first * self.width + at]

    def extend(self, other: Keys, start: Index, stop: Index) -> None:
        self.reserve(stop - start)
        self.copy(other, start, stop)

    def extend_backward(self, other: Keys) -> None:
        self.reserve(other.count)
        for index in range(other.count - 1, -1, -1):
            self.copy(other, index, index + 1)

    def copy(self, other: Keys, start: Index, stop: Index) -> None:
        for at in range((stop - start) * self.width):
            self.words[self.count * self.width + at] = other.words[start * self.width + at]
        self.count += stop - start

    def clear(self) -> None:
        self.count = 0

    def extend_from(self, data: bytes | memoryview) -> None:
        """Add the keys in these bytes."""
        count: Index = len(data) // (8 * self.width)
        self.reserve(count)
        start: Index = 8 * self.width * self.count
        memoryview(self.words).cast("B")[start : start + len(data)] = data
        self.count += count

    def keep_smallest(self, other: Keys, index: Index) -> None:
        """Hold the smallest key that was offered, which does not depend on their order."""
        if not self.count or other.compare(index, self, 0) < 0:
            self.count = 0
            self.copy(other, index, index + 1)

    def compare(self, index: Index, other: Keys, other_index: Index) -> int:
        """Negative, zero or positive, as this key sorts before, with or after the other."""
        for word in range(self.width):
            mine = self.words[index * self.width + word]
            theirs = other.words[other_index * self.width + word]
            if mine != theirs:
                return -1 if mine < theirs else 1
        return 0


BLOCK = 256  # keys whose slots are fetched together, so that their cache misses overlap
ROOMY = 1 << 13  # up to this many keys, a set spends memory to save probes
FAIRLY_ROOMY = 1 << 18  # and up to this many, a little
VAST = 1 << 21  # with this many slots, the keys too have left the processor's caches
MOST_KEYS = 1 << 30
BETWEEN_PAUSES = 1 << 20  # keys; a vast set takes many seconds to rebuild


class KeySet(Keys):
    """Distinct keys, numbered in the order that they were added.

    A slot of the hash table holds a key's number plus one, and in its spare bits a tag from the
    hash, which settles most mismatches without reading the key.
    """

    def __init__(self, width: Index, budget: Budget, expected: Index = BLOCK) -> None:
        Keys.__init__(self, width, budget)
        self.scratch: Ints = ints(BLOCK)
        self.codes: Words = words(BLOCK)
        self.rebuild(expected + min(expected, BLOCK) + 1, 0)

    def reserve(self, extra: Index) -> None:
        if self.count + extra >= self.capacity:
            self.forget(0, extra + max(self.count, min(8 * self.count, 4 * ROOMY)))

    def clear(self) -> None:
        self.count = 0
        self.wipe()

    def forget(self, first: Index, extra: Index) -> None:
        """Drop the keys before `first`, which renumbers the rest, and make room for `extra`."""
        needed = self.count - first + extra + 1
        spare = max(needed // 16, min(4 * needed, ROOMY))
        if needed + spare // 2 > self.capacity:
            self.rebuild(needed + spare, first)
        else:
            self.resize(self.capacity, first)
            with cython.nogil:
                self.wipe()
            self.index_all()

    def rebuild(self, capacity: Index, first: Index) -> None:
        if capacity >= MOST_KEYS:
            raise MemoryError(f"one table holds at most {MOST_KEYS:,} positions")
        self.slots: Ints = self.scratch  # let the old table go before the new one is made
        self.resize(capacity, first)
        self.size: Index = (
            3 * capacity // 2 + 2 * min(capacity, FAIRLY_ROOMY) + 2 * min(capacity, ROOMY)
        )
        self.slots = self.budget.ints(self.size)
        self.tag_mask: Word = bit(31) - bit(int(capacity).bit_length())
        if self.size > 8 * ROOMY:
            with cython.nogil:
                self.wipe()  # a fresh page that is read before it is written faults twice
        self.index_all()

    def add(self, other: Keys, start: Index, stop: Index) -> int:
        """Add keys, making room as it goes."""
        start = self.fill(other, start, stop)
        while start < stop:
            with cython.gil:
                self.reserve(min(stop - start, BLOCK))
            start = self.fill(other, start, stop)
        return 0

    def fill(self, other: Keys, start: Index, stop: Index) -> Index:
        """Add keys for as long as there is room, and return where that ended."""
        while start < stop and self.count + min(stop - start, BLOCK) < self.capacity:
            end = min(start + BLOCK, stop)
            probe_all(self, other, start, end, True, self.scratch, 0)
            start = end
        return start

    def add_and_number(self, other: Keys, numbers: Ints) -> int:
        """Add all the keys, and write the number of each."""
        if self.count + other.count >= self.capacity:
            with cython.gil:
                self.reserve(other.count)
        probe_all(self, other, 0, other.count, True, numbers, 0)
        return 0

    def look_up(self, other: Keys, start: Index, stop: Index, numbers: Ints, at: Index) -> None:
        """Write the number of each key, or -1 if it is absent, from `numbers[at]` on."""
        probe_all(self, other, start, stop, False, numbers, at)

    def find(self, other: Keys, index: Index) -> Index:
        """The key's number, or -1."""
        self.look_up(other, index, index + 1, self.scratch, 0)
        return self.scratch[0]

    def lowest_number(self, other: Keys, start: Index, stop: Index) -> Index:
        """Of those of these keys that the set has; `count` if it has none. Quick if it has few."""
        lowest = self.count
        for index in range(start, stop):
            if self.slots[home(self, digest(other, index, self.width))]:
                self.look_up(other, index, index + 1, self.scratch, 0)
                if 0 <= self.scratch[0] < lowest:
                    lowest = self.scratch[0]
        return lowest

    def note_shared(self, other: Keys, start: Index, stop: Index, found: Keys) -> None:
        """Offer `found` those of these keys that the set has."""
        while start < stop:
            count = min(stop - start, BLOCK)
            self.look_up(other, start, start + count, self.scratch, 0)
            for index in range(count):
                if self.scratch[index] >= 0:
                    found.keep_smallest(other, start + index)
            start += count

    def wipe(self) -> None:
        for slot in range(self.size):
            self.slots[slot] = 0

    def index_all(self) -> None:
        total, self.count = self.count, 0
        while self.count < total:
            if self.count:
                self.budget.pause()
            stop = min(self.count + BETWEEN_PAUSES, total)
            with cython.nogil:
                while self.count < stop:
                    end = min(self.count + BLOCK, stop)
                    probe_all(self, self, self.count, end, True, self.scratch, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def digest(keys: Keys, index: Index, width: Index) -> Word:
    code: Word = keys.words[index * width]
    for word in range(1, width):
        code = scramble(code) ^ keys.words[index * width + word]
    return scramble(code)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def home(table: KeySet, code: Word) -> Index:
    return (code >> 32) * table.size >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def scout(table: KeySet, code: Word, width: Index) -> Index:
    """Find the first slot that is empty or has the right tag, and start fetching its key."""
    slot = home(table, code)
    while (table.slots[slot] != 0) & ((table.slots[slot] ^ code) & table.tag_mask != 0):
        slot = slot + 1 if slot + 1 < table.size else 0
    number: Index = table.slots[slot] & ~table.tag_mask
    prefetch_word(table.words, max(number - 1, 0) * width)
    return slot


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def same(keys: Keys, index: Index, other: Keys, other_index: Index, width: Index) -> bool:
    difference: Word = 0
    for word in range(width):
        difference |= keys.words[index * width + word] ^ other.words[other_index * width + word]
    return difference == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def probe_all(
    table: KeySet, other: Keys, start: Index, stop: Index, adding: bool, numbers: Ints, at: Index
) -> Void:
    while start < stop:
        end = min(start + BLOCK, stop)
        # With constant arguments, the compiler drops the loops over words.
        if table.width == 1:
            probe(table, other, start, end, adding, numbers, at - start, 1)
        elif table.width == 2:
            probe(table, other, start, end, adding, numbers, at - start, 2)
        elif table.width == 3:
            probe(table, other, start, end, adding, numbers, at - start, 3)
        else:
            probe(table, other, start, end, adding, numbers, at - start, table.width)
        start, at = end, at + end - start


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def probe(
    table: KeySet,
    other: Keys,
    start: Index,
    stop: Index,
    adding: bool,
    numbers: Ints,
    shift: Index,
    width: Index,
) -> Void:
    """Each key is first written past the end, so an empty slot reads as a match with that copy.

    New and known keys then take the same path, and the processor has nothing to guess.
    """
    slot: Index
    count = table.count
    for index in range(start, stop):
        table.codes[index - start] = code = digest(other, index, width)
        numbers[index + shift] = slot = home(table, code)
        prefetch(table.slots, slot)
    for index in range(start, stop if table.size > VAST else start):
        numbers[index + shift] = scout(table, table.codes[index - start], width)
    for index in range(start, stop):
        for word in range(width):
            table.words[count * width + word] = other.words[index * width + word]
        code, slot = table.codes[index - start], numbers[index + shift]
        tag: Index = code & table.tag_mask
        while True:
            entry: Index = table.slots[slot]
            is_new: Index = entry == 0
            entry |= (tag | count + 1) & -is_new
            number = (entry ^ tag) - 1
            if number <= count and same(table, number, other, index, width):
                break
            slot = slot + 1 if slot + 1 < table.size else 0
        if adding:
            table.slots[slot] = entry
            numbers[index + shift] = number
            count += is_new
        else:
            numbers[index + shift] = number | -is_new
    table.count = count
