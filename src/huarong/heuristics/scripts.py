"""Running a user's Python file as a module, once for as long as it stays the same."""

import ast
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import NamedTuple

from huarong.heuristics.blame import Place, blame, described, where_raised
from huarong.heuristics.siblings import Siblings
from huarong.puzzle import InputError

Trim = Callable[[list[ast.stmt]], list[ast.stmt]]


class _Script(NamedTuple):
    module: ModuleType
    sources: dict[Path, bytes]
    """The file, and those beside it that it imported."""


_scripts: dict[tuple[Path, Trim], _Script] = {}
_loading = RLock()


def run_script(file: str, trim: Trim = list) -> ModuleType:
    """The module that the file defines. `trim` chooses which of its statements run."""
    path = Path(os.path.expanduser(file)).resolve()  # noqa: PTH111  # Path's own fails on ~ann.py
    with _loading:
        script = _scripts.get((path, trim))
        if script is None or any(map(_has_changed, list(script.sources.items()))):
            script = _scripts[path, trim] = _run(file, path, trim)
    return script.module


def _has_changed(source: tuple[Path, bytes]) -> bool:
    path, content = source
    return not path.is_file() or path.read_bytes() != content


def _run(file: str, path: Path, trim: Trim) -> _Script:
    if not path.is_file():
        raise InputError("this is a folder" if path.is_dir() else "no such file", source=file)
    source = path.read_bytes()
    try:
        tree = ast.parse(source, file)
        tree.body = trim(tree.body)
        code = compile(tree, file, "exec")
    except (SyntaxError, ValueError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise blame(cause, Place(file, getattr(error, "lineno", None))) from error

    siblings = Siblings(path)
    siblings.sources[path] = source
    try:
        with _no_input(file):
            exec(code, vars(siblings.script))
    except SystemExit as error:
        cause = (
            'the file exits while loading; put its program under `if __name__ == "__main__":`, '
            "or for a course's hrd.py, add --course"
        )
        raise blame(cause, where_raised(error)) from error
    except Exception as error:
        raise blame(f"loading the file raised {described(error)}", where_raised(error)) from error
    return _Script(siblings.script, siblings.sources)


@contextmanager
def _no_input(file: str) -> Iterator[None]:
    """Our command line and standard input are not meant for the file."""
    ours = sys.argv, sys.stdin
    sys.argv, sys.stdin = [file], io.StringIO()
    try:
        yield
    finally:
        sys.argv, sys.stdin = ours
