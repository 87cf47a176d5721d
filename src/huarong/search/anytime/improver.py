"""Rounds of attempts, each round wider than the last, to find a solution and to shorten the best.

An attempt depends only on the seed and on earlier rounds, and the outcomes are taken in order. So
the threads change nothing but the time that it takes.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from huarong.engine.encoding.keys import Keys
from huarong.engine.moves.mover import Mover
from huarong.engine.moves.replay import replay
from huarong.limits.memory import Budget
from huarong.limits.watch import GaveUp
from huarong.search.anytime.effort import Effort
from huarong.search.anytime.finding import HASTY, Style, find, has_only_singles, random_style
from huarong.search.anytime.guides.spots import Spots
from huarong.search.anytime.shortening import follow, polish, search_nearby
from huarong.search.anytime.tiles import find_by_patterns, suits_patterns
from huarong.search.job import Job

ATTEMPTS = 8  # in a round
FIRST_WIDTH, GROWTH = 64, 1.7
# Attempts on tiles differ little but in their width, so at first they are few and widen fast.
TILE_ATTEMPTS, TILE_GROWTH, TILE_ROUNDS = 2, 3, 7
HASTY_WIDTH = 8
PATTERN_WIDTHS = 8  # for the price of one, since that beam is quicker and needs no polish
MOST_MEMORY = 1 << 30  # for one attempt
LONGEST = 1 << 20
LOOK_SECONDS = 0.01


class Outcome(NamedTuple):
    path: Keys | None
    style: Style | None = None
    """Of a fresh solution."""


class Improver:
    """Call `begin_round` and `finish_round` in turn, and `close` in the end."""

    def __init__(self, job: Job) -> None:
        self.job, self.spots = job, Spots(job.tables)
        self.random = Random(job.options.get("seed") or 0)
        self.path: Keys | None = None
        self.fresh: list[tuple[int, int, Style]] = []
        """For each solution found from nothing: its length, how recent it is, and its style."""
        self.width: float = FIRST_WIDTH / (TILE_GROWTH if has_only_singles(self.spots) else 1)
        self.has_patterns = suits_patterns(job.tables)
        self.is_cramped = False
        """Has an attempt run out of memory?"""
        self.rounds = self.work = 0
        self._pool = ThreadPoolExecutor(min(job.watch.threads, ATTEMPTS))
        self._running: deque[tuple[Future[Outcome], Effort]] = deque()
        self._is_over = False

    def begin_round(self, memory: int) -> None:
        attempts = self._plan()
        for attempt in attempts:
            effort = Effort(Budget(max(1, min(memory // len(attempts), MOST_MEMORY))), self._pulse)
            random = Random(self.random.getrandbits(64))
            self._running.append((self._pool.submit(attempt, random, effort), effort))

    def finish_round(self, look: Callable[[], object]) -> None:
        """`look` is called often, and may raise to stop."""
        has_failed = False
        while self._running:
            future, effort = self._running[0]
            while not wait([future], LOOK_SECONDS).done:
                look()
            self._running.popleft()
            self.work += 1 + effort.generated
            self.job.best.expanded += effort.expanded
            self.job.best.generated += effort.generated
            try:
                self._take(future.result())
            except MemoryError:
                has_failed = self.is_cramped = True
            look()
        growth = TILE_GROWTH if self._is_sprinting() else GROWTH
        growth = 1 / growth if has_failed else 1.1 if self.is_cramped else growth
        self.rounds += 1
        self.width = max(1, min(self.width * growth, 1 << 24))

    def close(self, salvages: bool) -> None:
        """Stop the attempts. It may take the outcomes of those that were done out of turn."""
        self._is_over = True
        self._pool.shutdown(cancel_futures=True)
        for future, _ in self._running if salvages else ():
            if not future.cancelled() and future.exception() is None:
                self._take(future.result())

    def offer(self, path: Keys) -> None:
        if self.path is None or len(path) < len(self.path):
            self.job.best.better(replay(Mover(self.job.tables), self.job.start, path))
        if self.path is None or len(path) <= len(self.path):
            self.path = path

    def _take(self, outcome: Outcome) -> None:
        if outcome.path is not None:
            self.offer(outcome.path)
            if outcome.style is not None and outcome.style.staging != HASTY:
                self.fresh.append((len(outcome.path), -len(self.fresh), outcome.style))

    def _plan(self) -> list[Callable[[Random, Effort], Outcome]]:
        width, path, is_sprinting = int(self.width), self.path, self._is_sprinting()
        if is_sprinting and not self.rounds:
            hasty = random_style(self.random)._replace(staging=HASTY)
            return [partial(self._find, hasty, HASTY_WIDTH, LONGEST)]
        if self.has_patterns:
            return [partial(self._find_by_patterns, PATTERN_WIDTHS * width, path)] * TILE_ATTEMPTS
        favourite = min(self.fresh)[2] if self.fresh else None
        longest = LONGEST if path is None else len(path) * 3 // 2 + 10
        plan: list[Callable[[Random, Effort], Outcome]] = []
        for number in range(TILE_ATTEMPTS if is_sprinting else ATTEMPTS):
            if path is not None and number % 2 == 0 and not is_sprinting:
                shorten = self._search_nearby if number % 4 == 2 else self._follow
                plan.append(partial(shorten, path, width))
            else:
                style = random_style(self.random, favourite if number % 4 == 1 else None)
                plan.append(partial(self._find, style, width, longest))
        return plan

    def _is_sprinting(self) -> bool:
        return self.has_patterns or (self.rounds < TILE_ROUNDS and has_only_singles(self.spots))

    def _find(
        self, style: Style, width: int, longest: int, random: Random, effort: Effort
    ) -> Outcome:
        seed = random.getrandbits(64)
        path = find(self.spots, self.job.start, style, width, longest, seed, effort)
        if path is not None and style.staging != HASTY:
            with suppress(GaveUp, MemoryError):  # What was found is worth keeping as it is.
                path = polish(self.spots, path, 1 + width // 8, random, effort)
        return Outcome(path, style)

    def _find_by_patterns(
        self, width: int, best: Keys | None, random: Random, effort: Effort
    ) -> Outcome:
        longest = LONGEST if best is None else len(best) - 2
        # An escort could wait for ever for a table that the search it holds up is building.
        may_store = self.job.options.get("algo") == "anytime"
        seed = random.getrandbits(64)
        return Outcome(find_by_patterns(self.job.tables, width, longest, seed, may_store, effort))

    def _follow(self, path: Keys, width: int, random: Random, effort: Effort) -> Outcome:
        return Outcome(follow(self.spots, path, width, random, effort))

    def _search_nearby(self, path: Keys, width: int, random: Random, effort: Effort) -> Outcome:
        return Outcome(
            search_nearby(self.spots, path, random.randint(width // 2, 3 * width), effort)
        )

    def _pulse(self) -> None:
        if self._is_over:
            raise GaveUp("the attempt is no longer wanted")
