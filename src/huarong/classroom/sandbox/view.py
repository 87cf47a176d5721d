"""What both sandboxes share: the files that a run may see, and a handle on its processes."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import Popen
from tempfile import gettempdir
from time import sleep
from typing import Any, NamedTuple

import psutil

from huarong.runtime.worker import kill_all

PACKAGE = Path(__file__).parents[2]
SYSTEM = "usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store"
SETTINGS = (
    *("alternatives", "ld.so.*", "localtime", "ssl/*.cnf"),
    *("java*", "python3*", "perl", "mono", "R"),
)
"""The files in /etc that languages need in order to start."""
PARTS_OF_PYTHON = "bin", "lib", "lib64", "pyvenv.cfg"


type StartProcess = Callable[..., Popen[Any]]
"""`Popen`, with the run's streams, folder and variables filled in."""
type Started = tuple[Popen[bytes], Callable[[], list[psutil.Process]]]
"""A run's first process, and a function that lists all the run's processes."""


def kill_and_wait(processes: Iterable[psutil.Process]) -> bool:
    """Return whether any was alive. A namespace's first process dies only after the others."""
    killed = kill_all(processes)
    for process in killed:
        with suppress(psutil.Error):
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                sleep(0.001)
    return bool(killed)


class View(NamedTuple):
    """The files that a run sees. Of the readable and hidden paths above one, the nearest wins."""

    readable: set[Path]
    hidden: set[Path]
    scratch: Path


def view_of(allowed: Iterable[Path], hidden: Iterable[Path], scratch: Path) -> View:
    # Other runs have their folders in the temporary one.
    hidden = {path for path in (*hidden, Path(gettempdir())) if path.exists()}
    return View({*_needed(), *allowed}, hidden, scratch)


@cache
def _needed() -> set[Path]:
    """The system's programs and libraries, and this Python with its packages."""
    paths = {Path("/", name) for name in SYSTEM}
    paths |= {path for pattern in SETTINGS for path in Path("/etc").glob(pattern)}
    homes = {Path(sys.prefix), Path(sys.base_prefix), *(one.parents[1] for one in _pythons())}
    paths |= {home / part for home in homes for part in PARTS_OF_PYTHON} | set(libraries())
    return {path for path in paths if path.exists()}


def _pythons() -> Iterator[Path]:
    """The path of this Python, and each path that it links to."""
    python = Path(sys.executable)
    yield python
    while python.is_symlink():
        yield (python := Path(os.path.normpath(python.parent / python.readlink())))


def libraries() -> list[Path]:
    """Where packages are installed. The rest of `sys.path` may be the user's own folders."""
    return [path for path in map(Path, sys.path) if path.name in ("site-packages", "dist-packages")]
