"""`grade`: each student's whole program on each puzzle of a suite."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import cycle, islice, tee
from pathlib import Path

from huarong.batch.sources import Source
from huarong.classroom.marks import Graded, Run
from huarong.classroom.programs import (
    Attempt,
    NoProgram,
    Program,
    RunSettings,
    build_error,
    build_program,
    fields_of,
    program_in,
    run_error,
    run_program,
)
from huarong.classroom.sandbox.confinement import Confinement, confinement_for, find_sandbox
from huarong.classroom.sandbox.running import RunLimits
from huarong.classroom.students import COURSE_PROGRAM, Class, MissingError, bundles_of, class_in
from huarong.classroom.suite import Exercise, Handout, suite_of
from huarong.formats import FORMATS, files
from huarong.formats.lines import Size, size_given
from huarong.formats.reading import Reading, goal_text
from huarong.lab.answer_key import SMALL_SPACE, AnswerKey
from huarong.puzzle import InputError, Puzzle, choose
from huarong.runtime.executors import Cluster
from huarong.runtime.folders import is_archive
from huarong.runtime.limits import check_limits
from huarong.runtime.pool import Pool, in_order, open_pool
from huarong.runtime.system import exists
from huarong.runtime.worker import error_message
from huarong.search.solver import solve
lazy from huarong.classroom.hunt import Hunter

DEFAULT_SECONDS, DEFAULT_MEMORY = 60, 1 << 31
"""The CPU time and the bytes of one run."""
SUITE_SPACE_BYTES = 1 << 30
"""The memory that the answer keys of a suite may together spend on tables of distances."""


def grade(
    submissions: files.Path,
    puzzles: Source | Iterable[Source],
    *,
    command: str | None = None,
    build: str | None = None,
    program: str | None = None,
    algo: str = "astar",
    one: bool = False,
    format: str | None = None,
    goal: files.Path | None = None,
    size: Size | str | None = None,
    hand_out: str | None = None,
    metric: str | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    hunt: bool = False,
    seed: int = 0,
    trust: bool = False,
    allow: Iterable[files.Path] = (),
    jobs: int | None = None,
    executor: Cluster | None = None,
    tell: Callable[[str], object] | None = None,
    progress: Callable[[Graded], object] | None = None,
) -> Generator[Graded]:
    """A mark for each student in the folder, in the order of their names; or for just `one`.

    The program is a course's hrd.py, unless `command` is a template for another. It passes a
    puzzle with a right and optimal answer, or any right one if `algo` is `dfs`. `timeout` is the
    CPU time of one run. Programs are confined to their own folders and what you `allow` them to
    read, unless you `trust` them with all your rights.

    `tell` is given a note of any paperwork that is skipped. `progress` is given the mark so far, at
    the start and after each run; in that mark, a run that is yet to end is an `error`.
    """
    check_limits(timeout, max_memory)
    algo = choose("algorithm", algo, ("astar", "dfs"))
    sources = [puzzles] if isinstance(puzzles, str | os.PathLike | Puzzle) else list(puzzles)
    handout = Handout(hand_out and choose("format", hand_out, FORMATS), command is None, metric)
    suite = suite_of(sources, Reading(format, None, goal_text(goal), size_given(size)), handout)
    pattern = pattern_for(command, program)
    allow = list(allow)
    class_ = class_in(submissions, pattern, one, allow, tell=tell)
    students = list(class_.students.values())
    _check_templates(command, build, pattern, students)
    paths = [one for one in sources if not isinstance(one, Puzzle) and exists(one)]
    _check_apart(paths, students)
    confinement = confinement_for(trust, allow, hide=[submissions, *paths])
    if progress:
        progress(_so_far(next(iter(class_.students)), [], suite))
    with open_pool(executor, jobs) as pool:
        pool.chunk_seconds = 0  # A run that hangs must not hold back those before it.
        if confinement:
            pool.call(find_sandbox)
        rooms = dict.fromkeys(suite, min(SMALL_SPACE, SUITE_SPACE_BYTES // len(suite)))
        answer_key = cache(lambda exercise: _answer_key(exercise, rooms.get(exercise), jobs))
        for exercise in suite:
            answer_key(exercise)
        hunter = Hunter(suite, handout, answer_key, seed) if hunt else None
        memory = max_memory or min(DEFAULT_MEMORY, pool.memory or DEFAULT_MEMORY)
        limits = RunLimits(timeout or DEFAULT_SECONDS, memory, confinement)
        settings = RunSettings(command, build, algo, limits)
        programs = _programs(class_, pattern, confinement)
        if build is not None:
            programs = in_order(pool, partial(build_program, settings), build_error, programs)
        to_run, to_report = tee(programs)
        judged_runs = partial(_judged_runs, pool, settings, answer_key)
        with closing(judged_runs(to_run, suite)) as runs:
            for student, found in zip(class_.students, to_report, strict=True):
                done: list[Run] = []
                for run in islice(runs, len(suite)):
                    done.append(run)
                    if progress:
                        progress(_so_far(student, done, suite))
                graded = Graded(student, tuple(done))
                if hunter and isinstance(found, Program):
                    graded = graded._replace(hunt=hunter.hunt(done, partial(judged_runs, [found])))
                yield graded


def _so_far(student: str, made: list[Run], suite: list[Exercise]) -> Graded:
    note = "the marking ended before this run did"
    rest = [Run(name, puzzle, text, "error", note) for name, puzzle, text, _ in suite[len(made) :]]
    return Graded(student, (*made, *rest))


def pattern_for(command: str | None, program: str | None) -> str | None:
    return program or (COURSE_PROGRAM if command is None else None)


def _check_templates(
    command: str | None, build: str | None, pattern: str | None, students: list[Path]
) -> None:
    fields = {field for each in (command, build) if each is not None for field in fields_of(each)}
    if "program" in fields and not pattern and any(x.is_dir() or is_archive(x) for x in students):
        raise InputError("say which file {program} is, as in --program '*.py'")
    if build is not None and "board" in fields_of(build):
        raise InputError("a build is for every puzzle, so it has no {board}")


def _check_apart(puzzles: list[files.Path], students: list[Path]) -> None:
    """A folder of puzzles inside the class's folder would be taken for a student's."""
    for path in puzzles:
        for student in students if len(students) > 1 else ():
            if Path(path).resolve().is_relative_to(student.resolve()):
                cause = "the puzzles are among the submissions; keep them apart"
                raise InputError(cause, source=os.fspath(path))


def _answer_key(exercise: Exercise, room: int | None, threads: int | None) -> AnswerKey:
    search = partial(solve, threads=threads)
    answer_key = AnswerKey(exercise.puzzle, exercise.metric, search, sweep_within=room)
    if answer_key.result.status == "gave_up":
        cause = f"cannot grade on a puzzle whose optimum is unknown: {answer_key.result.reason}"
        raise InputError(cause, source=exercise.name)
    return answer_key


def _programs(
    class_: Class, pattern: str | None, confinement: Confinement | None
) -> Iterator[Program | NoProgram]:
    shared = class_.shared_contents()
    for work in class_.students.values():
        try:
            program = program_in(bundles_of(work, class_.root, confinement), pattern)
        except (InputError, OSError) as error:
            yield NoProgram(
                "missing" if isinstance(error, MissingError) else "error", error_message(error)
            )
        else:
            yield program._replace(contents=shared | program.contents)


def _judged_runs(
    pool: Pool,
    settings: RunSettings,
    answer_key: Callable[[Exercise], AnswerKey],
    programs: Iterable[Program | NoProgram],
    exercises: list[Exercise],
) -> Generator[Run]:
    """Each program on each exercise. Workers run and replay, but the answer keys stay here."""
    attempts = (Attempt(program, exercise) for program in programs for exercise in exercises)
    runs = in_order(pool, partial(run_program, settings), run_error, attempts)
    must_be_optimal = settings.algo != "dfs"
    for run, exercise in zip(runs, cycle(exercises)):
        if run.verdict and run.verdict.legal:
            verdict = answer_key(exercise).judge(run.verdict, explain=must_be_optimal)
            run = run._replace(verdict=verdict)
            if not verdict.legal:
                run = run._replace(outcome="wrong")
            elif must_be_optimal and not verdict.optimal:
                run = run._replace(outcome="longer")
        yield run
