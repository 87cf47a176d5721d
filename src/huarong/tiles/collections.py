"""Additive collections of patterns: what they cost, and which to take at each size."""

from functools import cache, partial
from itertools import accumulate
from math import comb
from typing import NamedTuple

from huarong.runtime.limits import Limits
from huarong.tiles.grid import Symmetry, TileGrid, symmetries
from huarong.tiles.look_up import LookUp
from huarong.tiles.plan import (
    MOST_TILES,
    Family,
    TablePlan,
    crosswise_partition,
    partition,
    plan_for,
)
from huarong.tiles.table_cache import MOST_KEPT, fetch_all

BYTES_CHECKED_A_SECOND = 5e9  # as a stored table is loaded
OPENING = 0.003  # seconds to find the cache
MOST_TABLES = 127  # that a memo can tell apart
ARRAYS_TO_BUILD = 2  # of a table's size, beside the table


class TilePattern(NamedTuple):
    tiles: frozenset[int]
    has_gap: bool

    def image(self, symmetry: Symmetry) -> TilePattern:
        return self._replace(tiles=frozenset(symmetry.cells[tile] for tile in self.tiles))

    def fits(self, grid: TileGrid) -> bool:
        """Can it have a dense table?"""
        return Family(grid.height, grid.width, len(self.tiles), self.has_gap).is_possible()


class Collections:
    """The greatest of several sums of patterns.

    Each sum is over an additive collection: no two of its patterns share a tile, and each counts
    only the moves of its own tiles.
    """

    def __init__(self, grid: TileGrid, collections: list[list[TilePattern]]) -> None:
        self.grid, self.collections = grid, collections
        self._ways = {pattern: plan_for(*grid, *pattern) for one in collections for pattern in one}
        self.plans: list[TablePlan] = sorted({plan for plan, _ in self._ways.values()})

    def reflected(self) -> Collections:
        """These and their mirror images, if the goal's gap lies on a line of symmetry. An image
        reads the same tables, so it costs only its look-ups."""
        height, width, gap = self.grid
        for symmetry in symmetries(height, width):
            images = [[pattern.image(symmetry) for pattern in one] for one in self.collections]
            if symmetry.cells[gap] == gap and list(map(set, images)) != list(
                map(set, self.collections)
            ):
                return Collections(self.grid, self.collections + images)
        return self

    @property
    def seconds(self) -> float:
        """Roughly what one core takes to build them all."""
        return sum(plan.spec.seconds for plan in self.plans)

    def memory(self) -> int:
        """About the most bytes that they hold at once, while any that is lacking is built."""
        edges = sum(family.edge_bytes for family in {plan.family for plan in self.plans})
        unbuilt = [plan.family.table_bytes for plan in self._lacking() if not plan.spec.is_stored()]
        tables = sum(plan.family.table_bytes for plan in self.plans)
        return edges + tables + ARRAYS_TO_BUILD * max(unbuilt, default=0)

    def are_within(self, seconds: float) -> bool:
        """Could one core build, or load, what this process lacks in about that time?"""
        lacking = self._lacking()
        loading = sum(plan.family.table_bytes for plan in lacking) / BYTES_CHECKED_A_SECOND
        if any(plan.spec.is_costly() for plan in lacking) and OPENING + loading > seconds:
            return False
        building = (plan.spec.seconds for plan in lacking if not plan.spec.is_stored())
        return all(so_far <= seconds for so_far in accumulate(building))

    def _lacking(self) -> list[TablePlan]:
        return [plan for plan in self.plans if not plan.spec.is_kept()]

    def look_ups(self, limits: Limits) -> list[list[LookUp]]:
        parts = {family: family.parts(limits) for family in {plan.family for plan in self.plans}}
        builds = {plan.spec: partial(plan.build, parts[plan.family], limits) for plan in self.plans}
        tables = fetch_all(dict(builds), limits)

        def look_up(pattern: TilePattern) -> LookUp:
            plan, symmetry = self._ways[pattern]
            tiles = sorted(pattern.tiles, key=symmetry.cells.__getitem__)
            bits = tables[plan.spec]
            return LookUp(tiles, plan, symmetry, parts[plan.family], bits, self.plans.index(plan))

        return [list(map(look_up, one)) for one in self.collections]


QUICK_SECONDS = 0.01  # for one table
MORE_PAIRS = 1.12  # times the pairs of tiles that share a pattern, for a size to be worth taking


@cache
def possible_sizes(grid: TileGrid) -> list[int]:
    """Those that prune enough more than the size below to be worth their tables.

    A sum sees how two tiles hinder each other only if they share a pattern. So a size that takes
    seconds to build must put clearly more pairs together. On 5x5, 7-7-7-3 has only a tenth more
    than 6-6-6-6, and prunes less.
    """
    tiles = grid.height * grid.width - 1

    def pairs(size: int) -> int:
        return tiles // size * comb(size, 2) + comb(tiles % size, 2)

    return [
        size
        for size in range(2, MOST_TILES + 1)
        if family(grid, size).is_possible()
        and family(grid, size).table_bytes <= MOST_KEPT
        and (pairs(size) > MORE_PAIRS * pairs(size - 1) or family(grid, size).seconds < 1)
    ]


def family(grid: TileGrid, size: int) -> Family:
    return Family(max(grid.height, grid.width), min(grid.height, grid.width), size, True)


@cache
def collections_of_size(grid: TileGrid, size: int) -> Collections:
    """A partition and its mirror image; or, where the goal has none, a second partition."""
    one, other = partition(*grid, size), crosswise_partition(*grid, size)
    collections = [
        [TilePattern(tiles, has_gap=True) for tiles in patterns] for patterns in (one, other)
    ]
    reflected = Collections(grid, collections[:1]).reflected()
    return (
        reflected
        if len(reflected.collections) > 1 or set(one) == set(other)
        else Collections(grid, collections)
    )


def quick_collections(grid: TileGrid) -> Collections | None:
    """The largest that are built in a moment, and are not the real game under another name."""
    sizes = [
        size
        for size in possible_sizes(grid)
        if 2 * size <= grid.height * grid.width and family(grid, size).seconds <= QUICK_SECONDS
    ]
    return collections_of_size(grid, sizes[-1]) if sizes else None
