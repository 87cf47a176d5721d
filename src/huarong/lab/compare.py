"""`compare`: heuristics side by side, by their verdicts and by the work that A* does with each."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from statistics import fmean, median
from typing import Literal, Unpack

from huarong.formats import to_text
from huarong.formats.reading import PuzzleLike
from huarong.heuristics.specification import HeuristicLike, HeuristicSpec, as_spec
from huarong.heuristics.user.options import FileOptions
from huarong.lab.audit import audit_from, empty_audit, listed
from huarong.lab.experiment import Experiment, LabOptions
from huarong.lab.report import Audit, json_number
from huarong.lab.runs import AStarRun, AStarRunner
from huarong.lab.starts import are_within, named_starts, repeats
from huarong.puzzle import Metric, Puzzle, display
from huarong.runtime.limits import GaveUp
from huarong.search.result import Result
from huarong.space.sets import ScopeLike, scope_of


@dataclass(frozen=True)
class Entry:
    """One heuristic of a comparison: its verdicts, and the work that A* did with it."""

    name: str
    audit: Audit = field(repr=False)
    run: AStarRun
    """From the first start, as is the `result`."""
    result: Result | None = field(repr=False)
    """None if the search never began."""
    savings: tuple[float, ...] = field(repr=False)
    """From each start that is not left out."""

    @property
    def h_start(self) -> float | None:
        return self.run.h_start

    @property
    def saving(self) -> float | None:
        return self.run.saving

    @property
    def mean_saving(self) -> float | None:
        return fmean(self.savings) if self.savings else None

    @property
    def median_saving(self) -> float | None:
        return median(self.savings) if self.savings else None

    def figures(self) -> dict[str, object]:
        """One flat row. What a limit cut short is None."""
        return {
            "heuristic": self.name,
            **{key: getattr(self.audit, key) for key in _VERDICTS.split()},
            "mean_h": json_number(self.audit.mean_h),
            **self.run.figures(),
        }

    def averages(self) -> dict[str, object]:
        return {"mean_saving": self.mean_saving, "median_saving": self.median_saving}


_VERDICTS = "admissible overestimates consistent inconsistent_edges goal_aware dominates"


@dataclass(frozen=True)
class ComparedStart:
    """One puzzle of a comparison, and A* from it with each heuristic, by name."""

    name: str
    puzzle: Puzzle = field(repr=False)
    runs: Mapping[str, AStarRun] = field(repr=False)
    repeats: str | None = None
    """The name of an earlier start that is the same puzzle."""
    optimal_length: int | None = None
    """This and `audited` are found only for one of several starts."""
    audited: bool | None = None
    """Is it among the positions that were swept? None if there was no sweep."""

    @property
    def is_unsolvable(self) -> bool:
        return any(run.status == "unsolvable" for run in self.runs.values())

    @property
    def left_out(self) -> str | None:
        """Why it is in no heuristic's mean. Means over different puzzles could not be compared."""
        statuses = {run.status for run in self.runs.values()}
        reasons = {
            f"repeats {self.repeats}": self.repeats,
            "unsolvable": self.is_unsolvable,
            "already solved": any(run.length == 0 for run in self.runs.values()),
            "a heuristic does not fit": "does_not_fit" in statuses,
            "a search gave up": "gave_up" in statuses,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    def figures(self) -> dict[str, object]:
        return {
            "name": self.name,
            "start": to_text(self.puzzle),
            **{key: getattr(self, key) for key in ("optimal_length", "audited", "left_out")},
        }

    def searches(self) -> list[dict[str, object]]:
        return [
            {"heuristic": name, **run.figures(), "status": run.status, "reason": run.reason}
            for name, run in self.runs.items()
        ]


@dataclass(frozen=True)
class Comparison:
    """The verdicts cover `on`. The baseline is the first of the `entries`."""

    on: str
    starts: tuple[ComparedStart, ...] = field(repr=False)
    metric: Metric
    entries: tuple[Entry, ...]
    never_below: frozenset[tuple[str, str]] = field(repr=False)
    """Each pair of names `(a, b)` where `a` is at least `b` on every position."""
    reason: str | None = None
    """Why some of the work was given up, if it was."""

    def __getitem__(self, name: str) -> Entry:
        return {entry.name: entry for entry in self.entries}[name]

    @property
    def puzzle(self) -> Puzzle:
        """The first start."""
        return self.starts[0].puzzle

    @property
    def has_several_starts(self) -> bool:
        return len(self.starts) > 1

    @property
    def status(self) -> Literal["done", "gave_up"]:
        return "gave_up" if self.reason else "done"

    @property
    def dominance(self) -> list[tuple[str, str]]:
        """Each pair `(a, b)` where `a` is never below `b`, and above it somewhere."""
        return [(a, b) for a, b in self._pairs() if (b, a) not in self.never_below]

    @property
    def equals(self) -> list[tuple[str, str]]:
        """The pairs that agree on every position, once each."""
        return [(a, b) for a, b in self._pairs() if (b, a) in self.never_below and a < b]

    def _pairs(self) -> list[tuple[str, str]]:
        names = [entry.name for entry in self.entries]
        return [(a, b) for a in names for b in names if (a, b) in self.never_below]

    def figures(self) -> list[dict[str, object]]:
        """A flat row for each heuristic or, with several starts, for each search."""
        if not self.has_several_starts:
            return [entry.figures() for entry in self.entries]
        return [
            entry.figures() | search | start.figures() | entry.averages()
            for start in self.starts
            for entry, search in zip(self.entries, start.searches(), strict=True)
        ]

    def to_json(self) -> dict[str, object]:
        first = self.entries[0].audit
        heuristics = [entry.figures() | entry.audit.witnesses_json() for entry in self.entries]
        found: dict[str, object] = {
            "status": self.status,
            "reason": self.reason,
            "on": self.on,
            "assumed": list(first.assumed),
            "start": to_text(self.puzzle),
            "metric": self.metric,
            "baseline": self.entries[0].name,
            "coverage": first.coverage and first.coverage._asdict(),
            "states": first.states,
            "solvable": first.solvable,
            "heuristics": heuristics,
            "dominance": [list(pair) for pair in self.dominance],
            "equals": [list(pair) for pair in self.equals],
        }
        if self.has_several_starts:
            for row, entry in zip(heuristics, self.entries, strict=True):
                row |= entry.averages()
            found["starts"] = [
                {**one.figures(), "assumed": list(one.puzzle.assumed), "searches": one.searches()}
                for one in self.starts
            ]
        return found

    def _repr_html_(self) -> str:
        return display.draw(self)


# The five write-ups. Two of them come both as written and as repaired.
WRITE_UPS = (
    "gap-literal",
    "gap",
    "goal-blockers",
    "goal-occupied",
    "corridor-literal",
    "corridor",
    "adjacent",
)
FOR_ANY_PUZZLE = ("zero", "pattern")

type Heuristics = HeuristicLike | Iterable[HeuristicLike] | Mapping[str, HeuristicLike]


def compare(
    heuristics: Heuristics = (),
    on: ScopeLike = "classic",
    *,
    start: PuzzleLike | Iterable[PuzzleLike] | None = None,
    **options: Unpack[LabOptions],
) -> Comparison:
    """Audit each heuristic on `on`, and run A* with it. A mapping gives them names.

    The searches begin at `start`, or at each of a list: by default the puzzle `on`, or for a set,
    the classic layout. The default heuristics are the five write-ups and `route`. The other
    arguments are as in `audit`.
    """
    scope = scope_of(on)
    if not scope.is_set:  # Order the pieces as a search does, so that both can share tables.
        scope = scope._replace(puzzles=[scope.puzzles[0].in_reading_order()])
    if start is None:
        start = "classic" if scope.is_set else scope.puzzles[0]
    puzzles = named_starts(start)
    experiment = Experiment(scope, options)
    heuristics = heuristics if isinstance(heuristics, Mapping) else listed(heuristics)
    is_hunt = False
    with suppress(GaveUp, MemoryError):  # The same limit will stop the audit, which reports it.
        is_hunt = experiment.is_hunt(1 + len(heuristics or FOR_ANY_PUZZLE))
    defaults: Iterable[str] = ("pattern",) if is_hunt else FOR_ANY_PUZZLE
    if all(puzzle.is_traditional for puzzle in (scope.puzzles[0], *puzzles.values())):
        defaults = *WRITE_UPS, "route"
    asked = [(None, experiment.baseline(*puzzles.values())), *with_names(heuristics or defaults)]
    named = named_specs(asked, experiment.files)
    names = list(named)

    runner = AStarRunner(experiment, list(named.values()), len(puzzles), is_hunt)
    starts, first_results = _search(runner, puzzles, names)
    audits, never_below, reason = _audits(experiment, names, runner.for_audit)
    if len(starts) > 1 and not reason:
        try:
            within = are_within(scope, list(puzzles.values()), experiment.limits)
            starts = [replace(one, audited=it) for one, it in zip(starts, within, strict=True)]
        except (GaveUp, MemoryError) as limit:
            reason = f"it is not known which starts were audited, since {experiment.reason(limit)}"
    if experiment.coverage or not reason:  # A sweep that gave up is the whole reason.
        reason = "; ".join(filter(None, [reason, runner.reason])) or None
    counted = [one for one in starts if not one.left_out]
    entries = [
        Entry(name, audit, starts[0].runs[name], result, _savings(name, counted))
        for name, audit, result in zip(names, audits, first_results, strict=True)
    ]
    metric = experiment.metric
    return Comparison(scope.name, tuple(starts), metric, tuple(entries), never_below, reason)


def _search(
    runner: AStarRunner, puzzles: dict[str, Puzzle], names: list[str]
) -> tuple[list[ComparedStart], list[Result | None]]:
    """Each start's figures. Only the first start's results are kept, since they hold moves."""
    starts: list[ComparedStart] = []
    first_results: list[Result | None] = []
    repeated = repeats(puzzles)
    for name, puzzle in puzzles.items():
        runs, results = runner.search_from(puzzle)
        length = runner.optimal_length(puzzle, results) if len(puzzles) > 1 else None
        by_name = dict(zip(names, runs, strict=True))
        starts.append(ComparedStart(name, puzzle, by_name, repeated.get(name), length))
        first_results = first_results or results
    return starts, first_results


def _savings(heuristic: str, starts: list[ComparedStart]) -> tuple[float, ...]:
    return tuple(saving for one in starts if (saving := one.runs[heuristic].saving) is not None)


def _audits(
    experiment: Experiment, names: list[str], specs: list[HeuristicSpec]
) -> tuple[list[Audit], frozenset[tuple[str, str]], str | None]:
    """The audits, the comparison's `never_below`, and why they are incomplete, if they are."""
    numbers = range(len(specs))
    pairs = list(product(numbers, numbers))
    try:
        found = experiment.findings(specs, pairs, numbers)
    except (GaveUp, MemoryError) as limit:
        reason = experiment.reason(limit)
        audits = [empty_audit(experiment, name, names[0], reason) for name in names]
        return audits, frozenset(), reason
    found = [replace(one, name=name) for one, name in zip(found, names, strict=True)]
    audits = [audit_from(experiment, found, one, 0, specs[one].course) for one in numbers]
    if experiment.coverage:
        reason = f"the space was not swept, and only {found[0].states:,} positions were tried"
        return audits, frozenset(), reason
    never_below = [(names[a], names[b]) for a, b in pairs if not found[b].above[a].count]
    return audits, frozenset(never_below), None


def with_names(heuristics: Heuristics) -> list[tuple[str | None, HeuristicLike]]:
    """Each heuristic, after the name that the user gave it, if any."""
    if isinstance(heuristics, Mapping):
        return list(heuristics.items())
    return [(None, one) for one in listed(heuristics)]


def named_specs(
    pairs: Iterable[tuple[str | None, HeuristicLike]], files: FileOptions
) -> dict[str, HeuristicSpec]:
    """Drops repeats, and numbers different heuristics that have the same name."""
    named: dict[str, HeuristicSpec] = {}
    for own_name, one in pairs:
        spec = as_spec(one, files)
        name = spec.name if own_name is None else own_name
        if named.setdefault(name, spec) != spec:
            named[f"{name} #{len(named) + 1}"] = spec
    return named
