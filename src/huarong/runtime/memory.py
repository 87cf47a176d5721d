"""Zeroed arrays, and the budget that the large ones are drawn from."""

import mmap
import sys
import weakref
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import partial

lazy from huarong.runtime.resources import available_memory

# From these sizes in bytes, an array counts against the budget, has its own pages, and huge ones.
COUNTED = 1 << 18
MAPPED = 1 << 20
HUGE = 1 << 21
# The machine is not asked what it has until a search holds this much.
MODEST = 1 << 24
SHARE_OF_AVAILABLE = 0.75
_WORD, _INT, _FLOAT = array("Q", [0]), array("i", [0]), array("d", [0])


def keep_freed_pages() -> None:
    """Until it has freed one block this large, glibc hands a small search's pages back to the
    system each time, and the next search spends up to a quarter of its time faulting them in."""
    bytes(1 << 21)


keep_freed_pages()


def words(count: int) -> memoryview[int]:
    return memoryview(_WORD * count)


def ints(count: int) -> memoryview[int]:
    return memoryview(_INT * count)


def floats(count: int) -> memoryview[float]:
    return memoryview(_FLOAT * count)


def unshared[Array: (memoryview[int], memoryview[float])](
    make: Callable[[int], Array], count: int
) -> Array:
    """For a small array that one thread keeps writing: no other has a part of its cache lines."""
    return make(count + 32)[16 : 16 + count]


class Budget:
    """Hands out arrays until `limit` bytes are in use, then raises MemoryError.

    Whatever the limit, it takes no more than a share of what the machine has free.
    """

    def __init__(self, limit: int | None = None) -> None:
        self.limit = limit
        self.is_withdrawn = False
        """Set when one thread has failed, so that the others stop."""
        self._ceiling = float("inf")
        # A dict, since threads can add to it and remove from it without a lock.
        self._sizes: dict[int, tuple[int, object]] = {}
        """Each live array's bytes, and the weak reference that will take them off."""

    @property
    def used(self) -> int:
        return sum(size for size, _ in self._sizes.copy().values())

    @property
    def most(self) -> int:
        """The limit, or the machine's share if that is known to be less."""
        return int(min(self.limit or self._ceiling, self._ceiling, sys.maxsize))

    def free(self) -> int:
        """How many more bytes it may take."""
        self.has_room(MODEST)
        return max(0, self.most - self.used)

    def pause(self) -> None:
        """Called during long work on one array, since running Python code lets Ctrl-C in."""
        if self.is_withdrawn:
            raise MemoryError("another thread of this search has failed")

    def words(self, count: int) -> memoryview[int]:
        if 8 * count < COUNTED:
            return memoryview(_WORD * count)
        return self._count(self._take(8 * count).cast("Q"))

    def counted_words(self, count: int) -> memoryview[int]:
        """Counted however few they are, for arrays that come in their hundreds."""
        return self.adopt(words(count)) if 8 * count < COUNTED else self.words(count)

    def ints(self, count: int) -> memoryview[int]:
        if 4 * count < COUNTED:
            return memoryview(_INT * count)
        return self._count(self._take(4 * count).cast("i"))

    def floats(self, count: int) -> memoryview[float]:
        if 8 * count < COUNTED:
            return memoryview(_FLOAT * count)
        return self._count(self._take(8 * count).cast("d"))

    def shorts(self, count: int) -> memoryview[int]:
        return self._count(self._take(2 * count).cast("H"))

    def adopt(self, table: memoryview) -> memoryview:
        """Count memory that was made elsewhere, for as long as the view that this gives is held."""
        self._make_room(table.nbytes)
        return self._count(table[:])

    def more_ints(self, old: memoryview[int], count: int) -> memoryview[int]:
        new = self.ints(count)
        new[: len(old)] = old
        return new

    def more_words(self, old: memoryview[int], count: int) -> memoryview[int]:
        new = self.words(count)
        new[: len(old)] = old
        return new

    def more_floats(self, old: memoryview[float], count: int) -> memoryview[float]:
        new = self.floats(count)
        new[: len(old)] = old
        return new

    def _count[Array: (memoryview[int], memoryview[float])](self, array: Array) -> Array:
        # This callback runs no Python, so Ctrl-C cannot land in it and be lost.
        forget = partial(self._sizes.pop, id(array))
        self._sizes[id(array)] = array.nbytes, weakref.ref(array, forget)
        return array

    def _make_room(self, size: int) -> None:
        if not self.has_room(size):
            raise MemoryError(f"this needs more than the {self.most:,} bytes that it may take")

    def _take(self, size: int) -> memoryview:
        self._make_room(size)
        if size < MAPPED:
            return memoryview(bytearray(size))
        # Mapped pages cost nothing until touched, and go back to the system when freed.
        try:
            pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        except OSError as error:
            raise MemoryError(f"the system refused {size:,} more bytes") from error
        if size >= HUGE and hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):  # only a hint, which some kernels do not take
                pages.madvise(mmap.MADV_HUGEPAGE)
        return memoryview(pages)

    def has_room(self, size: int) -> bool:
        wanted = self.used + size
        if self.limit is not None and wanted > self.limit:
            return False
        if wanted < MODEST:
            return True
        # It never rises: pages that we hold but have not touched yet would count as free too.
        self._ceiling = min(self._ceiling, SHARE_OF_AVAILABLE * (self.used + available_memory()))
        return wanted <= self._ceiling
