"""`generate`: a uniform sample of the layouts of a given optimal length.

Each layout gets a priority, a hash of its key and the seed, and the lowest priorities are chosen.
So the sample does not depend on the order in which layouts are met, or on which worker meets them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from random import Random, randrange
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from huarong.engine.encoding import Encoding
from huarong.engine.keys import Keys
from huarong.engine.retrograde import RetrogradeAnalysis
from huarong.generation.families import Duplicates, Families
from huarong.generation.specification import Lengths, bounds_of, named
from huarong.generation.vast_spaces import (
    BackwardSearch,
    RandomWalks,
    TooDeep,
    unsolvable_puzzles,
)
from huarong.puzzle import InputError, Metric, Puzzle
from huarong.runtime.executors import Cluster
from huarong.runtime.limits import GaveUp, Limits, Progress
from huarong.space.idle import has_idle_piece
from huarong.space.inventories import Inventories
from huarong.space.sampling import Sampler
from huarong.space.sets import ScopeLike

MOST_PUZZLES = 100_000
MOST_SAMPLED = 1_000_000  # layouts that `no_idle` and `unrelated` may choose from
STRIDE = 1 << 20  # priorities made at one time
VAST = 100_000_000  # With more arrangements than this, not all of them are swept.
VAST_FOR_ONE_GOAL = 10_000_000  # Lower, since a backward search then gives the same sample.

type Search = Callable[[Encoding, Limits], RetrogradeAnalysis | BackwardSearch]
type Bounds = tuple[int, int | None] | None
"""The least and the greatest length; None for no solution."""
type Chosen = Sequence[tuple[Puzzle, int | None]]


@dataclass(frozen=True)
class Generated:
    """There are fewer `puzzles` than were asked for only if no more exist."""

    metric: Metric
    seed: int
    puzzles: tuple[Puzzle, ...]
    lengths: tuple[int | None, ...]
    """Each puzzle's optimal length; None for one that is proven unsolvable."""
    hardest: int | None
    """The greatest optimal length that these pieces have.

    None if no layout is solvable or, beside some `puzzles`, if the space is too vast to tell.
    """


class DrawnLayouts(NamedTuple):
    """One inventory's lowest priorities, with their layouts."""

    layers: int
    """How many distances the space has; 0 if the search did not go to the end."""
    priorities: NDArray[np.uint64]
    lengths: NDArray[np.intp]
    keys: NDArray[np.uint64]


class Layout(NamedTuple):
    priority: int
    inventory: int
    length: int
    key: list[int]


