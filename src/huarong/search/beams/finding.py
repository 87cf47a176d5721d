"""One attempt to find a solution, under settings that are drawn at random."""

from math import exp
from random import Random
from typing import NamedTuple

from huarong.engine.keys import Keys
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.search.beams.evaluators import GoalDistance, Obstruction, Weights
from huarong.search.beams.stages import Stages, Staging, lines_from_edges

ALL = 1 << 12  # more than any count, so no limit
SPREAD = 0.2  # of the weights, in logarithms, so that attempts take different routes
STAGING_CHOICES = {
    "places_per_stage": (2, 4, ALL, ALL),
    "last_places": (8, 11, 15, 24),
    "weight": (20, 24, 32, 48),
    "later_weight": (16,),
    "square_weight": (0, 2, 4, 8),
    "gap_weight": (0, 1, 2),
}
QUICK = Staging(
    places_per_stage=1, last_places=5, weight=24, later_weight=2, square_weight=0, gap_weight=6
)
"""Enough for a narrow beam to bring each single tile home."""


class Settings(NamedTuple):
    weights: Weights
    staging: Staging


def random_settings(random: Random) -> Settings:
    weights = varied(Weights(), [random.gauss(0, SPREAD) for _ in Weights._fields])
    return Settings(weights, Staging._make(map(random.choice, STAGING_CHOICES.values())))


def varied(weights: Weights, logarithms: list[float]) -> Weights:
    """Each weight times e to some power. A decay stays below 1, so it is its odds that change."""
    values = []
    for (name, value), logarithm in zip(weights._asdict().items(), logarithms, strict=True):
        if name.endswith("decay"):
            values.append(1 / (1 + (1 / value - 1) * exp(-2 * logarithm)))
        else:
            values.append(value * exp(logarithm))
    return Weights._make(values)


def has_only_singles(spots: Spots) -> bool:
    """Are all pieces single tiles, with many of them to bring home?"""
    encoding = spots.encoding
    return encoding.places_to_fill > 3 and all(len(group.offsets) == 1 for group in encoding.groups)


def find(
    spots: Spots,
    path: Keys,
    settings: Settings,
    width: int,
    longest: int,
    seed: int,
    meter: WorkMeter,
) -> Keys | None:
    """A solution of at most `longest` moves that begins as `path` does, which it extends."""
    encoding, budget, staging = spots.encoding, meter.budget, settings.staging
    if has_only_singles(spots):
        evaluator = GoalDistance(spots, budget, seed)
        evaluator.noise = 8
    else:
        evaluator = Obstruction(spots, budget, seed, settings.weights)
        evaluator.noise = 4
        # A large piece is a stage by itself.
        is_whole = encoding.places_to_fill == 1 or staging.places_per_stage == ALL
        weight = 0 if encoding.places_to_fill == 1 else staging.weight
        staging = Staging(1, ALL if is_whole else 2, weight, weight // 4, 0, 0)
    is_found = Stages(evaluator, staging, meter).extend(
        path, lines_from_edges(spots, seed), width, longest
    )
    return path if is_found else None
