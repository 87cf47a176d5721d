"""What someone's code may see and do, and the choice of a sandbox to enforce it."""

import errno
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from huarong.classroom.sandbox import bubblewrap
from huarong.classroom.sandbox.view import Started, StartProcess, View, view_of
from huarong.puzzle import InputError
lazy from huarong.classroom.sandbox import landlock  # Its libraries are only on Linux.

KEPT_VARIABLES = "PATH", "LD_LIBRARY_PATH", "JAVA_HOME"

type Sandbox = Callable[[StartProcess, Sequence[str], View], AbstractContextManager[Started]]


class Confinement(NamedTuple):
    """Code may read the system's programs, Python and the `allowed` paths, but no `hidden` one."""

    allowed: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()

    def allows(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(one.resolve()) for one in self.allowed)

    def started(
        self, start: StartProcess, command: Sequence[str], scratch: Path
    ) -> AbstractContextManager[Started]:
        """Start a command so that it writes only in `scratch`."""
        return find_sandbox()(start, command, view_of(self.allowed, self.hidden, scratch))


def confinement_for(
    trust: bool, allow: Iterable[str | os.PathLike[str]], hide: Iterable[str | os.PathLike[str]]
) -> Confinement | None:
    if trust:
        return None
    allowed = tuple(Path(os.path.abspath(path)) for path in allow)  # noqa: PTH100  # drops `..`
    for path in allowed:
        if not path.exists():
            raise InputError("no such file or folder to allow", source=str(path))
    # The current folder may be /usr/src/app, but /usr/lib is no teacher's own.
    here = [Path.cwd()] if len(Path.cwd().parts) > 3 else []
    return Confinement(allowed, tuple(Path(path).resolve() for path in [*here, *hide]))


def variables(scratch: Path) -> dict[str, str]:
    """A confined run's environment variables. The user's own may hold secrets."""
    kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    return {**kept, "HOME": str(scratch / "tmp"), "LANG": "C.UTF-8"}


def sandbox_fault_in(printed: str) -> str | None:
    """A note if the sandbox, and not the student, may have made a run fail.

    Landlock refuses some harmless things, such as /tmp. The kernel does not tell us when, so we go
    by what the run printed.
    """
    for refusal in map(os.strerror, (errno.EACCES, errno.EPERM, errno.ENOSYS)):
        if refusal in printed and find_sandbox() is _landlock:
            return f"Landlock may have stopped it ({refusal.lower()}); mark it under bubblewrap"
    return None


def find_sandbox() -> Sandbox:
    """The first sandbox that works on this machine."""
    if isinstance(found := _sandbox_or_reason(), str):
        raise InputError(
            f"a class's code cannot be confined here: {found}.\n{bubblewrap.remedy()}"
            "To run the code with all your own rights instead, give --trust"
        )
    return found


@cache
def _sandbox_or_reason() -> Sandbox | str:
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    reasons = []
    for name, sandbox in ("bubblewrap", bubblewrap.started), ("Landlock", _landlock):
        try:
            _try_out(sandbox)
        except (OSError, ImportError, RuntimeError) as error:  # the last is for no libseccomp
            reasons.append(f"{name} does not work ({error})")
        else:
            return sandbox
    return ", and ".join(reasons)


def _landlock(
    start: StartProcess, command: Sequence[str], view: View
) -> AbstractContextManager[Started]:
    """A function of its own, so that Landlock's libraries load only if bubblewrap fails."""
    return landlock.started(start, command, view)


def _try_out(sandbox: Sandbox) -> None:
    start = partial(subprocess.Popen, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with TemporaryDirectory(prefix="huarong-") as scratch:
        Path(scratch, "tmp").mkdir()
        with sandbox(start, ["/bin/sh", "-c", ""], view_of((), (), Path(scratch))) as (process, _):
            said = process.communicate()[1].decode(errors="replace").strip()
    if process.returncode:
        raise OSError(said or f"code {process.returncode}")
