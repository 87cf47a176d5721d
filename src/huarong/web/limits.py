"""How much one server takes on."""

from collections.abc import Callable
from dataclasses import dataclass

lazy from cachetools import LRUCache

MIB = 1 << 20
MAX_BODY_BYTES = 256 * 1024
MAX_PUZZLE_CHARACTERS = 50_000
MAX_MOVES = 4_000
MAX_CONNECTIONS = 500
MAX_LISTED = 300
"""The most moves of a solution that one answer lists."""
MAX_TRACED = 50_000
"""The most expansions of one search that the Lab tab follows."""


@dataclass(frozen=True)
class ServerLimits:
    seconds: float = 15
    memory: int = 512 * MIB
    """The time and the bytes of one search."""
    searches: int = 4
    """How many searches run at once."""
    wait_seconds: float = 10
    """How long a further search waits for its turn."""
    short_seconds: float = 3
    """A search that runs for longer may be preempted by a newer search."""
    quick_seconds: float = 1
    """The time for a request that asks to be `quick`."""
    explore_seconds: float = 1
    """A hint tries for this long to explore the whole space, before it settles for a solve."""
    cached_spaces: int = 32
    cached_bytes: int = 256 * MIB

    def time_for(self, is_quick: bool) -> float:
        return min(self.quick_seconds, self.seconds) if is_quick else self.seconds

    def new_cache[Key, Item](self, most: int, size: Callable[[Item], int]) -> LRUCache[Key, Item]:
        """Holds `cached_bytes`, and `most` items, since each counts as at least its share."""
        share = self.cached_bytes // most
        return LRUCache(self.cached_bytes, lambda item: max(size(item), share))
