"""What is counted of each heuristic, and counting it over every position of a space."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from math import inf
from time import perf_counter
from typing import NamedTuple, Protocol

from huarong.engine.encoding import Encoding
from huarong.engine.keys import Keys
from huarong.heuristics.base import Heuristic
from huarong.heuristics.rounding import plain
from huarong.puzzle import Board, Move, Puzzle
from huarong.runtime.limits import Limits
lazy from huarong.engine.positions import Positions
lazy from huarong.engine.retrograde import RetrogradeAnalysis
lazy from huarong.lab.tally import Tally, summarise

type Floats = memoryview[float]
type Ints = memoryview[int]
type Pairs = Collection[tuple[int, int]]
"""Heuristics by their numbers. Each pair `(a, b)` asks where `a` is above `b`."""


class Layer(NamedTuple):
    """The values of h on the positions at one true distance."""

    positions: int = 0
    least: float = inf
    most: float = 0
    total: float = 0
    exact: int = 0
    overestimates: int = 0

    @property
    def mean(self) -> float:
        return self.total / self.positions

    def plus(self, other: Layer) -> Layer:
        return Layer(
            self.positions + other.positions,
            min(self.least, other.least),
            max(self.most, other.most),
            self.total + other.total,
            self.exact + other.exact,
            self.overestimates + other.overestimates,
        )


class Coverage(NamedTuple):
    """What a hunt checked, in a space that was not swept."""

    radius: int | None
    """Every position this near the goal was checked exactly. None where goals are many."""
    near: int
    """How many positions lie within the radius."""
    solved: int
    """How many suspected overestimates were solved, to find their true distance."""
    within_reach: bool
    """Was a goal found within reach of the start? With none, no h can be shown too high."""


class Witness(NamedTuple):
    """A start whose `value` is too far above `other_value`, which belongs to `other_board`.

    The two boards differ only for an inconsistent edge.
    """

    puzzle: Puzzle
    distance: int | None
    value: float
    other_board: Board
    other_value: float
    margin: float
    moves: tuple[Move, ...] | None = None
    """The solution that a hunt found, since solving the puzzle again may be hard."""

    def complexity(self) -> tuple[object, ...]:
        """The order of a `Tally`, extended to boards with different pieces."""
        board = self.puzzle.start
        distance = inf if self.distance is None else self.distance
        return distance, len(board.pieces), -len(board.blanks), -self.margin, board.rows


@dataclass(frozen=True)
class Violations:
    count: int
    rounded: int
    simplest: Witness | None

    def plus(self, other: Violations) -> Violations:
        witnesses = filter(None, (self.simplest, other.simplest))
        simplest = min(witnesses, key=Witness.complexity, default=None)
        return Violations(self.count + other.count, self.rounded + other.rounded, simplest)


@dataclass(frozen=True)
class Findings:
    """The counts of one heuristic. Those of a set are the sum over its inventories."""

    name: str
    states: int
    solvable: int
    edges: int
    layers: tuple[Layer, ...]
    overestimates: Violations
    drops: Violations
    above: dict[int, Violations]
    """Where this heuristic is above each other one, by that one's number."""

    def plus(self, other: Findings) -> Findings:
        pairs = zip_longest(self.layers, other.layers, fillvalue=Layer())
        return Findings(
            self.name,
            self.states + other.states,
            self.solvable + other.solvable,
            self.edges + other.edges,
            tuple(mine.plus(theirs) for mine, theirs in pairs),
            self.overestimates.plus(other.overestimates),
            self.drops.plus(other.drops),
            {number: mine.plus(other.above[number]) for number, mine in self.above.items()},
        )


class NumberedPositions(Protocol):
    """Positions that go by their numbers: those of a sweep, or of a hunt."""

    def puzzle(self, number: int) -> Puzzle: ...

    def distance(self, number: int) -> int | None: ...


