"""The worker's side of `in_order`, apart from it so that a worker has little to import."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from huarong.puzzle import InputError

Item = TypeVar("Item")
Row = TypeVar("Row")


def run_chunk(
    work: Callable[[Item], Row],
    failed: Callable[[Item, Exception], Row],
    chunk: list[Item],
    limit: float,
) -> tuple[list[Row], float]:
    """The rows of as many items as start within `limit` seconds, and the time that they took."""
    rows, started = [], perf_counter()
    for item in chunk:
        try:
            rows.append(work(item))
        except Exception as error:
            rows.append(failed(item, error))
        if perf_counter() - started > limit:
            break
    return rows, perf_counter() - started


def why(error: BaseException) -> str:
    """An item's failure, for its row."""
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
