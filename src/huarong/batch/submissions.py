"""A folder of students' Python files, each with the modules beside it that it imports."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from huarong.batch.sources import files_in
from huarong.formats import files
from huarong.puzzle import InputError

LARGEST_FILE = 16_000_000
NO_HEURISTIC = "_|main$|read_from_file$|(test|print|show|display)_"
WRAPPED = r"\.(zip|ipynb|py\.txt)$"
HINTS = (
    "heur|estimat|manh[ae]t|man_?dist|(^|[._])h($|[_0-9]|val)",
    "advanced|custom|original",
    "^(?!.*(manh[ae]t|man_?dist))",
    "^(?!.*(a_?star|search|successor))",
)
"""Each in turn narrows down the names, unless it would leave none."""


class Submission(NamedTuple):
    file: str
    """Its path from the class's folder."""
    contents: dict[str, bytes] | InputError
    """Its own and its modules', by such paths."""


def submissions_in(folder: files.Path) -> Iterator[Submission]:
    """Every Python file; but in a student's own folder, none that another there imports."""
    root, found = Path(folder), list(files_in(folder))
    scripts = [path for path in found if isinstance(path, Path) and path.suffix.lower() == ".py"]
    if not scripts:
        raise InputError("this folder holds no Python files", source=str(folder))
    imports = {path: modules_of(path) for path in scripts}
    helpers = {
        module
        for path, modules in imports.items()
        for module in modules
        if module.parent != root and path not in imports.get(module, ())
    }
    handed_in = {path.relative_to(root).parts[0] for path in scripts}
    for path in found:
        if isinstance(path, InputError):
            yield Submission(Path(path.source or "").relative_to(root).as_posix(), path)
        elif path in imports and path not in helpers:
            yield Submission(path.relative_to(root).as_posix(), contents_of(path, root))
        elif (student := _student(path.relative_to(root))) and student not in handed_in:
            handed_in.add(student)
            yield Submission(student, InputError("no .py file was handed in", source=student))


def _student(file: Path) -> str | None:
    """The folder or archive that holds this file, if it may be someone's work."""
    is_work = len(file.parts) > 1 or re.search(WRAPPED, file.name.lower())
    return file.parts[0] if is_work else None


def contents_of(script: Path, root: Path) -> dict[str, bytes] | InputError:
    # One student's random.py must not take the place of Python's for the rest of the class.
    others = {root / f"{name}.py" for name in sys.stdlib_module_names}
    try:
        paths = {script} | modules_of(script) - others
        return {path.relative_to(root).as_posix(): _read(path) for path in paths}
    except InputError as error:
        return error


def modules_of(script: Path) -> set[Path]:
    """The modules and packages beside a script that it imports, at any remove."""
    found, waiting = {script}, [script]
    while waiting:
        for name in _imported_names(waiting.pop()):
            package = script.parent / name
            beside = {package.with_suffix(".py"), *package.rglob("*.py")} - found
            waiting += filter(Path.is_file, beside)
            found.update(waiting)
    return found - {script}


def _imported_names(script: Path) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(_read(script))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()  # Its own row will say what is wrong with it.
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return {name.partition(".")[0] for name in names}


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"the limit for a file is {LARGEST_FILE:,} bytes", source=str(path))
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", source=str(path)) from None


def find_function(source: bytes, file: str, methods: bool) -> str:
    """The one function that looks like the file's heuristic. It never picks among equals."""
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError):
        return ""  # Loading the file will say what is wrong with it.
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    for owner in body:
        if methods and isinstance(owner, ast.ClassDef):
            members = [node for node in owner.body if isinstance(node, ast.FunctionDef)]
            functions |= {f"{owner.name}.{node.name}": node for node in members}
    names = [name for name, node in functions.items() if not re.match(NO_HEURISTIC, node.name)]
    for hint in HINTS:
        names = [name for name in names if re.search(hint, name.lower())] or names
    # One that another of them calls is only a part of it.
    called = {word for name in names for word in _calls(functions[name]) - {functions[name].name}}
    names = [name for name in names if functions[name].name not in called] or names
    if len(names) != 1:
        among = f"among {', '.join(names)}" if names else "in a file with no function"
        raise InputError(f"cannot tell the heuristic {among}; give FOLDER:FUNCTION", source=file)
    return names[0]


def _calls(function: ast.FunctionDef) -> set[str]:
    callees = [node.func for node in ast.walk(function) if isinstance(node, ast.Call)]
    return {ast.unparse(callee).rpartition(".")[2] for callee in callees}
