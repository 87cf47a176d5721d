"""A student's program: finding it, building it, running it on a puzzle and replaying its answer."""

import os
import re
import shlex
import signal
import sys
from functools import partial
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from huarong.classroom.marks import Outcome, Run
from huarong.classroom.python_files import without_helpers
from huarong.classroom.sandbox.running import RunLimits, RunResult, Scratch, scratch_with
from huarong.classroom.sandbox.view import PACKAGE
from huarong.classroom.students import Bundle, is_pattern, only_candidate, without_paperwork
from huarong.classroom.suite import Exercise
from huarong.formats.solutions.text import read_solution
from huarong.lab.check import check_moves
from huarong.puzzle import InputError, choose
from huarong.runtime.folders import contents_of, entry_for
from huarong.runtime.limits import Limits
from huarong.runtime.system import IS_WINDOWS, shell_variable
from huarong.runtime.worker import error_message

INPUT, OUTPUT, OTHER_OUTPUT = "huarong-input.txt", "huarong-output.txt", "huarong-other.txt"
FIELDS = "input", "output", "board", "program", "python"
BUILD_SECONDS, BUILD_MEMORY = 120, 1 << 31
"""The least CPU time and bytes that a build gets, however low the limits of a run."""
_FIELD = re.compile(r"(?<!\$)\{(\w+)\}")
_FETCH = re.compile(
    r"(?:[;\n]|&&|\|\|)\s*(?:cat|cp|mv|head|tail|grep|sed|awk|type|copy|move)\s([^;\n&|]*)"
)


def course_template(format: str, algo: str) -> str:
    """The program of 2022 runs both searches, and the one that was not asked for is ignored."""
    if format == "csc384-2022":
        outputs = ["{output}", OTHER_OUTPUT] if algo == "dfs" else [OTHER_OUTPUT, "{output}"]
        return "{python} {program} {input} " + " ".join(outputs)
    return f"{{python}} {{program}} --algo {algo} --inputfile {{input}} --outputfile {{output}}"


def fields_of(template: str) -> set[str]:
    if not template.strip():
        raise InputError("the command is empty")
    try:
        shlex.split(template, posix=not IS_WINDOWS)
    except ValueError as error:
        raise InputError(f"cannot read the command: {str(error).lower()}") from None
    return {choose("field", name, FIELDS) for name in _FIELD.findall(template)}


def outputs_of(template: str) -> set[str]:
    """The names of the files that a run is to write: ours, and any that the command goes on to
    fetch, as in `... && cat output.txt`."""
    words = [word for found in _FETCH.findall(template) for word in re.split(r"[\s'\"<>]+", found)]
    return {OUTPUT, OTHER_OUTPUT, *(PureWindowsPath(word).name for word in words)} - {""}


def command_line(template: str, program: str, board: str) -> tuple[str, dict[str, str]]:
    """The line to run, and the variables that they need. A student's file name and a puzzle
    reach the shell only in variables, so they stay text."""
    texts = {"program": f".{os.sep}{program}", "python": sys.executable, "board": board.strip()}
    paths = {"input": INPUT, "output": OUTPUT}
    used = {name: f"HUARONG_{name.upper()}" for name in fields_of(template) & set(texts)}
    fields = paths | {name: shell_variable(used[name], texts[name]) for name in used}
    unquoted = re.sub(r'(?<!\S)"(\{\w+\})"', r"\1", template)  # twice quoted would be unquoted
    line = _FIELD.sub(lambda field: fields[field[1].lower()], unquoted)
    return line, {used[name]: texts[name] for name in used}


class Program(NamedTuple):
    contents: dict[str, bytes]
    folder: str
    """The folder, among the contents, that the program runs in."""
    file: str
    """The program's name in that folder; empty if only the command names it."""


def program_in(bundles: list[Bundle], pattern: str | None) -> Program:
    if not pattern and not bundles[0].is_loose:
        bundle, folder = only_candidate(
            bundles, partial(_start_folders, bundles), "program", "--program"
        )
        return Program(bundle.copy(), bundle.path(folder).rstrip("/"), "")
    bundle, name = only_candidate(
        bundles, partial(_programs, pattern or "*"), str(pattern), "--program"
    )
    if bundle.is_loose and pattern and not is_pattern(pattern):
        # Course sites rename what is handed in, but a command may expect the name that was set.
        read, name = bundle.listing[name], PurePath(pattern).name
        bundle = Bundle("", {name: read})
    path = PurePosixPath(bundle.path(name))
    return Program(bundle.copy(), str(path.parent), path.name)


def _programs(pattern: str, bundle: Bundle) -> list[str]:
    names = bundle.matching(pattern)
    return without_helpers(bundle.read(names)) if len(names) > 1 else names


def _start_folders(bundles: list[Bundle], bundle: Bundle) -> list[str]:
    """Where a command would start in this bundle, unless it holds no code and another does."""
    if not (without_paperwork(bundle) if any(map(without_paperwork, bundles)) else bundle.files()):
        return []
    # Zipping a folder puts everything one level down.
    tops = {"".join(name.partition("/")[:2]) for name in bundle.files()}
    is_wrapped = bundle.place.lower().endswith(".zip") and len(tops) == 1
    return [min(tops) if is_wrapped and min(tops).endswith("/") else ""]


