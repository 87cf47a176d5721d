"""The attempts that make up each round, on any puzzle."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from huarong.engine.keys import Keys
from huarong.heuristics.specification import HeuristicSpec
from huarong.runtime.limits import DelegatedLimits, GaveUp
from huarong.search.beams import finding, shortening
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.search.beams.finding import QUICK, random_settings
from huarong.search.job import Job
from huarong.search.statistics import Statistics
lazy from huarong.search.beams.guided import guided_beam

type Attempt = Callable[[Random, WorkMeter], Keys | None]
"""It needs only its own `random` and meter, so any thread can run it."""

QUICK_WIDTH = 8  # of the beam that gives a board of tiles its first solution
LONGEST = 1 << 20  # moves, as the limit while there is no solution to beat
POLISH = 1.25  # times the best, is the longest solution that is worth polishing
SINGLES_WIDENING = 8  # of a beam among single tiles, which needs no other attempts beside it
MOST_WIDENING = 4  # of a beam that has only an ending to find


class Attempts:
    """Each attempt returns a solution, or None."""

    def __init__(self, spots: Spots, start: Keys) -> None:
        self.spots, self.start = spots, start

    def plan(self, best: Keys | None, width: int) -> list[Attempt]:
        if best is None:
            return [partial(self.find, self.start, 1, width, LONGEST)] * 2
        return [
            partial(self.find, best, 1, width, _worth_polishing(best)),
            partial(self.find_ending, best, width),
            partial(self.follow, best, width),
            partial(self.search_nearby, best, width),
        ]

    def find(
        self, known: Keys, kept: int, width: int, longest: int, random: Random, meter: WorkMeter
    ) -> Keys | None:
        """Lead on from the first few positions of a known path."""
        settings, seed = random_settings(random), random.getrandbits(64)
        beginning = _beginning(known, kept, meter)
        path = finding.find(self.spots, beginning, settings, width, longest, seed, meter)
        if path is not None:
            with suppress(GaveUp, MemoryError):  # What was found is worth keeping as it is.
                path = shortening.polish(self.spots, path, 1 + width // 32, random, meter)
        return path

    def find_ending(self, best: Keys, width: int, random: Random, meter: WorkMeter) -> Keys | None:
        """Set out from some point of the best solution, whose route no shortening leaves."""
        kept = random.randint(1, len(best))
        width = min(width * len(best) // (len(best) + 1 - kept), MOST_WIDENING * width)
        return self.find(best, kept, width, _worth_polishing(best), random, meter)

    def follow(self, best: Keys, width: int, random: Random, meter: WorkMeter) -> Keys:
        return shortening.follow(self.spots, best, 1 + width // 4, random, meter)

    def search_nearby(self, best: Keys, width: int, random: Random, meter: WorkMeter) -> Keys:
        return shortening.search_nearby(self.spots, best, width // 2, meter)


class AttemptsOnSingles(Attempts):
    """For many single tiles, where only a wider beam finds a better route."""

    is_first_round = True

    def plan(self, best: Keys | None, width: int) -> list[Attempt]:
        is_first, self.is_first_round = self.is_first_round, False
        if best is None:
            return [self.find_quickly] if is_first else super().plan(best, width)
        return [partial(self.find, best, 1, SINGLES_WIDENING * width, _worth_polishing(best))] * 2

    def find_quickly(self, random: Random, meter: WorkMeter) -> Keys | None:
        settings, seed = random_settings(random)._replace(staging=QUICK), random.getrandbits(64)
        path = _beginning(self.start, 1, meter)
        return finding.find(self.spots, path, settings, QUICK_WIDTH, LONGEST, seed, meter)


class GuidedAttempts:
    """One beam at a time, which the heuristic that was asked for ranks all by itself."""

    def __init__(self, job: Job, spec: HeuristicSpec) -> None:
        self.job = job
        self.poll: Callable[[], object] = partial(job.limits.check, 0, 0)
        """What the heuristic calls now and then. In an attempt, it is the attempt's."""
        limits = DelegatedLimits(job.limits, lambda *_: self.poll())
        self.heuristic = spec.bind(job.encoding, limits)
        self.heuristic.prepare()

    def plan(self, best: Keys | None, width: int) -> list[Attempt]:
        return [partial(self.search, width, LONGEST if best is None else len(best) - 2)]

    def search(self, width: int, longest: int, random: Random, meter: WorkMeter) -> Keys | None:
        self.poll = meter.poll
        limits = DelegatedLimits(self.job.limits, lambda *_: meter.poll())
        limits.budget = meter.budget
        job = self.job._replace(options={"batch": width}, limits=limits, statistics=Statistics())
        return guided_beam(job, self.heuristic, longest, meter)


def _worth_polishing(best: Keys) -> int:
    return int(POLISH * len(best)) + 10


def _beginning(path: Keys, positions: int, meter: WorkMeter) -> Keys:
    beginning = Keys(path.width, meter.budget)
    beginning.extend(path, 0, positions)
    return beginning
