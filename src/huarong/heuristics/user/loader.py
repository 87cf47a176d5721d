"""`FILE.py:FUNCTION`: a heuristic from a user's file."""

import ast
import inspect
from math import inf
from types import ModuleType
from typing import Any

from huarong.heuristics.user.course import STARTER_CLASSES, Coursework, OfFlatTuple, reader_of
from huarong.heuristics.user.custom import (
    Adapted,
    Custom,
    Place,
    described,
    heuristic_error,
    signature_of,
    where_raised,
)
from huarong.heuristics.user.left_out import report
from huarong.heuristics.user.options import FileOptions
from huarong.heuristics.user.scripts import (
    PROGRAM_SECONDS,
    Command,
    Launch,
    Script,
    commands_for,
    run_script,
)
from huarong.heuristics.user.shared_names import ReachableObjects, shared_by
from huarong.puzzle import Board, InputError, Puzzle, choose
from huarong.runtime.limits import Limits

FOR_A_COURSE = "for a course's program, add --course or --adapter"


def load_heuristic(spelling: str, options: FileOptions, puzzle: Puzzle, limits: Limits) -> Custom:
    """Load `FILE.py:FUNCTION` or `FILE.py:Class.method`, for this puzzle."""
    file, _, name = spelling.rpartition(":")
    if not file.lower().endswith(".py"):
        file, name = spelling, ""
    name = name.strip().removesuffix("()")
    script = _run(file, options, puzzle, limits)
    module = script.modules.script
    try:
        owner, function = _look_up(module, name, file)
    except InputError:
        if script.stop and name:  # The file stopped before it defined the heuristic.
            hint = "" if options.adapter else "; for a program of 2022, use --adapter"
            raise _failure(script.stop, hint) from script.stop
        raise
    roots = [function, owner]
    heuristic: Custom
    if adapter := options.adapter:
        if isinstance(adapter, str):
            adapter = load_heuristic(adapter, FileOptions(), puzzle, limits).function
        heuristic = Adapted(function, spelling, adapter, module)
        roots += [adapter, module, *filter(inspect.isclass, vars(module).values())]
    elif options.course in (None, "tuple"):
        if not options.course and _takes_its_own_object(function, module):
            cause = f"{name} seems to take the file's own objects, not huarong's Board"
            raise InputError(
                f"{cause}; add --course board, state or auto, or --adapter", source=file
            )
        if owner is not None:
            cause = f"{name} needs an instance; name one as OBJECT.method, or use --adapter"
            raise InputError(cause, source=file)
        heuristic = (OfFlatTuple if options.course else Custom)(function, spelling)
    else:
        heuristic = Coursework(function, spelling, module, owner, str(options.course))
        heuristic.for_puzzle(puzzle)  # A file of another year is told so first.
        roots += [reader_of(module), *map(vars(module).get, STARTER_CLASSES)]
    if options.main is None:
        _refuse_if_changeable(script, name, function, roots)
    report(script.not_run()[1])
    return heuristic


def _run(file: str, options: FileOptions, puzzle: Puzzle, limits: Limits) -> Script:
    """Run a program on each of its course's command lines until it answers; import other files."""
    commands: tuple[Command | None, ...] = (Command() if options.is_confined else None,)
    if options.course or options.adapter:
        commands = commands_for(puzzle, may_be_2022=bool(options.adapter))
    as_main = options.main == "run" or (options.main is None and commands[0] is not None)
    seconds = PROGRAM_SECONDS if commands[0] and options.main != "run" else inf
    scripts = []
    for command in commands:
        launch = Launch(as_main, command, bool(command) and not options.is_copy, seconds)
        scripts.append(script := run_script(file, launch, limits.time_left))
        limits.check(0, 0)
        if script.has_answered:
            return script
    script = min(scripts, key=lambda one: isinstance(one.stop, SystemExit))
    if script.stop and not commands[0] and not (as_main and script.exited_with_zero):
        hint = f'; put any program under `if __name__ == "__main__":`, or {FOR_A_COURSE}'
        raise _failure(script.stop, "" if as_main else hint) from script.stop
    return script


