"""Where a batch runs, and how much each job may take there."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from huarong.batch.workers.processes import Processes
from huarong.limits.available import available_memory
from huarong.limits.cores import thread_count
from huarong.limits.executors import Cluster, are_done, as_executor, worker_memory
from huarong.limits.memory import SHARE_OF_AVAILABLE
from huarong.puzzle import InputError

# A chunk should take much longer than its journey.
LOCAL_SECONDS = 0.15
CLUSTER_SECONDS = 0.25


@dataclass
class Pool:
    executor: Executor
    width: int
    """How many jobs run at once."""
    chunk_seconds: float
    memory: int | None
    """Each job's share in bytes; None where it may size its own."""
    client: Cluster | None = None
    cleanup: ExitStack = field(default_factory=ExitStack)

    def submit(self, job: Callable[..., Any], *args: object) -> Future[Any]:
        try:
            return self.executor.submit(job, *args)
        except BrokenExecutor:  # One death ends a ProcessPoolExecutor for good, so ours take over.
            self.executor = self.cleanup.enter_context(Processes(self.width))
            return self.executor.submit(job, *args)

    def call(self, job: Callable[[], object]) -> None:
        """Raise what `job` raises where the work will run."""
        if self.client is None:
            job()
        else:
            self.wait([future := self.submit(job)])
            future.result()

    def wait(self, futures: Sequence[Future[Any]]) -> None:
        while not are_done(futures, self.client):
            pass


@contextmanager
def open_pool(cluster: Cluster | None, jobs: int | None, forked: int = 0) -> Iterator[Pool]:
    """Processes of our own, unless there is an Executor or a Dask client.

    So many of them may be `forked`. That is for a command: a user's program may be vast, or may
    have changed what a worker would inherit.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}")
    if cluster is None or isinstance(cluster, Executor):
        width = thread_count(jobs)
        with ExitStack() as cleanup:
            executor = cluster or cleanup.enter_context(Processes(width, forked))
            memory = share_of_memory(width) if width > 1 else None
            yield Pool(executor, width, LOCAL_SECONDS, memory, None, cleanup)
        return
    workers = cluster.scheduler_info(n_workers=-1)["workers"].values()
    threads = sum(worker["nthreads"] for worker in workers)
    memory = worker_memory(cluster)
    yield Pool(as_executor(cluster), jobs or threads or 1, CLUSTER_SECONDS, memory, cluster)


def share_of_memory(width: int = 1) -> int:
    return max(1, int(SHARE_OF_AVAILABLE * available_memory() / width))
