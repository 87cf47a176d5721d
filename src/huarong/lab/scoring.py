"""`score`: a verdict for each of many pairs of puzzle and answer."""

import os
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import Any, NamedTuple

from huarong.formats import catalogue, files
from huarong.formats.lines import Size
from huarong.formats.pairs import PuzzleAndAnswer, pair_of, pairs_in
from huarong.formats.reading import goal_text, load, parse
from huarong.formats.solutions.claim import NOTATIONS
from huarong.formats.solutions.reading import notation_for
from huarong.lab.check import check
from huarong.lab.verdict import Verdict
from huarong.puzzle import METRICS, InputError, Puzzle, choose
from huarong.runtime.executors import Cluster
from huarong.runtime.limits import check_limits
from huarong.runtime.pool import in_order, open_pool
from huarong.runtime.worker import error_message

VERSION = 1  # of the rows


class ScoredAnswer(NamedTuple):
    """One pair's `verdict`, or the `error` that prevented one."""

    number: int
    """Its line in a file, or its place in a list."""
    id: object
    verdict: Verdict | None
    error: str | None = None
    unreadable: bool = False
    """Is the error in the answer's own text?"""

    @property
    def progress(self) -> float | None:
        """The share of the start's distance that the answer has removed, from 0 to 1."""
        verdict = self.verdict
        if verdict is None:
            return 0.0 if self.unreadable else None
        if verdict.legal or verdict.remaining == 0:
            return 1.0
        if verdict.remaining is None or verdict.best is None:
            return None if verdict.reason else 0.0
        return 1 - verdict.remaining / max(verdict.best, verdict.remaining)

    def to_json(self) -> dict[str, object]:
        figures = self.verdict.to_json() if self.verdict else {}
        head = {"version": VERSION, "number": self.number, "id": self.id, "progress": self.progress}
        return head | figures | {"error": self.error, "unreadable": self.unreadable}


def score(
    pairs: files.Path | Iterable[Any],
    metric: str | None = None,
    *,
    notation: str | None = None,
    goal: files.Path | None = None,
    size: Size | str | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    executor: Cluster | None = None,
    tell: Callable[[str], object] = lambda note: None,
) -> Generator[ScoredAnswer]:
    """`check` each pair of a file, or each `(puzzle, answer)` or dictionary, in their order.

    A puzzle is a name or a board, and never a file. Workers do the work, as in `solve_all`, and
    the limits hold for each pair.
    """
    check_limits(timeout, max_memory)
    metric = metric and choose("metric", metric, METRICS)
    notation = notation and choose("notation", notation, NOTATIONS)
    if isinstance(pairs, str | os.PathLike):
        listed = pairs_in(pairs, tell)
    else:
        listed = (_pair(*each) for each in enumerate(pairs, 1))
    with open_pool(executor, jobs) as pool:
        limits = {"threads": 1, "timeout": timeout, "max_memory": max_memory or pool.memory}
        reading = {"goal": goal_text(goal), "size": size}
        yield from in_order(
            pool, partial(_score, metric, notation, reading, limits), _failed, listed
        )


def _pair(number: int, given: Any) -> PuzzleAndAnswer:
    return (
        pair_of(number, given) if isinstance(given, dict) else PuzzleAndAnswer(number, None, *given)
    )


def _score(
    metric: str | None,
    notation: str | None,
    reading: dict[str, Any],
    limits: dict[str, Any],
    pair: PuzzleAndAnswer,
) -> ScoredAnswer:
    if pair.error:
        raise InputError(pair.error)
    puzzle = _puzzle(pair.puzzle, reading)
    notation = notation and notation_for(puzzle, notation)
    # A missing answer lists no steps, and a number is one tile.
    answer = str(pair.answer or "") if isinstance(pair.answer, int | None) else pair.answer
    try:
        return ScoredAnswer(*pair[:2], check(puzzle, answer, metric, notation=notation, **limits))
    except (InputError, TypeError) as error:
        return ScoredAnswer(*pair[:2], None, getattr(error, "cause", str(error)), unreadable=True)


def _puzzle(given: Any, reading: dict[str, Any]) -> Puzzle:
    known = catalogue.get(given) if isinstance(given, str) else given
    try:
        return load(known, **reading) if isinstance(known, Puzzle) else parse(given, **reading)
    except (InputError, TypeError) as error:
        raise InputError(f"in the puzzle: {getattr(error, 'cause', error)}") from None


def _failed(pair: PuzzleAndAnswer, error: BaseException) -> ScoredAnswer:
    return ScoredAnswer(*pair[:2], None, error_message(error))
