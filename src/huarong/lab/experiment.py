"""What `audit` and `compare` share: options, limits, and the choice of a sweep or a hunt."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import TypedDict

from huarong.engine.encoding import Encoding
from huarong.heuristics.base import Heuristic
from huarong.heuristics.simple import goal_pieces_go_one_cell
from huarong.heuristics.specification import HeuristicLike, HeuristicSpec
from huarong.heuristics.user.left_out import LeftOut, listing
from huarong.heuristics.user.options import Adapter, FileOptions
from huarong.lab.findings import Coverage, Findings, HeuristicSweep, Pairs
from huarong.puzzle import InputError, Puzzle
from huarong.runtime.limits import GaveUp, Limits, Progress
from huarong.space.inventories import Inventories
from huarong.space.sets import Scope
lazy from huarong.lab.hunt import Hunt
lazy from huarong.space.reach import is_sweepable, reason_for

DEFAULT_SAMPLES = 200_000  # positions that a hunt tries
DEFAULT_HUNT_SECONDS = 30  # when neither the samples nor a timeout are given
VALUE_BYTES = 8  # A sweep keeps one float for each position and heuristic.


class LabOptions(TypedDict, total=False):
    """The keywords of `audit` and `compare`. One that is left out, or None, takes its default."""

    metric: str | None
    baseline: HeuristicLike | None
    """By default `manhattan` where that is admissible, and otherwise `zero`."""
    course: str | None
    """`board`, `state`, `tuple` or `auto`, for a student's file."""
    main: str | None
    """`run` or `skip`, for a file's `__main__` block."""
    adapter: Adapter | None
    sweep: bool | None
    """Whether to check every position or to hunt among some. By default their number decides."""
    samples: int | None
    """About how many positions a hunt tries."""
    timeout: float | None
    max_memory: int | None
    progress: Callable[[Progress], object] | None


