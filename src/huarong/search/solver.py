"""`solve`: plan a search, run it, and report what was proven."""

import os
from collections.abc import Callable
from functools import partial
from typing import Unpack

from huarong.engine.encoding import Encoding
from huarong.engine.replay import first_moves
from huarong.engine.successors import SuccessorGenerator
from huarong.formats.reading import PuzzleLike, as_puzzle
from huarong.heuristics.base import Heuristic
from huarong.heuristics.specification import as_spec, usual_choice
from huarong.puzzle import InputError, Move, Puzzle
from huarong.runtime.limits import GaveUp, Limits, OutOfTime, Progress
from huarong.search.conclusion import (
    Conclusion,
    conclude,
    conclude_early,
    why_hopeless,
    why_impossible,
)
from huarong.search.job import Best, Expansion, Job
from huarong.search.options import ALGORITHMS, SearchOptions, checked
from huarong.search.plan import Plan, make_plan, with_attempts
from huarong.search.result import Result
from huarong.search.statistics import Statistics
lazy from huarong.runtime.executors import Cluster


def solve(
    puzzle: PuzzleLike,
    *,
    progress: Callable[[Progress], object] | None = None,
    trace: Callable[[Expansion], object] | None = None,
    on_solution: Callable[[tuple[Move, ...]], object] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Cluster | None = None,
    max_disk: int | None = None,
    **options: Unpack[SearchOptions],
) -> Result:
    """Solve a puzzle, prove it unsolvable, or give up at a limit.

    The options are `metric`, `algo`, `heuristic`, `threads`, `timeout` in seconds and `max_memory`
    in bytes. `progress` is called ten times a second, and `trace` for each expansion until it
    returns False; either can stop the search by raising an exception.

    A search can continue from a `checkpoint`, and share its work over an `executor`. For IDA* on
    tiles, the checkpoint is a file. For breadth-first search, it is a folder of up to `max_disk`
    bytes.

    A* and IDA* take a `weight`, and A* a `batch` of nodes to expand at a time. `anytime` takes a
    `seed` and a budget of `work`. It and the default search give each better solution to
    `on_solution`. If they have one when Ctrl-C comes, the KeyboardInterrupt has a `result`.
    """
    puzzle, options = as_puzzle(puzzle), checked(options)
    is_long = checkpoint is not None or executor is not None
    plan = make_plan(puzzle, options, is_long)
    if trace and ALGORITHMS[plan.algo].is_anytime:
        raise InputError("anytime runs many searches at once, so it has no trace")
    has_folder = checkpoint is not None and plan.algo == "bfs"
    if has_folder and trace:
        raise InputError("a search on disk has no trace")
    if plan.algo == "bfs" and executor is not None and not has_folder:
        cause = "on a cluster, this search needs a checkpoint: a folder that the workers share"
        raise InputError(cause)
    if max_disk is not None and not (has_folder and max_disk > 0):
        raise InputError("a limit on disk must be above 0, and is for a checkpoint's folder")
    if not (
        options.get("algo") or options.get("heuristic") or plan.weight > 1 or trace or has_folder
    ):
        plan = with_attempts(plan)

    run = SearchRun(puzzle, plan, options, progress, on_solution)
    try:
        return run.to_its_end(trace, checkpoint, executor, max_disk)
    except GaveUp as limit:
        return run.cut_short(str(limit), timed_out=isinstance(limit, OutOfTime))
    except MemoryError:
        pass  # The report waits until the search's memory is free.
    except KeyboardInterrupt as interrupt:
        if run.best.moves is not None:
            vars(interrupt)["result"] = run.cut_short("it was interrupted")
        raise
    way_on = "; with --checkpoint FOLDER it can go on, on disk"
    suggests_disk = plan.algo == "bfs" and not has_folder
    return run.cut_short("the search needs more memory than it may take" + way_on * suggests_disk)


