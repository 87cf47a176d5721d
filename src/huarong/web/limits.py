"""How much one server takes on."""

from dataclasses import dataclass

MIB = 1 << 20
MAX_BODY_BYTES = 256 * 1024
MAX_PUZZLE_CHARACTERS = 50_000
MAX_MOVES = 4_000
MAX_CONNECTIONS = 256


@dataclass(frozen=True)
class Limits:
    seconds: float = 15
    memory: int = 512 * MIB
    """The time and the bytes of one search."""
    searches: int = 4
    """How many run at once."""
    wait_seconds: float = 2
    """How long a further one waits for its turn."""
    explore_seconds: float = 2
    """A hint tries for this long to explore its whole space, before it settles for a solve."""
    cached_spaces: int = 32
    cached_bytes: int = 256 * MIB
