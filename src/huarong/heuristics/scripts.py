"""Running a user's Python file as a module, once for as long as it stays the same."""

import ast
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import NamedTuple

from huarong.heuristics.blame import Place, blame, described, where_raised
from huarong.puzzle import InputError

Trim = Callable[[list[ast.stmt]], list[ast.stmt]]


class _Script(NamedTuple):
    module: ModuleType
    sources: dict[Path, bytes]
    """The file, and those beside it that it imported."""


_scripts: dict[tuple[Path, Trim], _Script] = {}
_numbers = count(1)
_loading = RLock()


def run_script(file: str, trim: Trim = list) -> ModuleType:
    """The module that the file defines. `trim` chooses which of its statements run."""
    path = Path(file).expanduser().resolve()
    with _loading:
        script = _scripts.get((path, trim))
        if script is None or any(map(_has_changed, script.sources.items())):
            script = _scripts[path, trim] = _run(file, path, trim)
    return script.module


def _has_changed(source: tuple[Path, bytes]) -> bool:
    path, content = source
    return not path.is_file() or path.read_bytes() != content


def _run(file: str, path: Path, trim: Trim) -> _Script:
    if not path.is_file():
        raise InputError("this is a folder" if path.is_dir() else "no such file", source=file)
    sources = {path: path.read_bytes()}
    try:
        tree = ast.parse(sources[path], file)
        tree.body = trim(tree.body)
        code = compile(tree, file, "exec")
    except (SyntaxError, ValueError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise blame(cause, Place(file, getattr(error, "lineno", None))) from error

    # Dataclasses and pickle look a module up by its name, and many files are called hrd.py.
    module = ModuleType(f"_heuristic_{next(_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        with _no_input(file), _beside(path, module, sources):
            exec(code, vars(module))
    except SystemExit as error:
        cause = (
            'the file exits while loading; put its program under `if __name__ == "__main__":`, '
            "or for a course's hrd.py, add --course"
        )
        raise blame(cause, where_raised(error)) from error
    except Exception as error:
        raise blame(f"loading the file raised {described(error)}", where_raised(error)) from error
    return _Script(module, sources)


@contextmanager
def _no_input(file: str) -> Iterator[None]:
    """Our command line and standard input are not meant for the file."""
    ours = sys.argv, sys.stdin
    sys.argv, sys.stdin = [file], io.StringIO()
    try:
        yield
    finally:
        sys.argv, sys.stdin = ours


@contextmanager
def _beside(path: Path, module: ModuleType, sources: dict[Path, bytes]) -> Iterator[None]:
    """Let the file import its siblings, then forget them: the next file may have its own."""
    folder, known = str(path.parent), set(sys.modules)
    sys.modules.setdefault(path.stem, module)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        if folder not in sys.path:
            sys.path.append(folder)  # for imports inside its functions; last, to hide nothing
        for name in set(sys.modules) - known:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            package = path.parent / name.partition(".")[0]
            is_sibling = file == package.with_suffix(".py") or file.is_relative_to(package)
            if is_sibling and not name.startswith("huarong."):
                sources[file] = file.read_bytes()
                del sys.modules[name]
