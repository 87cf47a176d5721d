"""`solve_all`: many puzzles, each solved on one thread of some worker."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from huarong.batch.ordered import in_order, why
from huarong.batch.pool import open_pool
from huarong.batch.sources import Item, Source, items_of
from huarong.formats import FORMATS, parse
from huarong.puzzle import Board, InputError, Puzzle, choose
from huarong.search.result import Result
from huarong.search.solver import solve
from huarong.space.sets import GOAL

if TYPE_CHECKING:
    from huarong.space.sweeps import Cluster

Row = TypeVar("Row")

# Every search and built-in heuristic takes this one, and it is solved as it stands.
TRIAL = Puzzle(Board(5, 4, GOAL), GOAL)


def for_trial(heuristic: str) -> str:
    """A pattern names pieces, which only the real puzzle can tell right from wrong."""
    return "zero" if "pattern:" in heuristic.lower().replace(" ", "") else heuristic


class Answer(NamedTuple):
    """The `result` of solving the puzzle that starts on this line, or else an `error`."""

    source: str
    line: int | None
    result: Result | None
    error: str | None = None

    @property
    def status(self) -> str:
        return self.result.status if self.result else "error"


class Settings(NamedTuple):
    format: str | None
    metric: str | None
    algo: str | None
    heuristic: str | None
    timeout: float | None
    max_memory: int | None

    def check(self) -> None:
        """Refuse now, once, what would fail for every item."""
        if self.format:
            choose("format", self.format, FORMATS)
        if not isinstance(self.heuristic, str | None) or ".py" in str(self.heuristic).lower():
            raise InputError("a batch takes only built-in heuristics; `solve` takes your own")
        self._replace(heuristic=self.heuristic and for_trial(self.heuristic)).solve(TRIAL)

    def solve(self, puzzle: Puzzle) -> Result:
        return solve(
            puzzle,
            metric=self.metric,
            algo=self.algo,
            heuristic=self.heuristic,
            threads=1,
            timeout=self.timeout,
            max_memory=self.max_memory,
        )


def solve_all(
    sources: Source | Iterable[Source],
    *,
    format: str | None = None,
    metric: str | None = None,
    algo: str | None = None,
    heuristic: str | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    executor: "Cluster | None" = None,
) -> Iterator[Answer]:
    """An answer for each puzzle of these files, folders, names or puzzles, in their order.

    The work runs in `jobs` processes, or on `executor`, which may be a Dask client. The limits
    hold for each solve. A bad item gets an answer with an `error`, and the rest go on.
    """
    settings = Settings(format, metric, algo, heuristic, timeout, max_memory)
    settings.check()
    listed = [sources] if isinstance(sources, str | os.PathLike | Puzzle) else sources
    runs = solved(items_of(listed, format), settings, _as_it_is, jobs, executor)
    return (row for run in runs for row in run)


def solved(
    items: Iterable[Item],
    settings: Settings,
    form: Callable[[Item, Answer], Row],
    jobs: int | None,
    executor: "Cluster | None",
) -> Generator[list[Row], None, None]:
    """Runs of rows. `form` makes each in the worker, so that this process only passes them on."""
    with open_pool(executor, jobs) as pool:
        shared = settings._replace(max_memory=settings.max_memory or pool.memory)
        yield from in_order(pool, partial(_answer, shared, form), partial(_refusal, form), items)


def _answer(settings: Settings, form: Callable[[Item, Answer], Row], item: Item) -> Row:
    source, line, content = item
    if isinstance(content, InputError):
        raise content
    if isinstance(content, str):
        content = parse(content, settings.format, first_line=line or 1)
    return form(item, Answer(source, line, settings.solve(content)))


def _refusal(form: Callable[[Item, Answer], Row], item: Item, error: Exception) -> Row:
    if isinstance(error, InputError):
        error = InputError(error.cause, error.line or item.line, item.source)
    return form(item, Answer(item.source, item.line, None, why(error)))


def _as_it_is(item: Item, answer: Answer) -> Answer:
    return answer