class Experiment:
    """One call of `audit` or `compare`. Its heuristics are numbered as they were given."""

    def __init__(self, scope: Scope, options: LabOptions) -> None:
        if unknown := options.keys() - LabOptions.__optional_keys__:
            raise TypeError(f"the lab takes no option {min(unknown)!r}")
        sweep, samples = options.get("sweep"), options.get("samples")
        if scope.is_set and sweep is False:
            raise InputError(f"the set {scope.name} is always swept; name a puzzle to hunt in")
        if samples is not None and samples < 1:
            raise InputError(f"the number of samples must be 1 or more, not {samples}")
        self._sweeps, self._samples = scope.is_set or sweep, samples
        self.coverage: Coverage | None = None
        """Set by a hunt."""
        self.scope = scope
        self.metric = scope.puzzles[0].metric(options.get("metric"))
        self.files = FileOptions(options.get("course"), options.get("main"), options.get("adapter"))
        self._baseline = options.get("baseline")
        self._timeout, self._progress = options.get("timeout"), options.get("progress")
        self.limits = Limits(self._timeout, options.get("max_memory"), self._advance)
        self._finished, self._underway = 0, 0.0
        self.left_out: defaultdict[int, list[LeftOut]] = defaultdict(list)
        """The statements that were not run, in the file of each heuristic."""

    def baseline(self, *others: Puzzle) -> HeuristicLike:
        """Not Manhattan where it overestimates, since then no admissible h could dominate it."""
        if self._baseline is not None:
            return self._baseline
        encodings = (Encoding(puzzle, self.metric) for puzzle in (*self.scope.puzzles, *others))
        is_admissible = self.metric == "step" or all(map(goal_pieces_go_one_cell, encodings))
        return "manhattan" if is_admissible else "zero"

    @property
    def time_left(self) -> float | None:
        return None if self._timeout is None else max(self._timeout - self.limits.seconds, 1e-9)

    @property
    def memory_left(self) -> int | None:
        budget = self.limits.budget
        return budget.limit and max(budget.limit - budget.used, 1)

    def relay(self, now: Progress) -> None:
        """Report one stage's progress, with the time and the share of the whole experiment."""
        if self._progress:
            share = (self._finished + self._underway) / len(self.scope.puzzles)
            seconds = self.limits.seconds
            self._progress(Progress(now.depth, now.positions, seconds, now.memory, share))

    def _advance(self, now: Progress) -> None:
        self._underway = max(self._underway, now.share or 0)
        self.relay(now)

    def reason(self, limit: GaveUp | MemoryError) -> str:
        # Each stage has limits of its own, which know only the time that was left.
        if isinstance(limit, GaveUp) and self._timeout and self.limits.seconds > self._timeout:
            return f"the time limit of {self._timeout:g} s ran out"
        return reason_for(limit)

    def is_hunt(self, heuristics: int) -> bool:
        """Is the space too large to sweep with so many heuristics, or was a hunt asked for?"""
        if self._sweeps is None:
            encoding = Encoding(self.scope.puzzles[0], self.metric, self.limits.budget)
            # A sweep takes over three times as long as counting the positions does.
            seconds = self._timeout and self._timeout / 3
            self._sweeps = is_sweepable(encoding, self.limits, VALUE_BYTES * heuristics, seconds)
        return not self._sweeps

    def findings(
        self, heuristics: Sequence[HeuristicSpec], pairs: Pairs, targets: Sequence[int]
    ) -> list[Findings]:
        """The findings of each heuristic. Raises GaveUp or MemoryError at a limit.

        A hunt ends once all the heuristics numbered in `targets` are refuted.
        """
        if self.is_hunt(len(heuristics)):
            return self._hunt(heuristics, pairs, targets)
        return self._sweep(heuristics, pairs)

    def _hunt(
        self, heuristics: Sequence[HeuristicSpec], pairs: Pairs, targets: Sequence[int]
    ) -> list[Findings]:
        if any(one.name == "exact" for one in heuristics if not one.runs_users_code):
            raise GaveUp("exact needs a sweep, and this space is too large for one")
        samples, seconds = self._samples or DEFAULT_SAMPLES, self.time_left

        def advance(now: Progress) -> None:
            self._advance(now._replace(share=min(now.positions / samples, 1)))

        default_seconds = None if self._samples else DEFAULT_HUNT_SECONDS
        limits = Limits(seconds or default_seconds, None, advance)
        limits.budget = self.limits.budget
        encoding = Encoding(self.scope.puzzles[0], self.metric, limits.budget)
        hunt = Hunt(encoding, self._bind(heuristics, encoding, limits), targets, limits)
        coverage = hunt.run(samples)
        if not hunt.graph.count:  # A limit came first: the time if this raises, or else the memory.
            limits.check(0, 0)
            raise MemoryError
        self.coverage = coverage
        return [
            replace(hunt.graph.findings(one, pairs), name=spec.name)
            for one, spec in enumerate(heuristics)
        ]

    def _sweep(self, heuristics: Sequence[HeuristicSpec], pairs: Pairs) -> list[Findings]:
        def examined(encoding: Encoding, limits: Limits) -> list[Findings]:
            bound = self._bind(heuristics, encoding, limits)
            examination = HeuristicSweep(encoding, self.scope.is_set, bound, limits)
            return [examination.findings(one, pairs) for one in range(len(bound))]

        # Users' code may not be safe on threads, and would gain nothing from them.
        if self.scope.is_set and not any(one.runs_users_code for one in heuristics):
            left = self.time_left, self.memory_left
            results = Inventories(self.scope.name, self.metric, None, *left, self.relay).map(
                examined
            )
        else:
            limits, puzzles = self.limits, self.scope.puzzles
            results = (examined(Encoding(p, self.metric, limits.budget), limits) for p in puzzles)
        parts = []
        for part in results:
            parts.append(part)
            self._finished, self._underway = len(parts), 0.0
        return [reduce(Findings.plus, each) for each in zip(*parts, strict=True)]

    def _bind(
        self, heuristics: Sequence[HeuristicSpec], encoding: Encoding, limits: Limits
    ) -> list[Heuristic]:
        bound = []
        for number, heuristic in enumerate(heuristics):
            with listing(self.left_out[number]):
                bound.append(heuristic.bind(encoding, limits))
        return bound
