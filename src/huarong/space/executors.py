"""Work goes to an Executor, for which a Dask client may stand."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future, wait
from typing import Any, Protocol, TypeAlias

from huarong.engine.watch import REPORT_SECONDS
from huarong.puzzle import InputError


class Client(Protocol):
    """A `distributed.Client`."""

    status: str

    def get_executor(self, *, pure: bool) -> Executor: ...


Cluster: TypeAlias = Executor | Client


def as_executor(cluster: Cluster) -> Executor:
    # Dask would take two equal calls for one, and answer the second from its cache.
    return cluster if isinstance(cluster, Executor) else cluster.get_executor(pure=False)


def are_done(futures: Sequence[Future[Any]], cluster: Cluster | None) -> bool:
    """Wait a moment for them. What Dask was given as it lost its scheduler would never end."""
    pending = wait(futures, REPORT_SECONDS).not_done
    is_lost = not isinstance(cluster, Executor | None) and cluster.status != "running"
    if is_lost or any(future.cancelled() for future in futures):
        raise InputError("the cluster has gone, or has cancelled the work")
    return not pending
