"""`pattern` under IDA*: begin with no tables, and take larger ones as the search repays them.

The next size is taken once searching has cost about as much as building it would. So an easy board
builds nothing, and no run spends much more than twice what the best choice would have cost it.
"""

from collections import Counter

from huarong.engine.encoding import Encoding
from huarong.heuristics.base import Heuristic
from huarong.heuristics.simple import Manhattan
from huarong.heuristics.specification import HeuristicSpec
from huarong.runtime.limits import Limits
from huarong.tiles.collections import (
    BYTES_CHECKED_A_SECOND,
    collections_of_size,
    family,
    possible_sizes,
)
from huarong.tiles.grid import TileGrid, TilePuzzle
from huarong.tiles.pattern_database import TilePatterns
lazy from huarong.runtime.executors import Cluster, worker_memory

SECONDS_PER_NODE = 2e-8  # under patterns
MANHATTAN_SHARE = 0.3  # of that, under Manhattan distance
EXPECTED_SHARE = 0.6  # of the next bound's nodes, since it may be the last and end early
LEAST_SECONDS = 0.001  # of search, before any table is considered
SHARE_FOR_OTHER_END = 0.25  # of the next bound's time, that its tables may take
LEAST_FOR_OTHER_END = 0.1  # seconds, since a shorter search is too small to compare

_searched: Counter[TileGrid] = Counter()
"""The nodes that this process has spent since it last took larger tables."""
_reached: dict[TileGrid, int] = {}
_ask_again: dict[TileGrid, float] = {}
"""After so many seconds of search, since asking the cache costs more than an easy bound."""


class PatternsOfSize(HeuristicSpec):
    """Patterns of this size; at 0, Manhattan distance."""

    name = "pattern"

    def __init__(self, size: int) -> None:
        self.size = size

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        if not self.size:
            return Manhattan(encoding, limits)
        return TilePatterns(
            encoding,
            limits,
            collections_of_size(TilePuzzle.of(encoding).grid, self.size),
            self.name,
        )

    def note(self, grid: TileGrid, generated: int) -> None:
        _searched[grid] += self._weighed(generated)

    def better(
        self, grid: TileGrid, expected: int, limits: Limits, cluster: Cluster | None
    ) -> PatternsOfSize | None:
        """The largest size that is worth it now, if so many nodes are expected next. It must fit
        in memory, here and on any cluster, and take at most half of the time that is left."""
        seconds = (_searched[grid] + EXPECTED_SHARE * self._weighed(expected)) * SECONDS_PER_NODE
        if seconds < _ask_again.get(grid, LEAST_SECONDS) and self.size >= _reached.get(grid, 0):
            return None
        seconds = min(seconds, limits.time_left * limits.threads / 2)
        for size in reversed(possible_sizes(grid)):
            is_in_sight = family(grid, size).table_bytes < seconds * BYTES_CHECKED_A_SECOND
            if size > self.size and (is_in_sight or size <= _reached.get(grid, 0)):
                collections = collections_of_size(grid, size)
                if collections.are_within(seconds) and _fits(collections.memory(), limits, cluster):
                    if size > _reached.get(grid, 0):
                        _reached[grid], _searched[grid], _ask_again[grid] = size, 0, LEAST_SECONDS
                    return PatternsOfSize(size)
        _ask_again[grid] = max(LEAST_SECONDS, 1.25 * seconds)
        return None

    def repays(
        self, grid: TileGrid, expected: int, limits: Limits, cluster: Cluster | None
    ) -> bool:
        """Would tables of this size for another gap take little time beside so many nodes? Only
        the largest size will do, since other tables may favour the other end."""
        seconds = min(expected * SECONDS_PER_NODE, limits.time_left) * SHARE_FOR_OTHER_END
        if seconds < LEAST_FOR_OTHER_END or [self.size] != possible_sizes(grid)[-1:]:
            return False
        collections = collections_of_size(grid, self.size)
        return collections.are_within(seconds) and _fits(collections.memory(), limits, cluster)

    def _weighed(self, nodes: int) -> int:
        return nodes if self.size else int(nodes * MANHATTAN_SHARE)


def forget_effort() -> None:
    _searched.clear()
    _reached.clear()
    _ask_again.clear()


def _fits(size: int, limits: Limits, cluster: Cluster | None) -> bool:
    if cluster is not None and size > (worker_memory(cluster, 1) or size):
        return False
    return limits.budget.has_room(size)
