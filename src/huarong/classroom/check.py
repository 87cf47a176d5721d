"""`check_class`: a verdict for each student's solution."""

from collections.abc import Callable, Generator
from functools import cache, partial
from typing import NamedTuple

from huarong.classroom.sandbox.running import scratch_with
from huarong.classroom.students import (
    Bundle,
    Submission,
    class_in,
    only_candidate,
    without_paperwork,
)
from huarong.formats import files
from huarong.formats.reading import as_puzzle
from huarong.formats.solutions.reading import notation_for
from huarong.formats.solutions.text import read_solution
from huarong.lab.answer_key import SMALL_SPACE, AnswerKey
from huarong.lab.check import check_moves, longest_text
from huarong.lab.verdict import Verdict
from huarong.puzzle import InputError, Metric, Puzzle
from huarong.runtime.executors import Cluster
from huarong.runtime.limits import Limits, check_limits
from huarong.runtime.pool import in_order, open_pool
from huarong.runtime.worker import error_message
from huarong.search.solver import solve

ANSWER_EXTENSIONS = ".txt", ".csv", ".json", ".md"


class Checked(NamedTuple):
    """A student's `verdict`, or the `error` that prevented one."""

    file: str
    verdict: Verdict | None
    error: str | None = None
    submission: str = ""
    unreadable: bool = False
    """Is the error in the answer's own text?"""

    def to_json(self) -> dict[str, object]:
        figures = self.verdict.to_json() if self.verdict else {}
        trouble = {"error": self.error, "unreadable": self.unreadable}
        return {"submission": self.submission, "file": self.file, **figures, **trouble}


def check_class(
    puzzle: Puzzle | str,
    folder: files.Path,
    metric: str | None = None,
    *,
    answer: str | None = None,
    notation: str | None = None,
    one: bool = False,
    timeout: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    executor: Cluster | None = None,
    tell: Callable[[str], object] | None = None,
) -> Generator[Checked]:
    """`check` each student's only file, or the one that `answer` matches, in order of their names.

    Workers replay the files, as in `solve_all`. The puzzle is solved here, once for each metric.
    The limits hold for each replay, and for each search.
    """
    puzzle = as_puzzle(puzzle)
    puzzle.metric(metric)  # Refuse once what would fail for every file.
    check_limits(timeout, max_memory)
    notation = notation and notation_for(puzzle, notation)
    room = min(SMALL_SPACE, max_memory or SMALL_SPACE)

    @cache
    def answer_key(metric: Metric) -> AnswerKey:
        search = partial(solve, threads=jobs, max_memory=max_memory)
        return AnswerKey(puzzle, metric, search, timeout, sweep_within=room)

    class_ = class_in(folder, answer, one, extensions=ANSWER_EXTENSIONS, tell=tell)
    solutions = class_.submissions(partial(_find_answer, answer), _read_answer)
    replay = partial(_replay, puzzle, metric, notation, timeout, max_memory)
    with open_pool(executor, jobs) as pool:
        for row in in_order(pool, replay, _error_row, solutions):
            if row.verdict:
                row = row._replace(verdict=answer_key(row.verdict.metric).judge(row.verdict))
            yield row


def _find_answer(pattern: str | None, bundles: list[Bundle]) -> tuple[Bundle, str]:
    def candidates(bundle: Bundle) -> list[str]:
        if bundle.is_loose:
            return list(bundle.listing)
        return bundle.matching(pattern) if pattern else without_paperwork(bundle, ANSWER_EXTENSIONS)

    return only_candidate(bundles, candidates, pattern or "answer", "--answer")


def _read_answer(bundle: Bundle, name: str) -> dict[str, bytes]:
    return {"answer": bundle.read([name])[name]}


def _replay(
    puzzle: Puzzle,
    metric: str | None,
    notation: str | None,
    timeout: float | None,
    max_memory: int | None,
    submission: Submission,
) -> Checked:
    student, file, contents = submission
    if isinstance(contents, Exception):
        raise contents
    try:
        with scratch_with(contents) as scratch:
            text = read_solution(scratch.work / "answer", longest_text(max_memory))
        verdict = check_moves(
            puzzle, text, metric, Limits(timeout, max_memory), max_memory, notation
        )
    except InputError as error:
        cause = str(InputError(error.cause, error.line))
        return Checked(file, None, cause, student, unreadable=True)
    return Checked(file, verdict, None, student)


def _error_row(submission: Submission, error: BaseException) -> Checked:
    return Checked(submission.file, None, error_message(error), submission.student)
