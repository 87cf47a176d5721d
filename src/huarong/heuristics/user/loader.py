"""`FILE.py:FUNCTION`: a heuristic from a user's file."""

import inspect
from functools import partial
from types import ModuleType
from typing import Any

from huarong.heuristics.user.analysis.objects import wrapped
from huarong.heuristics.user.coursework import COURSE_OBJECTS, Coursework
from huarong.heuristics.user.custom import Custom
from huarong.heuristics.user.flat_tuples import OfFlatTuple
from huarong.heuristics.user.global_goal import supplied, take_over_goal
from huarong.heuristics.user.left_out import report
from huarong.heuristics.user.scripts import run_script
from huarong.puzzle import InputError, choose

IS_COURSE_CODE = "this is course code; add --course board, state or auto"


def load_heuristic(spelling: str, course: str | None = None) -> Custom:
    """Load `FILE.py:FUNCTION` or `FILE.py:Class.method`.

    With `course`, it is a student's, and takes the file's own `board` or `state`, or a `tuple`.
    """
    file, _, name = spelling.rpartition(":")
    if not file.lower().endswith(".py"):
        file, name = spelling, ""
    script = run_script(file, is_course=course is not None)
    module = script.modules.script
    name = name.strip().removesuffix("()")
    if not name:
        listed = ", ".join(_functions(module)) or "none"
        raise InputError(f"name a function, as {file}:FUNCTION; the file has {listed}", source=file)
    try:
        owner, function = _look_up(module, name, file)
    except InputError:
        script.refuse_if_affected(name, [], [])  # what was left out may define it
        raise
    # Given one of our boards, course code may well return a number: the wrong one.
    if course is None and hasattr(module, "read_from_file") and hasattr(module, "Piece"):
        raise InputError(IS_COURSE_CODE, source=file)
    takes = None if course is None else choose("course object", course, COURSE_OBJECTS)
    if takes in (None, "tuple") and owner is not None:
        raise InputError(f"{name} needs an instance; name one, as OBJECT.method", source=file)
    heuristic, makers = Custom(function, spelling), []
    if takes == "tuple":
        heuristic = OfFlatTuple(function, spelling)
    elif takes is not None:
        heuristic = Coursework(function, spelling, module, owner, takes)
        makers = heuristic.makers()
    inner = [function, *wrapped(function)]
    check = partial(script.refuse_if_affected, name, [function, owner, *makers], [*inner, *makers])
    try:
        check()
    except InputError:
        if not (makers and take_over_goal(script)):
            raise
        check()
    if isinstance(heuristic, Coursework):
        heuristic.global_goal = supplied.get(script)
    elif script in supplied:
        raise InputError(IS_COURSE_CODE, source=file)
    report(script.left_out.values())
    return heuristic


def _look_up(module: ModuleType, name: str, file: str) -> tuple[type | None, Any]:
    """The function, and the class whose instance it needs as `self`, if it needs one."""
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
