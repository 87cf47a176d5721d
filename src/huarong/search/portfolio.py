"""A portfolio: one search looks for a proof, while attempts with beams look for any solution.

The proof is in charge. Each time that it checks its limits, the portfolio runs whatever rounds of
attempts are due. The search ends early if the proof's lower bound reaches the best solution.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from math import inf, sqrt
from time import perf_counter

from huarong.puzzle import Move
from huarong.puzzle.tiles import is_tile_rectangle
from huarong.runtime.limits import DelegatedLimits, GaveUp, Limits
from huarong.search.job import Job
lazy from huarong.search.beams.improver import Improver

type Proof = Callable[[Job], list[Move] | None]


class BoundsMet(Exception):
    """The lower bound has reached the best solution, which is therefore optimal."""


class Portfolio:
    """A subclass says how much the attempts get: see `TimeShare` below, and `anytime`."""

    def __init__(self, job: Job) -> None:
        self.job = job

    @cached_property
    def improver(self) -> Improver:
        return Improver(self.job)

    @cached_property
    def is_tiles(self) -> bool:
        return is_tile_rectangle(self.job.encoding.puzzle)

    def run(self, proof: Proof, limits: Limits) -> list[Move] | None:
        """An optimal solution, or None if there is none. The proof keeps to these `limits`."""
        try:
            moves = self._prove(
                proof, self.job._replace(limits=DelegatedLimits(limits, self.take_turn))
            )
        except BoundsMet:
            return list(self.job.best.moves or ())
        finally:
            if "improver" in vars(self):
                self.improver.close()
        if moves is not None:
            self.job.best.offer(moves)
        return moves

    def _prove(self, proof: Proof, job: Job) -> list[Move] | None:
        try:
            return proof(job)
        except MemoryError as error:
            # A copy has no traceback, which would keep the proof's memory from the attempts.
            failure = MemoryError(*error.args)
        self.go_on_alone()
        raise failure

    def stop_if_proven(self) -> None:
        best = self.job.best.moves
        if best is not None and len(best) <= self.job.statistics.lower_bound:
            raise BoundsMet

    def take_turn(self, depth: int, positions: int, share: float | None) -> None:
        """The proof has got so far. Run the rounds that are due."""
        raise NotImplementedError

    def go_on_alone(self) -> None:
        """The proof has run out of room. Run as many more rounds as are wanted."""
        raise NotImplementedError


HEAD_START_SECONDS = 1  # for which the proof runs alone
HEAD_START_SHARE = 0.25  # of a time limit that is too short for that
FIRST_CHECK_SECONDS = 0.01  # A shorter search would spend a twentieth of its time on checks.
SHARE_TO_FIND = 0.2  # of the time so far, that the attempts get until one succeeds
SHARE_TO_SHORTEN = 0.04  # and from then on
NEAR_STEPS = 6  # between the bounds on a board of tiles, within which they get more,
NEAR_AFTER = 3  # from so many seconds on:
NEAR_SECONDS = 0.6  # the geometric mean of this and the time since
LAST_SECONDS = 1  # to find a first solution, once the proof has run out of room


class TimeShare(Portfolio):
    """The default search. Attempts get a little of its time, so that it ends with some solution."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.head_start = min(HEAD_START_SECONDS, HEAD_START_SHARE * job.limits.time_left)
        self.seconds_in_attempts = 0.0
        self.first_check = perf_counter() + min(self.head_start, FIRST_CHECK_SECONDS)

    def take_turn(self, depth: int, positions: int, share: float | None) -> None:
        if perf_counter() < self.first_check:
            return
        limits = self.job.limits
        limits.check(depth, positions, share)
        if limits.seconds < self.head_start:
            return
        self.stop_if_proven()
        while self.seconds_in_attempts < limits.seconds * self._share():
            before = limits.seconds
            try:
                self._round(lambda: limits.check(depth, positions, share))
            except MemoryError:  # The proof may still have room enough by itself.
                self.seconds_in_attempts = inf
            self.seconds_in_attempts += limits.seconds - before

    def go_on_alone(self) -> None:
        limits, statistics = self.job.limits, self.job.statistics
        end = limits.seconds + LAST_SECONDS

        def poll() -> None:
            limits.check(statistics.lower_bound, statistics.positions)
            if limits.seconds > end:
                raise GaveUp("no solution was easy to find")

        with suppress(GaveUp):
            while self.job.best.moves is None and self.improver.width > 1:
                self._round(poll)

    def _share(self) -> float:
        best, bound = self.job.best.moves, self.job.statistics.lower_bound
        if best is None:
            return SHARE_TO_FIND
        seconds = self.job.limits.seconds
        if self.is_tiles and len(best) - bound <= NEAR_STEPS and seconds > NEAR_AFTER:
            # Beams mostly find the optimum in a few seconds, and that spares IDA* its last bound.
            return max(SHARE_TO_SHORTEN, sqrt(NEAR_SECONDS * (seconds - NEAR_AFTER)) / seconds)
        return SHARE_TO_SHORTEN

    def _round(self, poll: Callable[[], object]) -> None:
        self.improver.begin_round(self.job.limits.budget.free())
        self.improver.finish_round(poll)
