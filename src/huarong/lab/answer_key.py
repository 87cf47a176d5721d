"""The optimal answer to one puzzle, against which any number of solutions are judged."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from time import monotonic

from huarong.lab.verdict import Verdict, WastedMove
from huarong.puzzle import Board, Metric, Move, Puzzle
from huarong.puzzle.move import units
from huarong.runtime.limits import GaveUp
from huarong.search.result import Result
from huarong.space.explore import Space, explore

SMALL_SPACE = 1 << 27  # A space that fits in so many bytes is swept once for a whole class.
# With no timeout, finding a wasted move may take the longer of these, and what remains the first:
LEAST_SECONDS = 10
TIMES_THE_SOLVE = 10  # so many times as long as solving the puzzle took


class AnswerKey:
    """`search` solves a puzzle optimally, and takes a `metric` and a `timeout`.

    If the whole space fits in `sweep_within` bytes, one sweep replaces a search from each board.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        metric: Metric,
        search: Callable[..., Result],
        timeout: float | None = None,
        *,
        sweep_within: int | None = None,
    ) -> None:
        self._puzzle, self._sweep_within = puzzle, sweep_within
        self._search = partial(search, metric=metric)
        self._metric, self._timeout, self._deadline = metric, timeout, 0.0
        self._distance_and_move = lru_cache(maxsize=4096)(self._look_up)

    @cached_property
    def result(self) -> Result:
        return self._search(self._puzzle, timeout=self._timeout)

    def judge(self, verdict: Verdict, *, explain: bool = True) -> Verdict:
        """Finish a replay's verdict, and `explain` why a legal solution is not optimal."""
        if not verdict.legal:
            return self._with_distances(verdict) if verdict.end else verdict
        result, opening, verdict = self.result, verdict.opening, replace(verdict, opening=())
        if result.status == "gave_up":
            if verdict.length is None:
                return replace(verdict, legal=None, reason=result.reason)
            if verdict.length <= (result.lower_bound or 0):
                return replace(verdict, optimal=True, best=verdict.length)
            return replace(verdict, reason=result.reason)
        best = result.length
        verdict = replace(verdict, optimal=verdict.length == best, best=best)
        if verdict.optimal or best is None:
            return verdict
        if verdict.length is None:
            fault = f"the file says there is no solution, but there is one of length {best}"
            return replace(verdict, legal=False, fault=fault, way=result.moves, remaining=best)
        if not explain:
            return verdict
        with suppress(GaveUp):  # The verdict stands without its reason.
            moves = units(opening, verdict.metric)
            return replace(verdict, wasted=self._first_wasted_move(moves[: best + 1], best))
        return verdict

    def _with_distances(self, verdict: Verdict) -> Verdict:
        """How far a faulty solution has got. It is wrong whether or not that is found in time."""
        self._deadline = monotonic() + (self._timeout or LEAST_SECONDS)
        end, verdict = verdict.end, replace(verdict, end=None)
        try:
            verdict = replace(verdict, remaining=self._distance_and_move(end)[0])
            return replace(verdict, best=self._distance_and_move(self._puzzle.start)[0])
        except GaveUp as limit:
            return replace(verdict, reason=str(limit))

    def _first_wasted_move(self, moves: list[Move], best: int) -> WastedMove | None:
        seconds = self._timeout or max(LEAST_SECONDS, TIMES_THE_SOLVE * self.result.seconds)
        self._deadline = monotonic() + seconds
        boards = list(accumulate(moves, Board.after, initial=self._puzzle.start))

        def is_suboptimal(made: int) -> bool:
            return made + (self._distance_and_move(boards[made])[0] or 0) > best

        # A suboptimal beginning stays so. Double its length before bisecting, since a board that
        # is far off the optimal path may be hard to solve.
        good, ahead = 0, min(1, len(moves))
        while not is_suboptimal(ahead):
            if ahead == len(moves):
                return None  # The wasted move lies past the opening that was kept.
            good, ahead = ahead, min(2 * ahead, len(moves))
        number = bisect_left(range(ahead), True, lo=good + 1, key=is_suboptimal)
        left, better = self._distance_and_move(before := boards[number - 1])
        left_after, _ = self._distance_and_move(boards[number])
        return WastedMove(number, before, moves[number - 1], better, left or 0, left_after or 0)

    def _look_up(self, board: Board) -> tuple[int | None, Move | None]:
        """The distance to the goal, if there is a way; and a move that shortens it."""
        if self._space:
            return self._space.distance(board), next(iter(self._space.best_moves(board)), None)
        if board == self._puzzle.start and "result" in vars(self):
            result = self.result
        else:
            seconds = max(self._deadline - monotonic(), 1e-9)
            result = self._search(self._puzzle.starting_from(board), timeout=seconds)
        if result.status == "gave_up":
            raise GaveUp("the time ran out" if result.timed_out else result.reason)
        return result.length, next(iter(result.moves), None)

    @cached_property
    def _space(self) -> Space | None:
        if self._sweep_within:
            with suppress(GaveUp, MemoryError):
                seconds, memory = (self._timeout or LEAST_SECONDS) / 2, self._sweep_within
                return explore(self._puzzle, self._metric, timeout=seconds, max_memory=memory)
        return None
