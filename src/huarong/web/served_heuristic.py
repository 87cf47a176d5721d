"""The heuristic that was named when the server started. No request can name another file."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import suppress
from pathlib import Path
from time import monotonic

from huarong.heuristics.specification import UsersFile
from huarong.puzzle import InputError
from huarong.runtime.processes import Processes
from huarong.runtime.system import expand_home
from huarong.web.workers import CHECK_SECONDS, Poll

GRACE_SECONDS = 0.5  # before a call that nobody wants is killed, since a new process takes a while
OVERTIME_SECONDS = 3  # beyond the server's limit, for a process to start and to give up by itself


class ServedHeuristic:
    """It runs in other processes, so that an endless loop or a crash there stops nothing here."""

    def __init__(self, spec: UsersFile, seconds: float) -> None:
        self.spec, self._seconds = spec, seconds + OVERTIME_SECONDS
        self._file = expand_home(spec.file)
        if not self._file.is_file():
            raise InputError("no such file", source=spec.file)
        self.name = self._file.name + spec.name.removeprefix(spec.file)
        self._idle: list[Processes] = []

    def version(self) -> str:
        """It changes whenever the file is saved, or a module beside it."""
        stamps = []
        for path in sorted({self._file, *self._file.parent.glob("*.py")}):
            with suppress(OSError):  # An editor may be replacing it just now.
                facts = path.stat()
                stamps.append((facts.st_mtime_ns, facts.st_size))
        return str(hash(tuple(stamps)))

    def run[Value](self, work: Callable[..., Value], poll: Poll) -> Value:
        """`work(heuristic, poll)`. A fault is an InputError, with its place in its `cause`."""
        try:
            process = self._idle.pop()
        except IndexError:
            process = Processes(1)
        future, began = process.submit(work, self.spec, _go_on), monotonic()
        try:
            while not wait([future], CHECK_SECONDS).done:
                if monotonic() > began + self._seconds:
                    raise InputError(f"{self.name} has not returned in {self._seconds:g} s")
                if monotonic() > began + GRACE_SECONDS:
                    poll(None)
        except BaseException:
            process.shutdown()
            raise
        self._idle.append(process)
        try:
            return future.result()
        except InputError as error:
            source = error.source and Path(error.source).name
            raise InputError(str(InputError(error.cause, error.line, source))) from None
        except BrokenExecutor as error:
            raise InputError(f"{self.name} failed: {error}") from None

    def close(self) -> None:
        while self._idle:
            self._idle.pop().shutdown()


def _go_on(progress: object) -> None:
    """The server stops a process by killing it."""
