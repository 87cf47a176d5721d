"""`audit_class`: an audit of each student's heuristic, each in a process of its own."""

import json
import os
import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from huarong.classroom.python_files import find_function, named_by, strings_in, with_heuristics
from huarong.classroom.sandbox.confinement import Confinement, confinement_for, find_sandbox
from huarong.classroom.sandbox.isolation import call_isolated
from huarong.classroom.sandbox.running import RunLimits
from huarong.classroom.students import (
    COURSE_PROGRAM,
    TEST_FILE,
    Bundle,
    Class,
    Submission,
    class_in,
    only_candidate,
)
from huarong.engine.encoding import Encoding
from huarong.formats import files
from huarong.heuristics.specification import as_spec
from huarong.heuristics.user.options import FileOptions
from huarong.lab.audit import audit
from huarong.lab.report import Audit
from huarong.puzzle import InputError
from huarong.runtime.executors import Cluster
from huarong.runtime.folders import contents_of, listing_of
from huarong.runtime.limits import GaveUp, Limits, check_limits
from huarong.runtime.pool import in_order, open_pool, share_of_memory
from huarong.runtime.system import expand_home
from huarong.runtime.worker import error_message
from huarong.space.sets import ScopeLike, scope_of

LISTS_A_FOLDER = re.compile(rb"\b(listdir|scandir|iterdir|os\.walk|[ir]?glob)\(")
DEFAULT_SECONDS = 60
SECONDS_FOR_SET = {"two-blank": 300, "all": 3600}
"""Each student's CPU time by default, and on the sets that need longer."""
BASELINE_FOLDER, ADAPTER_FOLDER = ".baseline", ".adapter"  # hidden, so no student's


class Audited(NamedTuple):
    """A student's `audit`, the `error` in their work, or the `reason` that there is no verdict."""

    file: str
    function: str | None
    audit: Audit | None
    error: str | None = None
    reason: str | None = None
    submission: str = ""

    @property
    def status(self) -> str:
        return "gave_up" if self.reason else "done" if self.audit else "error"

    def to_json(self) -> dict[str, object]:
        figures = self.audit.to_json() if self.audit else {}
        outcome = {"status": self.status, "reason": self.reason, "error": self.error}
        names = {"submission": self.submission, "file": self.file, "function": self.function}
        return {**names, **figures, **outcome}


class AuditSettings(NamedTuple):
    """What is the same for every student."""

    audit: Callable[..., Audit]
    function: str | None
    options: FileOptions
    baseline: str | None
    teachers_files: dict[str, bytes]
    seconds: float
    memory: int | None
    confinement: Confinement | None


def audit_class(
    folder: files.Path,
    on: ScopeLike = "standard",
    *,
    function: str | None = None,
    program: str | None = None,
    one: bool = False,
    metric: str | None = None,
    baseline: str | None = None,
    course: str | None = None,
    main: str | None = None,
    adapter: str | None = None,
    sweep: bool | None = None,
    samples: int | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    trust: bool = False,
    allow: Iterable[files.Path] = (),
    jobs: int | None = None,
    executor: Cluster | None = None,
    tell: Callable[[str], object] | None = None,
) -> Generator[Audited]:
    """`audit` each student's heuristic. `program` names the file, and `function` the heuristic.

    `timeout` is CPU time. The limits hold for each student, whose code gets its own folder
    and what you `allow` it to read, unless you `trust` it with all your rights.
    """
    scope = scope_of(on)
    # Refuse once what would fail for every file.
    check_limits(timeout, max_memory)
    encoding = Encoding(scope.puzzles[0], scope.puzzles[0].metric(metric))
    options = FileOptions(course, main, adapter).checked()
    if baseline:
        as_spec(baseline, options).bind(encoding, Limits())
    teachers_files = _packed(baseline, BASELINE_FOLDER) | _packed(adapter, ADAPTER_FOLDER)
    seconds = timeout or SECONDS_FOR_SET.get(scope.name, DEFAULT_SECONDS)
    on = scope.name if scope.is_set else scope.puzzles[0]
    run_audit = partial(audit, on=on, metric=metric, sweep=sweep, samples=samples)
    allow = list(allow)
    confinement = confinement_for(trust, allow, hide=[folder])
    class_ = class_in(folder, program or COURSE_PROGRAM, one, allow, tell=tell)
    with open_pool(executor, jobs) as pool:
        if confinement:
            pool.call(find_sandbox)
        limits = seconds, max_memory or pool.memory, confinement
        options = options._replace(is_copy=True, is_confined=bool(confinement))
        settings = AuditSettings(run_audit, function, options, baseline, teachers_files, *limits)
        find = partial(_find_heuristic, program, function, bool(course or adapter))
        read = partial(_read_work, class_.root, class_.shared_contents(), _unshared(class_))
        submissions = class_.submissions(find, read, confinement)
        yield from in_order(pool, partial(_audit, settings), _error_row, submissions)


def _find_heuristic(
    program: str | None, function: str | None, is_for_course: bool, bundles: list[Bundle]
) -> tuple[Bundle, str]:
    def candidates(bundle: Bundle) -> list[str]:
        if program:
            return bundle.matching(program)
        names = [name for name in bundle.files() if name.lower().endswith(".py")]
        names = [name for name in names if not TEST_FILE.search(name)]
        if len(names) < 2:
            return names
        if is_for_course and (found := bundle.matching(COURSE_PROGRAM)):
            return found
        return with_heuristics(bundle.read(names), function, is_for_course)

    return only_candidate(bundles, candidates, program or "heuristic's .py file", "--program")