def _takes_its_own_object(function: Any, module: ModuleType) -> bool:
    """Given one of our boards, such code may well return a number: the wrong one."""
    if hasattr(module, "read_from_file") and hasattr(module, "Piece"):
        return True
    classes = [one for one in vars(module).values() if inspect.isclass(one)]
    own = {one.__name__.lower() for one in classes if one.__module__ == module.__name__}
    if not (own and inspect.isfunction(function)):
        return False
    first = [*signature_of(function).parameters.values()][:1]
    hints = [getattr(one.annotation, "__name__", one.annotation) for one in first]
    names = {str(name).lower() for name in [*hints, *(one.name for one in first)]}
    return bool(own & names) and Board not in [one.annotation for one in first]


def _failure(stop: BaseException, hint: str) -> InputError:
    if isinstance(stop, SystemExit):
        return heuristic_error(f"the file exits while loading{hint}", where_raised(stop))
    hint *= not isinstance(stop, ImportError | NameError)
    return heuristic_error(f"loading the file raised {described(stop)}{hint}", where_raised(stop))


def _refuse_if_changeable(script: Script, name: str, function: Any, roots: list[Any]) -> None:
    """A verdict must be about the code as it really runs."""
    statements, notes = script.not_run()
    if not statements or name in script.unchangeable:
        return
    heuristic = ReachableObjects(script.modules, roots, None)
    heuristic.variables.update(name.split("."))
    # A program's calls of the heuristic do no more than ours, unless they can pass it more.
    inner = inspect.unwrap(function)
    skipped = inner if inspect.isfunction(inner) and not inner.__defaults__ else None
    for statement in statements:
        code = compile(ast.Module([statement], []), notes[0].source, "exec")
        if shared := shared_by(ReachableObjects(script.modules, [code], skipped), heuristic):
            raise heuristic_error(
                f"{name} uses {shared}, which this statement may change; huarong did not run all "
                f"of {notes[-1]}. Give --main run to run it first, or --main skip to leave it out",
                Place(notes[0].source, statement.lineno),
            )
    script.unchangeable.add(name)


def _look_up(module: ModuleType, name: str, file: str) -> tuple[type | None, Any]:
    """The function, and the class whose instance it needs as `self`, if it needs one."""
    if not name:
        listed = ", ".join(_functions(module)) or "none"
        raise InputError(f"name a function, as {file}:FUNCTION; the file has {listed}", source=file)
    found: Any = module
    for part in name.split("."):
        owner = found
        if inspect.isclass(owner) and part.startswith("__") and not part.endswith("__"):
            part = f"_{owner.__name__}{part}"  # as Python renames a private method
        if not hasattr(owner, part):
            raise InputError(_missing(module, name), source=file)
        found = getattr(owner, part)
    found = found.fget if isinstance(found, property) else found
    if not callable(found):
        raise InputError(f"{name} is not a function", source=file)
    is_unbound = inspect.isclass(owner) and not isinstance(
        inspect.getattr_static(owner, part), staticmethod | classmethod
    )
    return owner if is_unbound else None, found


def _missing(module: ModuleType, name: str) -> str:
    functions = _functions(module)
    methods = [known for known in functions if known.endswith(f".{name}")]
    if not functions:
        return "the file defines no function"
    try:
        meant = methods[0] if methods else choose("function", name, functions)
    except InputError as error:
        return error.cause
    return f"unknown function {name!r}; did you mean {meant!r}?"


def _functions(module: ModuleType) -> list[str]:
    """The functions and methods that the file itself defines."""
    names = []
    for name, thing in vars(module).items():
        if not callable(thing) or getattr(thing, "__module__", None) != module.__name__:
            continue
        if inspect.isclass(thing):
            members = inspect.getmembers(thing, inspect.isroutine)
            names += [f"{name}.{method}" for method, _ in members if not method.endswith("__")]
        else:
            names.append(name)
    return names
