"""For the Lab tab: each heuristic's value at a position, and A*'s expansions."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import count
from math import floor, inf
from threading import Lock
from time import perf_counter

from cachetools import LRUCache

from huarong.engine.encoding import Encoding
from huarong.heuristics.base import Heuristic
from huarong.heuristics.estimator import estimate
from huarong.heuristics.specification import BUILT_INS, HeuristicLike, as_spec
from huarong.heuristics.user.left_out import LeftOut, listing
from huarong.lab.report import json_number
from huarong.puzzle import InputError, Metric, Puzzle
from huarong.render.svg import board_svg
from huarong.runtime.limits import GaveUp, Limits, Progress
from huarong.search.job import Expansion
from huarong.search.result import Result
from huarong.search.solver import solve
from huarong.web.hints import game_of
from huarong.web.limits import MAX_TRACED, ServerLimits
from huarong.web.requests import EffortRequest, MetricRequest, TraceRequest, meant
from huarong.web.workers import Poll

NAMES = [name for name in BUILT_INS if name not in ("zero", "exact")]
"""`zero` tells nothing, and a hint already gives the `exact` distance."""
CACHED_GAMES = 8
"""How many games keep their heuristics, since a pattern database is slow to build."""
QUICK_SHARE = 0.25
"""A quick request gets only this share of its time: all values wait for the slowest heuristic."""
TRACE_PAGE = 100
"""How many expansions one response holds."""


class Estimates:
    def __init__(self, limits: ServerLimits) -> None:
        self._limits = limits
        self._cache: LRUCache[Hashable, _GameHeuristics] = limits.new_cache(
            CACHED_GAMES, lambda heuristics: heuristics.limits.budget.used
        )
        self._lock = Lock()

    def at(self, puzzle: Puzzle, metric: Metric, is_quick: bool, poll: Poll) -> dict[str, object]:
        game = game_of(puzzle, metric)
        # Out of the cache while in use, since a heuristic serves one thread at a time.
        with self._lock:
            heuristics = self._cache.pop(game, None)
        if heuristics is None or not heuristics.can_encode(puzzle):
            heuristics = _GameHeuristics(puzzle, metric, self._limits.memory)
        seconds = self._limits.time_for(is_quick) * (QUICK_SHARE if is_quick else 1)
        try:
            found = heuristics.values(puzzle, seconds, poll)
        finally:
            with self._lock, suppress(ValueError):  # too large for the cache
                self._cache[game] = heuristics
        status = "gave_up" if any(each["reason"] for each in found) else "done"
        return {"status": status, "metric": metric, "estimates": found}


class _Deadline:
    """The `progress` callback of cached heuristics. Each request sets its fields anew."""

    poll: Poll
    time: float

    def __call__(self, progress: Progress) -> None:
        self.poll(progress)
        if perf_counter() > self.time:
            raise GaveUp("the time limit ran out")


class _GameHeuristics:
    """The built-in heuristics for one game, each built on first use."""

    def __init__(self, puzzle: Puzzle, metric: Metric, memory: int) -> None:
        self._deadline = _Deadline()
        self.limits = Limits(None, memory, self._deadline)
        self._encoding = Encoding(puzzle, metric, self.limits.budget)
        self._built: dict[str, Heuristic] = {}

    def can_encode(self, puzzle: Puzzle) -> bool:
        try:
            self._encoding.pack(puzzle.start.pieces)
        except InputError:
            return False
        return True

    def values(self, puzzle: Puzzle, seconds: float, poll: Poll) -> list[dict[str, object]]:
        """Heuristics that do not apply to the puzzle are left out."""
        self._deadline.poll, self._deadline.time = poll, perf_counter() + seconds
        found: list[dict[str, object]] = []
        for name in NAMES:
            h, reason, is_admissible = None, None, False
            try:
                h, is_admissible = self._value(name, puzzle), self._built[name].is_admissible()
            except InputError:
                continue
            except GaveUp as limit:
                reason = str(limit)
            except MemoryError:
                reason = "its tables need more memory than they may take"
            value = {"h": json_number(h), "reason": reason, "admissible": is_admissible}
            found.append({"name": name, **value})
        return found

    def _value(self, name: str, puzzle: Puzzle) -> float:
        """A heuristic that meets a limit is not put back, so the next request builds it afresh."""
        heuristic = self._built.pop(name, None) or as_spec(name).bind(self._encoding, self.limits)
        value = heuristic.value_of(self._encoding.pack(puzzle.start.pieces))
        self._built[name] = heuristic
        return value


# Each of the following takes what `yours` stands for, since it may run in another process.


def value(body: MetricRequest, yours: HeuristicLike, poll: Poll) -> dict[str, object]:
    puzzle, left_out = body.read(), list[LeftOut]()
    with listing(left_out):
        h = json_number(estimate(yours, puzzle, body.metric))
    return {"h": h, "left_out": list(map(str, left_out)), "assumed": puzzle.assumed}


def trace(
    body: TraceRequest, limits: ServerLimits, yours: HeuristicLike, poll: Poll
) -> dict[str, object]:
    page: list[Expansion] = []

    def visit(number: int, expansion: Expansion) -> None:
        if number >= body.skip:
            page.append(expansion)

    result = _run_astar(body, body.skip + TRACE_PAGE, visit, limits, yours, poll)
    expansions = [
        {
            "svg": board_svg(board, result.puzzle, None),
            "g": g,
            "h": json_number(h),
            "f": json_number(f),
            "frontier": frontier,
        }
        for board, g, h, f, frontier in page
    ]
    reason = result.reason if result.status == "gave_up" and len(page) < TRACE_PAGE else None
    return {"expansions": expansions, "reason": reason, "assumed": result.puzzle.assumed}


def effort(
    body: EffortRequest, limits: ServerLimits, yours: HeuristicLike, poll: Poll
) -> dict[str, object]:
    by_f: Counter[float] = Counter()
    result = _run_astar(
        body, MAX_TRACED, lambda _, node: by_f.update([whole(node.f)]), limits, yours, poll
    )
    summary = result.summary()
    keys = "status", "metric", "length", "lower_bound", "reason", "reopened", "assumed"
    return {
        **{key: summary[key] for key in keys},
        "expanded": by_f.total(),
        "by_f": [{"f": json_number(f), "expanded": by_f[f]} for f in sorted(by_f)],
    }


def whole(f: float) -> float:
    """The plot has a bar for each whole number."""
    return floor(f) if f < inf else f


def _run_astar(
    body: EffortRequest,
    most: int,
    visit: Callable[[int, Expansion], None],
    limits: ServerLimits,
    yours: HeuristicLike,
    poll: Poll,
) -> Result:
    numbers = count()

    def on_expansion(expansion: Expansion) -> None:
        if (number := next(numbers)) >= most:
            raise GaveUp(f"only the first {most:,} expansions are followed")
        poll(number)
        visit(number, expansion)

    return solve(
        body.read(),
        metric=body.metric,
        algo="astar",
        heuristic=meant(body.heuristic, yours),
        timeout=limits.seconds,
        max_memory=limits.memory,
        progress=poll,
        trace=on_expansion,
    )