class NoProgram(NamedTuple):
    """Why there is no program to run."""

    outcome: Outcome
    note: str
    printed: str = ""


class Attempt(NamedTuple):
    program: Program | NoProgram
    exercise: Exercise


class RunSettings(NamedTuple):
    """What is the same for every run."""

    command: str | None
    build: str | None
    algo: str
    limits: RunLimits


def build_program(settings: RunSettings, program: Program | NoProgram) -> Program | NoProgram:
    if isinstance(program, NoProgram) or not settings.build:
        return program
    seconds, memory, confinement = settings.limits
    limits = RunLimits(max(seconds, BUILD_SECONDS), max(memory, BUILD_MEMORY), confinement)
    with scratch_with(program.contents) as scratch:
        ended = _start(scratch, settings.build, program, "", limits)
        if ended.sandbox_fault and not ended.exceeded:
            return NoProgram("error", ended.sandbox_fault, scratch.stderr_tail())
        if ended.exceeded or ended.code:
            reason = ended.exceeded.reason if ended.exceeded else _how_it_ended(ended.code)
            return NoProgram("unbuilt", f"the build failed: {reason}", scratch.stderr_tail())
        found = [] if scratch.work.is_symlink() else scratch.work.rglob("*")
        kept = [path for path in found if scratch.holds(path) or path.is_dir()]
        try:
            made = contents_of(dict(entry_for(path, scratch.work) for path in kept))
        except InputError as error:
            return NoProgram("unbuilt", f"the build failed: {error.cause}")
        return program._replace(contents=made)


def run_program(settings: RunSettings, attempt: Attempt) -> Run:
    """Runs in a worker, which has no answer key. So any legal answer is `passed` for now."""
    program, (name, puzzle, text, metric) = attempt
    if isinstance(program, NoProgram):
        return Run(name, puzzle, text, program.outcome, program.note, printed=program.printed)
    template = settings.command or course_template(puzzle.format, settings.algo)
    fields, ours = fields_of(template), {INPUT, *outputs_of(template)}
    # An output that was handed in would be marked in place of this run's.
    contents = {
        path: data for path, data in program.contents.items() if Path(path).name not in ours
    }
    with scratch_with({**contents, f"./{program.folder}/{INPUT}": text.encode()}) as scratch:
        if "input" not in fields:
            scratch.stdin.write_bytes(text.encode())
        ended = _start(scratch, template, program, text, settings.limits)
        run = Run(
            name, puzzle, text, "passed", "", None, ended.usage.seconds, scratch.stderr_tail()
        )
        if ended.exceeded:
            return run._replace(outcome=ended.exceeded.kind, note=ended.exceeded.reason)
        output = scratch.work / program.folder / OUTPUT if "output" in fields else scratch.stdout
        answer = verdict = unreadable = None
        try:
            answer = read_solution(output) if scratch.holds(output) else None
            verdict = (
                None if answer is None else check_moves(puzzle, answer, metric, Limits(), None)
            )
        except InputError as error:
            unreadable = f"its answer cannot be read: {InputError(error.cause, error.line)}"
    # An answer is judged whatever the exit code, unless it is empty: some exit 1 for `No solution`.
    is_empty = not (unreadable if answer is None else answer.strip())
    if verdict and verdict.legal and not (is_empty and ended.code):
        return run._replace(verdict=verdict)
    if ended.sandbox_fault:
        return run._replace(outcome="error", note=ended.sandbox_fault)
    if ended.code:
        return run._replace(outcome="crashed", note=_how_it_ended(ended.code))
    if is_empty:
        where = "to its output file" if "output" in fields else "on standard output"
        return run._replace(outcome="silent", note=f"it wrote nothing {where}")
    if unreadable:
        return run._replace(outcome="unreadable", note=unreadable)
    return run._replace(outcome="wrong", verdict=verdict)


def build_error(program: Program | NoProgram, error: BaseException) -> NoProgram:
    return NoProgram("error", error_message(error))


def run_error(attempt: Attempt, error: BaseException) -> Run:
    name, puzzle, text, _ = attempt.exercise
    return Run(name, puzzle, text, "error", error_message(error))


def _start(
    scratch: Scratch, template: str, program: Program, board: str, limits: RunLimits
) -> RunResult:
    if confinement := limits.confinement:
        # Our own solver is an answer key.
        confinement = confinement._replace(hidden=(PACKAGE.resolve(), *confinement.hidden))
    command, variables = command_line(template, program.file, board)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    # A fixed hash seed fixes the order of sets, so a Python program gets the same mark each time.
    variables |= {"PATH": path, "PYTHONHASHSEED": "0"}
    return scratch.run(command, limits._replace(confinement=confinement), variables, program.folder)


def _how_it_ended(code: int) -> str:
    """A signal shows as 128 plus its number; or negated, if it ended the shell too."""
    names = {number: each.name for each in signal.Signals for number in (128 + each, -each)}
    return f"it was ended by {names[code]}" if code in names else f"it exited with code {code}"
