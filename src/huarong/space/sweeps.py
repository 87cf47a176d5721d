"""One sweep for each inventory of pieces, on this machine's cores or on any Executor."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from typing import TypeVar

from huarong.engine.sweep import Sweep
from huarong.engine.tables import Tables
from huarong.engine.threads import thread_count
from huarong.engine.watch import Progress, Watch
from huarong.puzzle import Metric, Puzzle
from huarong.space.executors import Cluster, are_done, as_executor
from huarong.space.scope import ScopeLike, scope_of

Summary = TypeVar("Summary")


def layer_sizes(sweep: Sweep) -> tuple[int, ...]:
    return tuple([end - start for start, end in pairwise([0, *sweep.layer_ends])])


class Survey:
    """Every arrangement of a puzzle's pieces, or every layout of the set with this name."""

    def __init__(
        self,
        pieces: ScopeLike,
        metric: str | None,
        executor: Cluster | None,
        timeout: float | None,
        max_memory: int | None,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self.puzzles = scope_of(pieces).puzzles
        self.metric = self.puzzles[0].metric(metric)
        self._cluster = executor
        self._limits = timeout, max_memory
        self._watch = Watch(timeout, max_memory, progress)

    def summaries(
        self, summarise: Callable[[Sweep], Summary], components: bool = False
    ) -> Iterator[Summary]:
        """What `summarise` makes of each sweep, in the order of `puzzles`. It runs beside it."""
        if self._cluster is None and len(self.puzzles) == 1:
            # This one may be long. On our own thread it shows its progress, and Ctrl-C stops it.
            yield summarise(
                Sweep(Tables(self.puzzles[0], self.metric), self._watch, True, components)
            )
            return
        with ExitStack() as cleanup:
            # Threads would each take the whole of a memory limit.
            threads = 1 if self._watch.budget.limit else thread_count()
            executor = as_executor(
                self._cluster or cleanup.enter_context(ThreadPoolExecutor(threads))
            )
            futures: list[Future[tuple[int, int, Summary]]] = []
            for puzzle in self.puzzles:
                job = partial(_sweep, puzzle, self.metric, self._limits, components, summarise)
                futures.append(executor.submit(job))
                cleanup.callback(futures[-1].cancel)
            depth = positions = 0
            while futures:
                if are_done(futures[:1], self._cluster):
                    layers, size, summary = futures.pop(0).result()
                    depth, positions = max(depth, layers - 1), positions + size
                    yield summary
                self._watch.check(depth, positions)


def _sweep(
    puzzle: Puzzle,
    metric: Metric,
    limits: tuple[float | None, int | None],
    components: bool,
    summarise: Callable[[Sweep], Summary],
) -> tuple[int, int, Summary]:
    sweep = Sweep(Tables(puzzle, metric), Watch(*limits), True, components)
    return len(sweep.layer_ends), len(sweep), summarise(sweep)
