"""`audit_class`: an audit of each heuristic in a folder, each in a process of its own."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from huarong.batch.chunks import as_it_is, why
from huarong.batch.isolation import isolated
from huarong.batch.ordered import in_order
from huarong.batch.pool import open_pool
from huarong.batch.solving import TRIAL, for_trial
from huarong.batch.submissions import Submission, contents_of, find_function, submissions_in
from huarong.engine.watch import GaveUp
from huarong.formats import files
from huarong.lab.audit import audit
from huarong.lab.report import Audit
from huarong.puzzle import InputError
from huarong.space.executors import Cluster
from huarong.space.scope import ScopeLike, scope_of

USUAL_SECONDS = 60
LONGER_SECONDS = {"two-blank": 300, "all": 3600}
BASELINE_FOLDER = ".baseline"  # hidden, so no student's


class Audited(NamedTuple):
    """A file's `audit`; or else the `error` in it, or the `reason` for giving up on it."""

    file: str
    function: str | None
    audit: Audit | None
    error: str | None = None
    reason: str | None = None

    @property
    def status(self) -> str:
        return "done" if self.audit else "gave_up" if self.reason else "error"

    def to_json(self) -> dict[str, object]:
        figures = self.audit.to_json() if self.audit else {}
        outcome = {"status": self.status, "reason": self.reason, "error": self.error}
        return {"file": self.file, "function": self.function, **figures, **outcome}


class Rules(NamedTuple):
    """What is the same for every student."""

    audit: Callable[[str], Audit]
    function: str | None
    takes_methods: bool
    baseline_files: dict[str, bytes]
    seconds: float
    memory: int | None


def audit_class(
    folder: files.Path,
    on: ScopeLike = "standard",
    *,
    function: str | None = None,
    metric: str | None = None,
    baseline: str = "manhattan",
    course: str | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    executor: Cluster | None = None,
) -> Generator[Audited, None, None]:
    """`audit` the `function` of every Python file; with none named, the one that looks like it.

    The limits hold for each file, whose code runs with all the rights of this user.
    """
    scope = scope_of(on)
    # Refuse once what would fail for every file.
    audit(
        "zero", TRIAL, metric=metric, baseline=for_trial(baseline), course=course, timeout=timeout
    )
    baseline, baseline_files = _packed(baseline)
    seconds = timeout or LONGER_SECONDS.get(scope.name, USUAL_SECONDS)
    on = scope.name if scope.is_set else scope.puzzles[0]
    each = partial(audit, on=on, metric=metric, baseline=baseline, course=course)
    with open_pool(executor, jobs) as pool:
        memory = max_memory or pool.memory
        rules = Rules(each, function, course is not None, baseline_files, seconds, memory)
        for run in in_order(
            pool, partial(_audit, rules), _failed, as_it_is, submissions_in(folder)
        ):
            yield from run


def _packed(baseline: str) -> tuple[str, dict[str, bytes]]:
    """A baseline from a file travels with each student's."""
    file, _, name = baseline.rpartition(":")
    if not file.lower().endswith(".py"):
        return baseline, {}
    path = Path(file).expanduser()
    contents = contents_of(path, path.parent)
    if isinstance(contents, InputError):
        raise contents
    moved = {f"{BASELINE_FOLDER}/{each}": content for each, content in contents.items()}
    return f"{BASELINE_FOLDER}/{path.name}:{name}", moved


def _audit(rules: Rules, submission: Submission) -> Audited:
    file, contents = submission
    if isinstance(contents, InputError):
        raise contents
    function = rules.function or find_function(contents[file], file, rules.takes_methods)
    job = partial(_without_custom_errors, rules.audit, f"{file}:{function}")
    try:
        report = isolated(job, contents | rules.baseline_files, rules.seconds, rules.memory)
    except GaveUp as limit:
        return Audited(file, function, None, reason=str(limit))
    except InputError as error:
        return Audited(file, function or None, None, why(error))
    return Audited(file, function, None if report.reason else report, reason=report.reason)


def _without_custom_errors(each: Callable[[str], Audit], spelling: str) -> Audit:
    """An exception of a student's own class could not be rebuilt outside their process."""
    try:
        return each(spelling)
    except BaseException as error:
        raise InputError(why(error)) from None


def _failed(submission: Submission, error: BaseException) -> Audited:
    return Audited(submission.file, None, None, why(error))
