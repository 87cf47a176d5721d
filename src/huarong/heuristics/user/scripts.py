"""Running a user's Python file, once for as long as it stays the same."""

import ast
import builtins
import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from itertools import islice, product
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple

from huarong.formats import parse, write
from huarong.heuristics.user.custom import Place, described, heuristic_error
from huarong.heuristics.user.left_out import LeftOut
from huarong.heuristics.user.local_modules import LocalModules
from huarong.puzzle import DIRECTIONS, InputError, Move, Puzzle
from huarong.runtime import output_guard
from huarong.runtime.system import expand_home
lazy from huarong.runtime import folders

PROGRAM_SECONDS = 10
"""How long a program may run before its heuristic is taken from it."""
MOST_FILES = 10_000
"""The most files and folders that are copied for a program to run among."""
INPUT, OUTPUT = "huarong-input.txt", "huarong-output.txt"
ONE_STEP = "2237/7737/4455/1106/1106"
"""A board that reaches just three positions, so that even a depth-first search ends at once."""


class Command(NamedTuple):
    """A program's arguments, and the text of the board that they name."""

    arguments: tuple[str, ...] = ()
    board: str = ""


def commands_for(puzzle: Puzzle, may_be_2022: bool) -> tuple[Command, ...]:
    """CSC384's command lines, if that course could set this puzzle; or else no arguments."""
    options = "--algo", "astar", "--inputfile", INPUT, "--outputfile", OUTPUT
    if puzzle.is_traditional:
        near = parse(ONE_STEP)
        of_2022 = Command((INPUT, f"dfs-{OUTPUT}", OUTPUT), write(near, "csc384-2022"))
        return (of_2022,) * may_be_2022 + (Command(options, write(near, "csc384-2023")),)
    try:
        write(puzzle, "csc384-2024")
    except InputError:
        return (Command(),)
    return (Command(options, write(_one_step_away(puzzle), "csc384-2024")),)


def _one_step_away(puzzle: Puzzle) -> Puzzle:
    """The puzzle from one step before its goal, which many a heuristic reads from a global."""
    goal = puzzle.start.with_pieces(puzzle.goal)
    for piece, way in product(goal.pieces, DIRECTIONS):
        step = Move(*piece[:3], way)
        if {*piece.at(*step.end).cells} <= {*piece.cells, *goal.blanks}:
            return puzzle.starting_from(goal.after(step))
    return puzzle.starting_from(goal)


def copy_folder(folder: Path, copy: Path) -> None:
    """Copy a program's folder, which may be any of the user's, and so may be huge."""
    paths = [*islice(folders.walk(folder, partial(_is_worth_copying, copy)), 1, MOST_FILES + 2)]
    size = sum(path.stat().st_size for path in paths if path.is_file())
    if len(paths) > MOST_FILES or size > folders.MOST_BYTES:
        raise InputError(
            f"a course's program runs in a copy of its folder, and this one holds over "
            f"{MOST_FILES:,} files or {folders.MOST_BYTES:,} bytes; give it a folder of its own",
            source=str(folder),
        )
    copy.mkdir()
    listing = dict(folders.entry_for(path, folder) for path in paths)
    folders.write_contents(copy, folders.contents_of(listing))


def _is_worth_copying(copy: Path, path: Path) -> bool:
    """Hidden folders, virtual environments and the command's own outputs are not."""
    if not os.access(path, os.R_OK):
        return False
    if path.is_dir():
        is_a_tool = path.name.startswith((".", "__pycache__")) or (path / "pyvenv.cfg").exists()
        leads_back = path.absolute().parent.resolve().is_relative_to(path.resolve())
        return not (is_a_tool or leads_back or path.resolve() == copy.parent)
    return path.is_file() and not output_guard.output_at(path)


class TimeIsUp(BaseException):
    """Raised in a user's code; and, in case that catches everything, again at its next line."""

    def __init__(self) -> None:
        sys.settrace(lambda *_: None)
        for frame, _ in walk_stack(sys._getframe()):
            if frame.f_builtins.get("__import__") is not builtins.__import__:  # a user's frame
                frame.f_trace = _stop


def _stop(frame: FrameType, event: str, value: object) -> Any:
    if event == "line":
        raise TimeIsUp
    return _stop


def run_within(seconds: float, code: CodeType, names: dict[str, Any]) -> None:
    """Run a module's code, and wait for the threads that it starts, as Python would."""
    runner, others, tracer = threading.get_ident(), set(threading.enumerate()), sys.gettrace()
    ended, deadline = threading.Event(), monotonic() + min(seconds, threading.TIMEOUT_MAX)

    def interrupt() -> None:
        while not ended.wait(max(0.1, deadline - monotonic())):
            if any(frame.f_code is code for frame, _ in walk_stack(sys._current_frames()[runner])):
                send = ctypes.pythonapi.PyThreadState_SetAsyncExc
                send(ctypes.c_ulong(runner), ctypes.py_object(TimeIsUp))

    if seconds < inf:
        threading.Thread(target=interrupt, daemon=True).start()
    try:
        exec(code, names)
        if names["__name__"] == "__main__":
            for thread in set(threading.enumerate()) - others:
                if not thread.daemon:
                    thread.join(max(0, deadline - monotonic()))
    finally:
        ended.set()
        sys.settrace(tracer)