def _unshared(class_: Class) -> list[str]:
    """What is at the top of the class's folder, and the data in any folder that has no code."""
    paths = [path for path in (*class_.paperwork, *class_.students.values()) if path != class_.root]
    for folder in [path for path in paths if path.is_dir() and not any(path.rglob("*.py"))]:
        paths += folder.rglob("*.*")
    return [path.relative_to(class_.root).as_posix() + "/" * path.is_dir() for path in paths]


def _read_work(
    root: Path, shared: dict[str, bytes], unshared: list[str], bundle: Bundle, _file: str
) -> dict[str, bytes]:
    """The student's files and the shared ones. Code that may read any other file is refused,
    since without that file it would not be the code that its author meant."""
    contents, is_loose = shared | bundle.copy(), bundle.is_loose
    present = {Path(name).name.removesuffix(".py") for name in contents}
    absent = [path for path in unshared if Path(path).name.removesuffix(".py") not in present]
    data = [path for path in absent if not path.lower().endswith((".py", "/", ".zip"))]

    def is_copied(path: str) -> bool:
        return any(f"/{name}".endswith(f"/{Path(path).as_posix()}") for name in contents)

    for source in _python_sources(contents):
        needed = named_by(source, absent, by_extension=is_loose)
        if needed := needed or (data if is_loose and LISTS_A_FOLDER.search(source) else []):
            raise InputError(
                f"the code may read {root / needed[0]}, which is not this student's; share that "
                "file with --allow, or give --one if the whole folder is one student's"
            )
        for text in filter(os.path.isfile, strings_in(source)):
            if not (text.endswith(".py") or Path(text).is_absolute() or is_copied(text)):
                raise InputError(
                    f"the code names {text} from your current folder, but runs in a copy of the "
                    "student's folder"
                )
    return contents


def _python_sources(contents: dict[str, bytes]) -> list[bytes]:
    return [content for name, content in contents.items() if name.lower().endswith(".py")]


def _with_dependencies(script: Path) -> dict[str, bytes]:
    """A teacher's file, and all in its folder that it imports or names, directly or not."""
    folder, contents, waiting = script.parent, dict[str, bytes](), [script.name]
    unnamed = {path.name for path in folder.iterdir()} - {script.name}
    while waiting:
        found = contents_of(listing_of(folder / waiting.pop(), folder))
        contents |= found
        for source in _python_sources(found):
            waiting += named_by(source, unnamed, by_extension=True)
            unnamed -= set(waiting)
    return contents


def _packed(spelling: str | None, folder: str) -> dict[str, bytes]:
    """The files of a teacher's `FILE.py:FUNCTION`, to copy into `folder` beside each student's."""
    file = (spelling or "").rpartition(":")[0]
    if not file.lower().endswith(".py"):
        return {}
    contents = _with_dependencies(expand_home(file))
    return {f"{folder}/{each}": content for each, content in contents.items()}


def _unpacked(spelling: str, folder: Path) -> str:
    """How to name the teacher's function in its copy."""
    path, _, name = spelling.rpartition(":")
    return f"{folder / Path(path).name}:{name}" if folder.exists() else spelling


def _audit(settings: AuditSettings, submission: Submission) -> Audited:
    student, file, contents = submission
    if isinstance(contents, Exception):
        raise contents
    takes_methods = bool(settings.options.course or settings.options.adapter)
    function = settings.function or find_function(contents[file], file, takes_methods)
    limits = RunLimits(settings.seconds, settings.memory or share_of_memory(), settings.confinement)
    job = partial(
        _in_its_own_folder, settings.audit, settings.options, settings.baseline, file, function
    )
    try:
        report = call_isolated(job, contents | settings.teachers_files, limits)
        json.dumps(report.to_json())  # If the student's code spoilt the report, fail only this row.
    except GaveUp as limit:
        return Audited(file, function, None, reason=str(limit), submission=student)
    except InputError as error:
        return Audited(file, function or None, None, error_message(error), submission=student)
    verdict = None if report.states is None else report
    return Audited(file, function, verdict, reason=report.reason, submission=student)


def _in_its_own_folder(
    run_audit: Callable[..., Audit],
    options: FileOptions,
    given: str | None,
    file: str,
    function: str,
) -> Audit:
    """Audit a file from its own folder, but report paths from the class's folder."""
    root = Path.cwd()
    baseline = given and _unpacked(given, root / BASELINE_FOLDER)
    if isinstance(options.adapter, str):
        options = options._replace(adapter=_unpacked(options.adapter, root / ADAPTER_FOLDER))

    def from_root(source: str) -> str:
        return os.path.relpath(source, root).replace(os.sep, "/")

    os.chdir(Path(file).parent)
    try:
        report = run_audit(
            as_spec(f"{Path(file).name}:{function}", options),
            baseline=baseline and as_spec(baseline, options),
        )
    except InputError as error:
        raise InputError(
            error.cause, error.line, error.source and from_root(error.source)
        ) from None
    return replace(
        report,
        heuristic=f"{file}:{function}",
        baseline=report.baseline if baseline == given else str(given),
        left_out=tuple(one._replace(source=from_root(one.source)) for one in report.left_out),
    )


def _error_row(submission: Submission, error: BaseException) -> Audited:
    return Audited(submission.file, None, None, error_message(error), submission=submission.student)
