"""The worker's side of `in_order`, apart from it so that a worker has little to import."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from huarong.puzzle import InputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Row = TypeVar("Row")


def as_it_is(item: object, outcome: Outcome) -> Outcome:
    return outcome


def run_chunk(
    work: Callable[[Item], Outcome],
    failed: Callable[[Item, Exception], Outcome],
    form: Callable[[Item, Outcome], Row],
    chunk: list[Item],
    limit: float,
) -> tuple[list[Row], float]:
    """The rows of as many items as start within `limit` seconds, and the time that they took."""
    outcomes, started = [], perf_counter()
    for item in chunk:
        try:
            outcomes.append(work(item))
        except Exception as error:
            outcomes.append(failed(item, error))
        if perf_counter() - started > limit:
            break
    # Forming them all at the end takes half the time, since its code stays in the cache.
    return list(map(form, chunk, outcomes)), perf_counter() - started


def why(error: BaseException) -> str:
    """An item's failure, for its row."""
    if type(error).__name__ == "KilledWorker":  # Dask's, which names our plumbing
        return "each worker that took it died"
    if isinstance(error, OSError) and error.strerror and not error.filename:
        return error.strerror
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
