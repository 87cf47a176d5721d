"""Rounds of attempts, each round wider than the last, to find a solution and to shorten the best.

An attempt depends only on the seed and on earlier rounds, and the outcomes are taken in order. So
the threads change nothing but the time that it takes.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from random import Random

from huarong.engine.keys import Keys
from huarong.engine.replay import replay
from huarong.engine.successors import SuccessorGenerator
from huarong.heuristics.specification import as_spec
from huarong.runtime.limits import GaveUp
from huarong.runtime.memory import Budget
from huarong.runtime.threads import Threads, start_threads
from huarong.search.beams.attempts import Attempts, AttemptsOnSingles, GuidedAttempts
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.search.beams.finding import has_only_singles
from huarong.search.job import Job
from huarong.tiles.attempts import TileAttempts, suits_a_network

MOST_THREADS = 4  # since no round has more attempts
FIRST_WIDTH, GROWTH = 64, 1.5  # of the beams, in the first round and from each to the next
CAREFUL_GROWTH = 1.1  # once an attempt has run out of memory
MOST_WIDTH = 1 << 24
MOST_MEMORY = 1 << 30  # for one attempt
POLL_SECONDS = 0.01


def _attempts_for(job: Job) -> Attempts | GuidedAttempts:
    if heuristic := job.options.get("heuristic"):
        return GuidedAttempts(job, as_spec(heuristic))
    spots = Spots(job.encoding)
    if suits_a_network(job.encoding.puzzle):
        return TileAttempts(spots, job.start)
    return (AttemptsOnSingles if has_only_singles(spots) else Attempts)(spots, job.start)


class Improver:
    """Call `begin_round` and `finish_round` in turn, and `close` in the end."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.attempts = _attempts_for(job)
        self.random = Random(job.options.get("seed") or 0)
        self.path: Keys | None = None
        self.width: float = FIRST_WIDTH
        self.has_run_out_of_memory = False
        self.work = self.expanded = self.generated = 0
        self._pool: Threads | None = None
        self._running: deque[tuple[Future[Keys | None], WorkMeter]] = deque()
        self._is_over = False

    @property
    def is_in_round(self) -> bool:
        return bool(self._running)

    def begin_round(self, memory: int) -> None:
        self._pool = self._pool or start_threads(min(self.job.limits.threads, MOST_THREADS))
        if self._pool is None:
            raise MemoryError("the system has no room for another thread")
        attempts = self.attempts.plan(self.path, int(self.width))
        for attempt in attempts:
            meter = WorkMeter(Budget(max(1, min(memory // len(attempts), MOST_MEMORY))), self._poll)
            random = Random(self.random.getrandbits(64))
            self._running.append((self._pool.submit(attempt, random, meter), meter))

    def finish_round(self, poll: Callable[[], object]) -> None:
        """`poll` is called often, and may raise to stop."""
        has_failed = False
        while self._running:
            future, meter = self._running[0]
            while not wait([future], POLL_SECONDS).done:
                poll()
            self._running.popleft()
            self._count(meter)
            try:
                self._take(future.result())
            except MemoryError:
                has_failed = self.has_run_out_of_memory = True
            poll()
        growth = CAREFUL_GROWTH if self.has_run_out_of_memory else GROWTH
        growth = 1 / GROWTH if has_failed else growth
        self.width = max(1, min(self.width * growth, MOST_WIDTH))

    def close(self) -> None:
        """Stop the attempts, and keep what any found out of turn. But under a budget of work the
        result must not depend on which were quick."""
        self._is_over = True
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        for future, meter in () if self.job.options.get("work") else self._running:
            self._count(meter)
            if not future.cancelled() and future.exception() is None:
                self._take(future.result())

    def _count(self, meter: WorkMeter) -> None:
        self.work += 1 + meter.generated
        self.expanded += meter.expanded
        self.generated += meter.generated

    def _take(self, path: Keys | None) -> None:
        if path is None:
            return
        if self.path is None or len(path) < len(self.path):
            self.job.best.offer(replay(SuccessorGenerator(self.job.encoding), self.job.start, path))
        if self.path is None or len(path) <= len(self.path):
            self.path = path

    def _poll(self) -> None:
        if self._is_over:
            raise GaveUp("the attempt is no longer wanted")
