"""Which dense tables a pattern needs, what they cost, and how it reads them."""

from functools import cache, partial
from math import comb, factorial
from typing import NamedTuple

from huarong.runtime.limits import Limits
from huarong.tiles.builder import build
from huarong.tiles.grid import Symmetry, neighbours, symmetries
from huarong.tiles.ranking import Layouts, tabulate_orders
from huarong.tiles.table_cache import TableSpec, fetch

type Partition = list[frozenset[int]]

# These prune more than `compact_partition`. All but the first are those of Korf and Felner (2002),
# or of Felner, Korf and Hanan (2004), or one tile short.
DRAWN = {
    (4, 4, 5): ".AAA AABB CCBB CCCB",
    (4, 4, 6): ".ABB AABB AABB ACCC",
    (4, 4, 7): ".AAA AAAA BBBB BBBC",
    (4, 4, 8): ".AAA AAAA BBBB BBBB",
    (5, 5, 6): "AAABB AAABB DD.BB DDCCC DDCCC",
}


@cache
def partition(height: int, width: int, gap: int, size: int) -> Partition:
    """Patterns of at most `size` tiles. A drawing is turned so that its dot is nearest to the gap,
    and then those two cells change places."""
    marks = DRAWN.get((height, width, size), "").replace(" ", "")
    if not marks:
        return compact_partition(height, width, gap, size)
    dot = marks.index(".")
    turns = [symmetry.cells for symmetry in symmetries(height, width)]
    cells = min(turns, key=lambda cells: apart(cells[dot], gap, width))
    tiles = [cells[dot] if cell == gap else cell for cell in cells]
    return [
        frozenset(tile for tile, mark in zip(tiles, marks, strict=True) if mark == name)
        for name in sorted(set(marks) - {"."})
    ]


def crosswise_partition(height: int, width: int, gap: int, size: int) -> Partition:
    """That of the transposed board, whose patches lean the other way."""
    patterns = partition(width, height, gap % width * height + gap // width, size)
    return [frozenset(cell % height * width + cell // height for cell in one) for one in patterns]


def apart(cell: int, other: int, width: int) -> int:
    return abs(cell // width - other // width) + abs(cell % width - other % width)


def compact_partition(height: int, width: int, gap: int, size: int) -> Partition:
    """Tiles whose places are close hinder each other most, so each pattern is a compact patch.

    The first grows around the gap, where the last moves are made, and each other from a corner of
    what is left.
    """
    beside = neighbours(height, width)
    left = set(range(height * width)) - {gap}

    def touching(cell: int, others: set[int]) -> int:
        return sum(other in others for other in beside[4 * cell : 4 * cell + 4])

    patterns: Partition = []
    while left:
        corner = min(left, key=lambda cell: (touching(cell, left), apart(cell, gap, width), cell))
        seed = corner if patterns else gap
        patch = {seed}
        while left - patch and len(patch - {gap}) < size:
            patch.add(
                max(
                    left - patch,
                    key=lambda cell: (
                        apart(cell, seed, width) == 1 and seed == gap,
                        touching(cell, patch),
                        -touching(cell, left - patch),
                        -apart(cell, seed, width),
                        cell,
                    ),
                )
            )
        left -= patch
        patterns.append(frozenset(patch - {gap}))
    return patterns


MOST_CELLS = 64  # since a set of cells is one word
MOST_TILES = 8  # since the rank of their order has 16 bits
MOST_SETS = 1 << 22  # of cells, so that a layout and a turn fit in 32 bits
# What building takes on one core. These are constants so that a search chooses alike in every run.
SECONDS_PER_ENTRY = 5e-9
SECONDS_PER_EDGE = 1e-8


class Family(NamedTuple):
    """The tables of so many tiles on one board, which share their layouts and orders."""

    height: int
    width: int
    tiles: int
    has_gap: bool

    def is_possible(self) -> bool:
        """Two other tiles must be left, or parity would leave entries that no move reaches."""
        cells = self.height * self.width
        is_small = cells <= MOST_CELLS and self.tiles <= MOST_TILES
        return is_small and 0 < self.tiles <= cells - 3 and comb(cells, self.tiles) <= MOST_SETS

    @property
    def name(self) -> str:
        return f"{self.height}x{self.width}-{self.tiles}" + ("" if self.has_gap else "-no-gap")

    @property
    def layouts(self) -> int:
        """Roughly: the more crowded the board, the more regions its tiles cut off."""
        cells = self.height * self.width
        regions = 1 + self.has_gap * 30 / self.width * (self.tiles / cells) ** 2
        return int(comb(cells, self.tiles) * regions)

    @property
    def seconds(self) -> float:
        """Roughly what one core takes to build one table."""
        return self.layouts * factorial(self.tiles) * SECONDS_PER_ENTRY

    @property
    def table_bytes(self) -> int:
        return self.layouts * 8 * (factorial(self.tiles) // 64 + 1)

    @property
    def edge_bytes(self) -> int:
        return self.layouts * 16 * self.tiles

    def parts(self, limits: Limits) -> Parts:
        layouts = Layouts(*self)
        seconds = 4 * self.tiles * self.layouts * SECONDS_PER_EDGE
        counts = TableSpec(f"{self.name}-layouts", "i", seconds / 20)
        layouts.first = fetch(counts, partial(layouts.count_regions, limits), limits)
        edges = fetch(
            TableSpec(f"{self.name}-edges", "i", seconds),
            partial(layouts.list_edges, limits),
            limits,
        )
        tabulate = partial(tabulate_orders, self.tiles, self.width, limits)
        orders = fetch(TableSpec(f"{self.name}-orders", "H", 0), tabulate, limits)
        return Parts(layouts, edges, orders)


class Parts(NamedTuple):
    layouts: Layouts
    edges: memoryview[int]
    orders: memoryview[int]


class TablePlan(NamedTuple):
    family: Family
    goal: int
    """A mask of the pattern's cells."""
    gap: int
    """The first cell of the gap's region, in the goal."""

    @property
    @cache  # noqa: B019  # Plans are few, and cached themselves.
    def spec(self) -> TableSpec:
        return TableSpec(f"{self.family.name}-{self.goal:x}-{self.gap}", "Q", self.family.seconds)

    def build(self, parts: Parts, limits: Limits) -> memoryview[int]:
        goal = parts.layouts.number(self.goal, self.gap)
        return build(self.family.tiles, parts.edges, parts.orders, goal, limits)


@cache
def plan_for(
    height: int, width: int, gap: int, pattern: frozenset[int], has_gap: bool
) -> tuple[TablePlan, Symmetry]:
    """Of all the ways to turn the board, take the one that makes the plan least."""
    family = Family(max(height, width), min(height, width), len(pattern), has_gap)
    layouts, plans = Layouts(*family), []
    for symmetry in symmetries(height, width, upright=False):
        goal = sum(1 << symmetry.cells[tile] for tile in pattern)
        region = layouts.region(goal, symmetry.cells[gap])
        plans.append((TablePlan(family, goal, (region & -region).bit_length() - 1), symmetry))
    return min(plans)