class SearchRun:
    """One search, and all that can be reported of it at any moment."""

    def __init__(
        self,
        puzzle: Puzzle,
        plan: Plan,
        options: SearchOptions,
        progress: Callable[[Progress], object] | None,
        on_solution: Callable[[tuple[Move, ...]], object] | None,
    ) -> None:
        self.puzzle, self.plan, self.options = puzzle, plan, options
        self.algorithm, self.spec = ALGORITHMS[plan.algo], plan.heuristic
        self.is_optimal = self.algorithm.is_optimal
        """Until its heuristic turns out not to be known as admissible."""
        self.statistics, self.best = Statistics(plan.weight), Best(on_solution)
        progress = progress and partial(_add_bounds, progress, self.best, self.statistics)
        self.limits = Limits(
            options.get("timeout"), options.get("max_memory"), progress, options.get("threads")
        )

    def to_its_end(
        self,
        trace: Callable[[Expansion], object] | None,
        checkpoint: str | os.PathLike[str] | None,
        executor: Cluster | None,
        max_disk: int | None,
    ) -> Result:
        # The order of the pieces breaks ties, so it must not depend on labels or formats.
        encoding = Encoding(self.puzzle.in_reading_order(), self.plan.metric, self.limits.budget)
        heuristics = [self._bind_heuristic(encoding)] if self.algorithm.is_informed else []
        if reason := why_impossible(encoding) or self._prepare(*heuristics):
            return self._result(Conclusion("unsolvable"), reason)

        start = encoding.pack(self.puzzle.start.pieces)
        options: SearchOptions = {**self.options, "heuristic": self.spec}
        given = self.limits, trace, self.statistics, self.best, checkpoint, executor, max_disk
        moves = self.plan.search(Job(encoding, start, options, *given), *heuristics)
        return self._result(conclude(moves, self.statistics, self.is_optimal), None)

    def cut_short(self, reason: str, timed_out: bool = False) -> Result:
        bound = self.statistics.lower_bound if self.is_optimal else 0
        said = conclude_early(self.best.moves, bound, self.algorithm.is_anytime)
        return self._result(said, None if said.is_proven else reason, timed_out)

    def _bind_heuristic(self, encoding: Encoding) -> Heuristic:
        self.spec = self.spec or as_spec(usual_choice(encoding, self.is_optimal))
        before = self.limits.seconds
        heuristic = self.spec.bind(encoding, self.limits)
        self.statistics.build_seconds += self.limits.seconds - before
        self.is_optimal &= heuristic.is_admissible()
        return heuristic

    def _prepare(self, heuristic: Heuristic | None = None) -> str | None:
        """Build its tables, and say so if they show that there is no solution."""
        if heuristic is None:
            return None
        before = self.limits.seconds
        heuristic.prepare()
        self.statistics.build_seconds += self.limits.seconds - before
        reason = why_hopeless(heuristic)
        if self.plan.weight > 1 and self.is_optimal:  # Rounding may keep f itself below this.
            self.statistics.raise_bound(self.plan.weight * heuristic.value_at_start())
        return reason

    def _result(self, said: Conclusion, reason: str | None, timed_out: bool = False) -> Result:
        statistics, gave_up = self.statistics, said.status == "gave_up"
        is_weighted = self.plan.weight > 1
        return Result(
            puzzle=self.puzzle,
            status=said.status,
            metric=self.plan.metric,
            algo=self.plan.algo,
            heuristic=self.spec.name if self.spec else None,
            moves=said.moves,
            optimal=said.is_proven,
            expanded=statistics.expanded,
            generated=statistics.generated,
            positions=statistics.positions,
            seconds=self.limits.seconds - statistics.build_seconds,
            build_seconds=statistics.build_seconds,
            below_last_layer=None if is_weighted else statistics.below_last_layer,
            reopened=statistics.reopened if self.plan.algo == "astar" else None,
            lower_bound=said.bound if gave_up or is_weighted or self.algorithm.is_anytime else None,
            reason=reason,
            iterations=tuple(statistics.iterations),
            best=self.best.moves if gave_up else None,
            timed_out=timed_out,
        )


def _add_bounds(
    report: Callable[[Progress], object], best: Best, statistics: Statistics, progress: Progress
) -> None:
    if best.moves is not None:
        progress = progress._replace(best=len(best.moves), lower_bound=statistics.lower_bound)
    report(progress._replace(last_layer=statistics.last_layer))


def legal_moves(puzzle: PuzzleLike, metric: str | None = None) -> list[Move]:
    """Every move from the puzzle's start."""
    puzzle = as_puzzle(puzzle)
    encoding = Encoding(puzzle, puzzle.metric(metric))
    return first_moves(SuccessorGenerator(encoding), encoding.pack(puzzle.start.pieces))
