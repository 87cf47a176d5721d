"""Choosing a pack from what the climbs have found."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from huarong.limits.watch import Watch
from huarong.puzzle import Metric, Puzzle
from huarong.space.allowance import Allowance, TooMany
from huarong.space.design.brief import Brief
from huarong.space.design.climb import Climb
from huarong.space.design.levels import Level
from huarong.space.families import Families
from huarong.space.lengths import named

MOST_POSITIONS = 1_000_000  # kept for one set of pieces, to tell its levels apart


@dataclass(frozen=True)
class Designed:
    """Levels by rising length. There are fewer than were asked for if the limits came first."""

    metric: Metric
    seed: int
    puzzles: tuple[Puzzle, ...]
    lengths: tuple[int, ...]
    """Each puzzle's optimal length."""
    trials: int
    assumed: tuple[str, ...]


class Pack:
    """Climbs count as if they had run one after another, so the cores make no difference."""

    def __init__(self, brief: Brief, seed: int, count: int, most_trials: float) -> None:
        self._brief, self._seed, self._count, self._most_trials = brief, seed, count, most_trials
        self._families = Families(Allowance(MOST_POSITIONS, Watch()))
        self._family_of = cache(self._find_family)
        self.climbs: list[Climb] = []

    def unfinished(self, busy: set[int]) -> Iterator[tuple[int, float]]:
        """The numbers of the climbs to go on with, then of new ones, with the most trials that
        each may yet count for."""
        left = self._most_trials
        for number in itertools.count():
            if number == len(self.climbs) and left > 0:
                self.climbs.append(Climb(self._brief, self._seed, number, self._count))
            if left <= 0 or (climb := self.climbs[number]).trials >= left:
                return
            if not climb.is_over and number not in busy:
                yield number, left
            left -= climb.trials

    def is_finished(self) -> bool:
        """Would more work change nothing?"""
        unfinished = (number for number, climb in enumerate(self.climbs) if not climb.is_over)
        settled = self.climbs[: next(unfinished, len(self.climbs)) + 1]
        if sum([climb.trials for climb in settled]) >= self._most_trials:
            return True
        has_enough = self._brief.lengths and sum(len(c.levels) for c in settled) >= self._count
        return bool(has_enough) and len(self._chosen(settled)) == self._count

    def so_far(self) -> Designed:
        levels = sorted(self._chosen(self.climbs), key=lambda level: level.length)
        metric, lengths = self._brief.metric, tuple([level.length for level in levels])
        trials = int(min(sum([climb.trials for climb in self.climbs]), self._most_trials))
        puzzles = named([(level.puzzle, level.length) for level in levels], self._seed, metric)
        doubts = [
            f"no piece of {puzzle.name} is idle; for {level.doubts}, that is too hard to prove"
            for puzzle, level in zip(puzzles, levels, strict=True)
            if level.doubts
        ]
        return Designed(
            metric, self._seed, puzzles, lengths, trials, (*self._brief.assumed, *doubts)
        )

    def _chosen(self, climbs: Sequence[Climb]) -> list[Level]:
        """The first of each family; or with no range of lengths, the hardest."""
        levels = list(self._within_budget(climbs))
        if self._brief.lengths is None:
            levels.sort(key=lambda level: -level.length)
        if self._count == 1:
            return levels[:1]
        firsts: dict[int, Level] = {}
        for level in levels:
            if len(firsts) < self._count and (family := self._family_of(level)) is not None:
                firsts.setdefault(family, level)
        return list(firsts.values())

    def _find_family(self, level: Level) -> int | None:
        """None if it has the pieces of an earlier level, and too many positions to compare."""
        try:
            return self._families.number(level.puzzle)
        except (TooMany, MemoryError):
            return None

    def _within_budget(self, climbs: Sequence[Climb]) -> Iterator[Level]:
        left = self._most_trials
        for climb in climbs:
            yield from (level for trial, level in climb.levels if trial <= left)
            left -= climb.trials
