"""The tables that `pattern` takes on a board of tiles, by the size of their patterns."""

from functools import cache

from huarong.engine.tiles.grid import Frame
from huarong.heuristics.tiles.partitions import crosswise_partition, partition
from huarong.heuristics.tiles.plan import MOST_TILES, Family
from huarong.heuristics.tiles.sums import Sums, TilePattern

MODEST_SECONDS = 0.01  # for one table
LARGEST_USEFUL = {(5, 5): 6}  # 7-7-7-3 prunes less than 6-6-6-6, for all its size


@cache
def possible_sizes(frame: Frame) -> list[int]:
    """A pattern of one tile is no better than Manhattan distance."""
    largest = LARGEST_USEFUL.get((frame.height, frame.width), MOST_TILES)
    return [size for size in range(2, largest + 1) if family(frame, size).is_possible()]


def family(frame: Frame, size: int) -> Family:
    return Family(max(frame.height, frame.width), min(frame.height, frame.width), size, True)


@cache
def sums_of_size(frame: Frame, size: int) -> Sums:
    """A partition and its mirror image; or, where the goal has none, a second partition."""
    one, other = partition(*frame, size), crosswise_partition(*frame, size)
    sums = [[TilePattern(tiles, has_gap=True) for tiles in patterns] for patterns in (one, other)]
    reflected = Sums(frame, sums[:1]).reflected()
    return reflected if len(reflected.sums) > 1 or set(one) == set(other) else Sums(frame, sums)


def modest_sums(frame: Frame) -> Sums | None:
    """The largest that are built in a moment, and are not the real game under another name."""
    sizes = [
        size
        for size in possible_sizes(frame)
        if 2 * size <= frame.height * frame.width and family(frame, size).seconds <= MODEST_SECONDS
    ]
    return sums_of_size(frame, sizes[-1]) if sizes else None
