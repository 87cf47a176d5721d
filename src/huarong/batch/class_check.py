"""`check_class`: a verdict for each solution in a folder."""

from collections.abc import Generator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from huarong.batch.chunks import why
from huarong.batch.ordered import in_order
from huarong.batch.pool import open_pool
from huarong.batch.sources import files_in
from huarong.engine.watch import Watch
from huarong.formats import files
from huarong.lab.check import Verdict, check
from huarong.puzzle import InputError, Puzzle
from huarong.space.executors import Cluster


class Checked(NamedTuple):
    """A file's `verdict`, or the `error` that kept it from one."""

    file: str
    verdict: Verdict | None
    error: str | None = None

    def to_json(self) -> dict[str, object]:
        figures = self.verdict.to_json() if self.verdict else {}
        return {"file": self.file, **figures, "error": self.error}


class Solution(NamedTuple):
    file: str
    text: str | InputError


def check_class(
    puzzle: Puzzle,
    folder: files.Path,
    metric: str | None = None,
    *,
    timeout: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    executor: Cluster | None = None,
) -> Generator[Checked, None, None]:
    """`check` every file at any depth, in the order of their names. See `solve_all`."""
    puzzle.metric(metric), Watch(timeout, max_memory)  # Refuse these once, not for each file.
    solutions = (_read(found, Path(folder)) for found in files_in(folder))
    with open_pool(executor, jobs) as pool:
        work = partial(_check, puzzle, metric, timeout, max_memory or pool.memory)
        for run in in_order(pool, work, _failed, solutions):
            yield from run


def _read(found: Path | InputError, folder: Path) -> Solution:
    path = found if isinstance(found, Path) else Path(found.source or "")
    try:
        text = files.read_text(found) if isinstance(found, Path) else found
    except InputError as error:
        text = error
    return Solution(path.relative_to(folder).as_posix(), text)


def _check(
    puzzle: Puzzle, metric: str | None, timeout: float | None, memory: int | None, item: Solution
) -> Checked:
    if isinstance(item.text, InputError):
        raise InputError(item.text.cause, item.text.line)
    verdict = check(puzzle, item.text, metric, threads=1, timeout=timeout, max_memory=memory)
    return Checked(item.file, verdict)


def _failed(item: Solution, error: BaseException) -> Checked:
    return Checked(item.file, None, why(error))