class Launch(NamedTuple):
    """How a file is started. By default it is imported in place."""

    as_main: bool = False
    command: Command | None = None
    """With a command, the file runs from its own folder, and what it prints is dropped."""
    in_copy: bool = False
    """Does it run in a temporary copy of its folder?"""
    seconds: float = inf


class Script:
    """A file that has run, to its end or until it stopped."""

    def __init__(self, file: str, path: Path, launch: Launch, time_left: float) -> None:
        if not path.is_file():
            raise InputError("this is a folder" if path.is_dir() else "no such file", source=file)
        source = path.read_bytes()
        try:
            self._tree = ast.parse(source, file)
            code = compile(self._tree, file, "exec")
        except (SyntaxError, ValueError) as error:
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            raise heuristic_error(cause, Place(file, getattr(error, "lineno", None))) from error
        self._file, self._launch, folder = file, launch, path.parent
        if launch.in_copy:
            self._scratch = TemporaryDirectory(prefix="huarong-", ignore_cleanup_errors=True)
            copy_folder(path.parent, folder := Path(self._scratch.name).resolve() / "copy")
        if launch.command:
            (folder / INPUT).write_text(launch.command.board, newline="\n")
            (folder / OUTPUT).unlink(missing_ok=True)
        self.modules = LocalModules(folder, path.parent, path.name)
        self.modules.sources[path] = source
        self.stop: BaseException | None = None
        """The exception that ended the file before its last line."""
        self._stop_line = 0
        self.unchangeable: set[str] = set()
        """The heuristics that are known to share nothing with what was not run."""
        try:
            with self._environment(folder):
                run_within(min(launch.seconds, time_left), code, vars(self.modules.script))
        except (Exception, SystemExit, TimeIsUp) as error:
            lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code is code]
            self.stop, self._stop_line = error, lines[0] if lines else self._tree.body[-1].lineno
        self.has_answered = bool(launch.command) and (folder / OUTPUT).exists()
        # A program that reads its arguments and writes no answer may only have printed its usage.
        may_be_usage_only = bool(launch.command) and not self.has_answered and b"argv" in source
        self._main_may_not_have_run = not launch.as_main or may_be_usage_only
        if self.exited_with_zero and self.has_answered:
            self.stop = None

    @property
    def exited_with_zero(self) -> bool:
        return isinstance(self.stop, SystemExit) and not self.stop.code

    @property
    def is_stale(self) -> bool:
        sources = list(self.modules.sources.items())
        has_changed = any(not path.is_file() or path.read_bytes() != then for path, then in sources)
        return has_changed or (self.stop is not None and not self._launch.command)

    def not_run(self) -> tuple[list[ast.stmt], list[LeftOut]]:
        """The statements that may do more in a real run, and how a report names them."""
        body, file = self._tree.body, self._file
        rest = [one for one in body if self.stop and _last_line(one) >= self._stop_line]
        asking = [
            one
            for one in body
            if self._main_may_not_have_run and one not in rest and _asks_if_main(one)
        ]
        # What follows a question about `__name__` may depend on the answer.
        after = [one for one in body if asking and asking[0].lineno <= one.lineno]
        after = [one for one in after if one not in rest]
        reason = "wrote no answer" if self._launch.as_main else "is for __main__ alone"
        notes = [LeftOut(file, one.lineno, _last_line(one), reason) for one in asking]
        if rest:
            notes.append(
                LeftOut(file, rest[0].lineno, _last_line(rest[-1]), self._how_it_stopped())
            )
        return after + rest, notes

    def _how_it_stopped(self) -> str:
        if isinstance(self.stop, TimeIsUp):
            return "did not end in time"
        assert self.stop
        if isinstance(self.stop, SystemExit):
            return "exited early"
        return f"raised {described(self.stop)}"

    @contextmanager
    def _environment(self, folder: Path) -> Iterator[None]:
        """Give the file its own arguments and streams, and `__main__`, where pickle will look."""
        as_main, command = self._launch.as_main, self._launch.command
        ours = sys.argv, sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"]
        with ExitStack() as stack:
            sys.argv = [self._file, *(command.arguments if command else ())]
            sys.stdin = stack.enter_context(Path(os.devnull).open())
            if command:
                stack.enter_context(chdir(folder))
                sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115  # Its loggers keep this.
            if as_main:
                sys.modules["__main__"] = self.modules.script
                self.modules.script.__name__ = "__main__"
            try:
                yield
            finally:
                sys.argv, sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"] = ours


def _last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def _asks_if_main(code: ast.AST) -> bool:
    return any(
        getattr(side, "id", "") == "__name__"
        for node in ast.walk(code)
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
    )


_scripts: dict[tuple[Path, Launch], Script] = {}
_loading = threading.RLock()


def run_script(file: str, launch: Launch, time_left: float) -> Script:
    path = expand_home(file).resolve()
    with _loading:
        script = _scripts.get((path, launch))
        if script is None or script.is_stale:
            script = Script(file, path, launch, time_left)
            if not (isinstance(script.stop, TimeIsUp) and time_left < launch.seconds):
                _scripts[path, launch] = script
    return script