def generate(
    pieces: ScopeLike = "standard",
    *,
    length: Lengths | None = None,
    unsolvable: bool = False,
    count: int = 1,
    no_idle: bool = False,
    unrelated: bool = False,
    metric: str | None = None,
    seed: int | None = None,
    executor: Cluster | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Generated:
    """Draw `count` puzzles from a named set, or from the arrangements of a puzzle's pieces.

    `length` is their optimal length, or its least and greatest (None for no bound); or else they
    are `unsolvable`. No two are the same, or each other's mirror image. With `no_idle`, none
    has a piece that can be taken away without shortening it, and if they are `unrelated`, no two
    can reach each other. The other keywords are those of `census`.
    """
    if unsolvable == (length is not None):
        raise InputError("ask for either a length or unsolvable puzzles")
    bounds = None if length is None else bounds_of(length)
    if not 1 <= count <= MOST_PUZZLES:
        raise InputError(f"the count must be from 1 to {MOST_PUZZLES:,}, not {count:,}")
    seed = randrange(10**9) if seed is None else seed
    inventories = Inventories(pieces, metric, executor, timeout, max_memory, progress)
    if no_idle and unsolvable:
        raise InputError("only a puzzle with a solution has idle pieces")
    if unrelated and count > 1 and bounds and inventories.puzzles[0].has_one_goal_position:
        raise InputError("this goal is one position, so all its solvable puzzles reach each other")
    selection = PuzzleFilter(count, no_idle, unrelated, inventories.metric, inventories.limits)
    chosen, hardest = _choose(inventories, bounds, selection, seed)
    lengths = tuple([steps for _, steps in chosen])
    puzzles = named(chosen, seed, inventories.metric)
    return Generated(inventories.metric, seed, puzzles, lengths, hardest)


class PuzzleFilter(NamedTuple):
    """The filters that a puzzle must pass, and how many puzzles are wanted."""

    count_wanted: int
    no_idle: bool
    unrelated: bool
    metric: Metric
    limits: Limits

    def first(self, found: Iterable[tuple[Puzzle, int | None]]) -> Chosen:
        families = Families(self.limits)

        def passes(puzzle: Puzzle) -> bool:
            self.limits.check(0, families.count)
            if self.no_idle and has_idle_piece(puzzle, self.metric, self.limits):
                return False
            return not self.unrelated or families.is_new(puzzle)

        return list(islice((each for each in found if passes(each[0])), self.count_wanted))


def _choose(
    inventories: Inventories, bounds: Bounds, selection: PuzzleFilter, seed: int
) -> tuple[Chosen, int | None]:
    """The puzzles with their lengths, and the greatest length if it came to light.

    The sample is uniform where the size of the space allows that.
    """
    uniformly = partial(_choose_uniformly, inventories, bounds, selection, seed)
    if not _is_vast(inventories):
        return uniformly(partial(RetrogradeAnalysis, everywhere=True))
    if bounds is None:
        found = unsolvable_puzzles(inventories.encoding(), inventories.limits, seed)
        return selection.first((puzzle, None) for puzzle in found), None
    if inventories.puzzles[0].has_one_goal_position:
        with suppress(TooDeep):
            return uniformly(partial(BackwardSearch, bounds[1]))
    walks = RandomWalks(inventories.encoding(), inventories.limits, seed)
    return selection.first(walks.puzzles(*bounds)), None


def _is_vast(inventories: Inventories) -> bool:
    if len(inventories.puzzles) > 1:  # a named set
        return False
    most = VAST_FOR_ONE_GOAL if inventories.puzzles[0].has_one_goal_position else VAST
    return Sampler(inventories.encoding()).size(inventories.limits).arrangements > most


def _choose_uniformly(
    inventories: Inventories, bounds: Bounds, selection: PuzzleFilter, seed: int, search: Search
) -> tuple[Chosen, int | None]:
    """Sample more and more layouts, until enough of them pass the filters."""
    enough = 2 * selection.count_wanted  # at worst, every other one is a mirror image
    while True:
        entries: list[Layout] = []
        layers = 0
        samples = inventories.map(partial(_sample, search, bounds, enough, seed))
        for inventory, sample in enumerate(samples):
            layers = max(layers, sample.layers)
            entries = _merged(entries, sample, inventory, enough)
        drawn = _without_duplicates(entries, inventories)
        chosen = selection.first((puzzle, length if bounds else None) for puzzle, length in drawn)
        if len(chosen) == selection.count_wanted or len(entries) < enough:
            return chosen, layers - 1 if layers else None
        if enough >= MOST_SAMPLED:
            raise GaveUp(f"of {enough:,} puzzles drawn, only {len(chosen):,} passed the filters")
        enough = min(32 * enough, MOST_SAMPLED)


def _sample(
    search: Search,
    lengths_wanted: Bounds,
    enough: int,
    seed: int,
    encoding: Encoding,
    limits: Limits,
) -> DrawnLayouts:
    analysis = search(encoding, limits)
    ends = analysis.layer_ends
    if lengths_wanted:
        least, most = lengths_wanted
        span = [0, *ends][least : None if most is None else most + 2] or [0]
    else:
        span = [[0, *ends][-1], analysis.keys.count]  # The unsolvable positions come last.
    keys = np.asarray(analysis.keys.words).reshape(-1, analysis.keys.width)
    salt = Random(f"{seed} {encoding.puzzle.start.rows}").getrandbits(64)
    numbers = np.arange(0)
    for start in range(span[0], span[-1], STRIDE):
        numbers = np.append(numbers, np.arange(start, min(start + STRIDE, span[-1])))
        if len(numbers) > enough:
            numbers = numbers[np.argpartition(_priorities(keys[numbers], salt), enough)[:enough]]
    lengths = np.searchsorted(ends, numbers, side="right")
    layers = 0 if isinstance(analysis, BackwardSearch) and not analysis.is_whole else len(ends)
    return DrawnLayouts(layers, _priorities(keys[numbers], salt), lengths, keys[numbers])


def _priorities(keys: NDArray[np.uint64], salt: int) -> NDArray[np.uint64]:
    """The mixing is that of Steele, Lea and Flood's SplitMix64."""
    priorities = np.full(len(keys), salt, np.uint64)
    for word in keys.T:
        priorities ^= word
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
            priorities = (priorities ^ priorities >> np.uint64(shift)) * np.uint64(factor)
    return priorities


def _merged(
    entries: list[Layout], sample: DrawnLayouts, inventory: int, enough: int
) -> list[Layout]:
    is_low = sample.priorities < entries[-1].priority if len(entries) == enough else slice(None)
    columns = [
        column[is_low].tolist() for column in (sample.priorities, sample.lengths, sample.keys)
    ]
    new = [Layout(priority, inventory, *rest) for priority, *rest in zip(*columns, strict=True)]
    return sorted(entries + new)[:enough]


def _without_duplicates(
    entries: list[Layout], inventories: Inventories
) -> Iterator[tuple[Puzzle, int]]:
    @cache
    def unpacker(inventory: int) -> tuple[Duplicates, Keys]:
        """The inventory's duplicates, and one key to write over."""
        encoding = inventories.encoding(inventory)
        return Duplicates(encoding), encoding.pack(encoding.puzzle.start.pieces)

    for _, inventory, length, words in entries:
        duplicates, key = unpacker(inventory)
        for at, word in enumerate(words):
            key.words[at] = word
        if duplicates.is_new(key):
            yield duplicates.puzzle(key), length