def violations(
    tally: Tally,
    positions: NumberedPositions,
    values: Floats,
    others: Floats,
    moves: tuple[Move, ...] | None = None,
) -> Violations:
    """The tally's counts, with its simplest violation as a witness."""
    if not tally.count:
        return Violations(0, tally.rounded, None)
    simplest = Witness(
        puzzle=positions.puzzle(tally.number),
        distance=positions.distance(tally.number),
        value=plain(values[tally.number]),
        other_board=positions.puzzle(tally.other).start,
        other_value=plain(others[tally.other]),
        margin=tally.margin,
        moves=moves,
    )
    return Violations(tally.count, tally.rounded, simplest)


FIRST_CHUNK = 1024  # positions evaluated before the limits are first checked
CHUNK_SECONDS = 0.02  # Later chunks grow or shrink until each takes about this long.


def evaluate_in_chunks(
    heuristic: Heuristic, keys: Keys, start: int, end: int, values: Floats
) -> Iterator[int]:
    """Fill `values`, and yield after each chunk so that the caller can check its limits."""
    size = FIRST_CHUNK
    while start < end:
        stop, began = min(start + size, end), perf_counter()
        heuristic.evaluate(keys, start, stop, values)
        size = 2 * size if perf_counter() - began < CHUNK_SECONDS else max(1, size // 2)
        start = stop
        yield stop


class HeuristicSweep:
    """A retrograde analysis, with a visitor that evaluates each position and tests each edge."""

    def __init__(
        self, encoding: Encoding, everywhere: bool, heuristics: Sequence[Heuristic], limits: Limits
    ) -> None:
        self._encoding, self._heuristics, self._limits = encoding, heuristics, limits
        self._analysis = RetrogradeAnalysis(encoding, limits, everywhere, visitor=self)

    def begin(self, keys: Keys, size: int) -> None:
        self._keys, self._size, self._evaluated = keys, size, 0
        self._h = [self._limits.budget.floats(size) for _ in self._heuristics]
        self._drops = [Tally(keys) for _ in self._heuristics]

    def see(self, layer: int, sources: Ints, targets: Ints) -> None:
        keys, first, self._evaluated = self._keys, self._evaluated, self._keys.count
        for heuristic, h, drops in zip(self._heuristics, self._h, self._drops, strict=True):
            for _ in evaluate_in_chunks(heuristic, keys, first, keys.count, h):
                self._limits.check(0, keys.count, keys.count / self._size)
            drops.drops(h, layer, sources, targets)

    def puzzle(self, number: int) -> Puzzle:
        board = Positions(self._encoding).board(self._keys, number)
        return self._encoding.puzzle.starting_from(board)

    def distance(self, number: int) -> int | None:
        return self._analysis.distance(number)

    def findings(self, one: int, pairs: Pairs) -> Findings:
        """Of the heuristic with the number `one`."""
        analysis, h = self._analysis, self._h[one]
        self._limits.check(len(analysis.layer_ends), len(analysis))
        overestimates, layers = Tally(self._keys), []
        for distance, (start, stop) in enumerate(pairwise([0, *analysis.layer_ends])):
            overestimates.above_distance(h, distance, start, stop)
            layers.append(Layer(*summarise(h[start:stop], distance)))
        return Findings(
            name=self._heuristics[one].name,
            states=len(analysis),
            solvable=analysis.solvable,
            edges=analysis.edges,
            layers=tuple(layers),
            overestimates=violations(overestimates, self, h, h),
            drops=violations(self._drops[one], self, h, h),
            above={b: self._above(h, self._h[b]) for a, b in pairs if a == one},
        )

    def _above(self, h: Floats, bounds: Floats) -> Violations:
        tally = Tally(self._keys)
        ends = [0, *self._analysis.layer_ends, self._size]  # The unsolvable positions come last.
        for distance, (start, stop) in enumerate(pairwise(ends)):
            tally.above(h, bounds, distance, start, stop)
        return violations(tally, self, h, bounds)
