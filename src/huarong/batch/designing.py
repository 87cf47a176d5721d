"""`design`: climbs toward hard puzzles, one on each core or on a cluster."""

import os
import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from math import inf
from random import randrange

from huarong.batch.workers.pool import Pool, open_pool
from huarong.limits.executors import Cluster, are_done, has_died, result_of
from huarong.limits.watch import REPORT_SECONDS, Watch
from huarong.puzzle import InputError, Puzzle
from huarong.space.design.brief import brief_for
from huarong.space.design.climb import Climb
from huarong.space.design.pack import Designed, Pack
from huarong.space.lengths import Lengths

MOST_LEVELS = 1000
SECONDS_FOR_THE_HARDEST, SECONDS_FOR_A_PACK = 10, 60


def design(
    frame: Puzzle | str | os.PathLike[str],
    *,
    length: Lengths | None = None,
    count: int = 1,
    walls: int = 0,
    shapes: str | Iterable[str] | None = None,
    metric: str | None = None,
    seed: int | None = None,
    trials: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Cluster | None = None,
    progress: Callable[[Designed], object] | None = None,
) -> Designed:
    """Invent the other pieces of `frame`, and at most so many `walls`, for `count` levels.

    They are the hardest that are found, or have an optimal `length` as `generate` takes it. No
    piece of theirs is idle, and no two can reach each other or are mirror images. The work ends
    after `timeout` seconds or so many `trials`. `progress` is given the best so far.
    """
    if not 1 <= count <= MOST_LEVELS:
        raise InputError(f"the count must be from 1 to {MOST_LEVELS:,}, not {count:,}")
    if trials is not None and trials < 1:
        raise InputError(f"trials must be 1 or more, not {trials}")
    if timeout is None and trials is None:
        timeout = SECONDS_FOR_THE_HARDEST if length is None else SECONDS_FOR_A_PACK
    watch = Watch(timeout)
    brief = brief_for(frame, metric, shapes, walls, length, timeout)
    pack = Pack(brief, randrange(10**9) if seed is None else seed, count, trials or inf)
    running: dict[Future[Climb], int] = {}
    retried: set[int] = set()
    reported = -inf
    with open_pool(executor, jobs) as pool:
        try:
            while watch.time_left > 0 and not pack.is_finished():
                _keep_busy(pool, pack, running)
                pause = max(0, min(REPORT_SECONDS, watch.time_left))
                done = list(wait(running, pause, FIRST_COMPLETED).done)
                are_done(done, pool.client)
                for future in done:
                    number = running.pop(future)
                    if has_died(future) and number not in retried:
                        retried.add(number)  # Its stage will be sent again.
                    else:
                        pack.climbs[number] = result_of(future)
                        retried.discard(number)
                if progress and watch.seconds > reported + REPORT_SECONDS:
                    progress(pack.so_far())
                    reported = watch.seconds
        finally:
            for future in running:
                future.cancel()
    return pack.so_far()


def _keep_busy(pool: Pool, pack: Pack, running: dict[Future[Climb], int]) -> None:
    """Send the unfinished climbs on their next stage, and start new ones on the spare cores."""
    waiting = pack.unfinished(set(running.values()))
    while len(running) < pool.width and (job := next(waiting, None)):
        number, trials_left = job
        # A copy, since a thread would change the one that is being read here.
        running[pool.submit(_advance, pickle.dumps(pack.climbs[number]), trials_left)] = number


def _advance(stored: bytes, most_trials: float) -> Climb:
    climb: Climb = pickle.loads(stored)
    return climb.advance(most_trials)
