"""Sums of patterns on a board of tiles: what they would cost, and their terms once built."""

from functools import partial
from itertools import accumulate
from typing import NamedTuple

from huarong.engine.tiles.grid import Frame
from huarong.heuristics.tiles.plan import Family, TablePlan, plan_for
from huarong.heuristics.tiles.shelf import fetch_all
from huarong.heuristics.tiles.symmetry import Symmetry, symmetries
from huarong.heuristics.tiles.term import Term
from huarong.limits.watch import Watch

BYTES_CHECKED_A_SECOND = 5e9
OPENING = 0.003  # seconds to find the cache
MOST_TABLES = 127  # that a memo can tell apart
ARRAYS_TO_BUILD = 2  # of a table's size, beside the table


class TilePattern(NamedTuple):
    tiles: frozenset[int]
    has_gap: bool

    def image(self, symmetry: Symmetry) -> "TilePattern":
        return self._replace(tiles=frozenset(symmetry.cells[tile] for tile in self.tiles))

    def fits(self, frame: Frame) -> bool:
        """Can it have a dense table?"""
        return Family(frame.height, frame.width, len(self.tiles), self.has_gap).is_possible()


class Sums:
    """Within a sum, no two patterns share a tile, and each counts only the moves of its own."""

    def __init__(self, frame: Frame, sums: list[list[TilePattern]]) -> None:
        self.frame, self.sums = frame, sums
        self._ways = {pattern: plan_for(*frame, *pattern) for one in sums for pattern in one}
        self.plans: list[TablePlan] = sorted({plan for plan, _ in self._ways.values()})

    def reflected(self) -> "Sums":
        """These and their mirror images, if the goal's gap lies on a line of symmetry. An image
        reads the same tables, so it costs only its look-ups."""
        height, width, gap = self.frame
        for symmetry in symmetries(height, width):
            images = [[pattern.image(symmetry) for pattern in one] for one in self.sums]
            if symmetry.cells[gap] == gap and list(map(set, images)) != list(map(set, self.sums)):
                return Sums(self.frame, self.sums + images)
        return self

    @property
    def seconds(self) -> float:
        """Roughly what one core takes to build them all."""
        return sum(plan.wanted.seconds for plan in self.plans)

    def memory(self) -> int:
        """About the most bytes that they hold at once, while any that is lacking is built."""
        edges = sum(family.edge_bytes for family in {plan.family for plan in self.plans})
        unbuilt = [
            plan.family.table_bytes for plan in self._lacking() if not plan.wanted.is_stored()
        ]
        tables = sum(plan.family.table_bytes for plan in self.plans)
        return edges + tables + ARRAYS_TO_BUILD * max(unbuilt, default=0)

    def are_within(self, seconds: float) -> bool:
        """Could one core build, or load, what this process lacks in about that time?"""
        lacking = self._lacking()
        loading = sum(plan.family.table_bytes for plan in lacking) / BYTES_CHECKED_A_SECOND
        if any(plan.wanted.is_costly() for plan in lacking) and OPENING + loading > seconds:
            return False
        building = (plan.wanted.seconds for plan in lacking if not plan.wanted.is_stored())
        return all(so_far <= seconds for so_far in accumulate(building))

    def _lacking(self) -> list[TablePlan]:
        return [plan for plan in self.plans if not plan.wanted.is_kept()]

    def terms(self, watch: Watch) -> list[list[Term]]:
        parts = {family: family.parts(watch) for family in {plan.family for plan in self.plans}}
        builds = {
            plan.wanted: partial(plan.build, parts[plan.family], watch) for plan in self.plans
        }
        tables = fetch_all(dict(builds), watch)

        def term(pattern: TilePattern) -> Term:
            plan, symmetry = self._ways[pattern]
            tiles = sorted(pattern.tiles, key=symmetry.cells.__getitem__)
            bits = tables[plan.wanted]
            return Term(tiles, plan, symmetry, parts[plan.family], bits, self.plans.index(plan))

        return [list(map(term, one)) for one in self.sums]
