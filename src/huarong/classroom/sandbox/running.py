"""Running someone's program in a scratch folder, within limits, and leaving nothing behind."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Literal, NamedTuple

import psutil

from huarong.classroom.sandbox.confinement import Confinement, sandbox_fault_in, variables
from huarong.classroom.sandbox.view import Started, StartProcess, kill_and_wait
from huarong.puzzle import InputError
from huarong.runtime import system
from huarong.runtime.folders import write_contents
from huarong.runtime.worker import process_tree

POLL_SECONDS = 0.05
"""How often a run's time, memory, files and processes are measured."""
WAIT_FACTOR, LEAST_WAIT_SECONDS = 10, 30
"""Code that sleeps or blocks is stopped after this many times its limit by the clock, or after
this many seconds if that is longer."""
MOST_WRITTEN = 1 << 30  # bytes
MOST_PROCESSES = 256
LEAST_FREE_DISK = 1 << 20
"""With fewer bytes free after a run, the disk counts as full."""
TAIL_BYTES, TAIL_LINES = 4000, 20
"""How much of the end of stderr is kept."""
RUN_VARIABLE = "HUARONG_RUN"
"""Identifies the processes of an unconfined run, even those that leave its session."""


class RunLimits(NamedTuple):
    seconds: float
    """CPU time, so that a busy machine fails no one."""
    memory: int
    confinement: Confinement | None


class ExceededLimit(NamedTuple):
    kind: Literal["time", "memory", "disk", "processes"]
    reason: str


class Usage(NamedTuple):
    """What a program has used, with all the processes that it started."""

    seconds: float = 0
    memory: int = 0
    written: int = 0
    processes: int = 0
    waited: float = 0


class RunResult(NamedTuple):
    code: int
    usage: Usage
    exceeded: ExceededLimit | None
    sandbox_fault: str | None
    """How the sandbox may have made the run fail."""


class Scratch:
    """A folder for one run: `work` is where the program starts, beside its three streams."""

    def __init__(self, root: Path, contents: Mapping[str, bytes]) -> None:
        self.root, self.work = root, root / "work"
        self.stdin, self.stdout, self.stderr = root / "stdin", root / "stdout", root / "stderr"
        self._started_in = self.work
        self.work.mkdir()
        (root / "tmp").mkdir()
        self.stdin.touch()
        write_contents(self.work, contents)

    def holds(self, path: Path) -> bool:
        """Is the path a regular file in here? A link could lead us out of the sandbox."""
        is_inside = Path(os.path.realpath(path)).is_relative_to(self.root)
        return is_inside and os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113

    def stderr_tail(self) -> str:
        """The end of what the program printed on stderr."""
        if not self.holds(self.stderr):
            return ""
        with self.stderr.open("rb") as file:
            file.seek(max(0, self.stderr.stat().st_size - TAIL_BYTES))
            text = file.read().decode(errors="replace").replace(f"{self._started_in}{os.sep}", "")
        return "\n".join(text.rstrip().splitlines()[-TAIL_LINES:])

    def run(
        self,
        command: Sequence[str] | str,
        limits: RunLimits,
        extra_variables: Mapping[str, str],
        where: str = "",
    ) -> RunResult:
        """Run some words, or a line for the shell, in the folder `where` of `work`."""
        confinement, self._started_in = limits.confinement, self.work / where
        inherited = variables(self.root) if confinement else os.environ
        ours = {
            "TMPDIR": str(self.root / "tmp"),
            RUN_VARIABLE: str(self.root),
            "OPENBLAS_NUM_THREADS": "1",
        }
        with (
            self.stdin.open("rb") as stdin,
            self.stdout.open("wb") as stdout,
            self.stderr.open("wb") as stderr,
            ThreadPoolExecutor(1) as waiter,
        ):
            start = partial(
                Popen,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self._started_in,
                env={**inherited, **ours, **extra_variables},
            )
            sandbox = confinement.started if confinement else _unconfined
            limited = system.limited(command, int(min(2 * limits.seconds + 5, 1e9)), MOST_WRITTEN)
            with sandbox(start, limited, self.root) as (process, members):
                started, usage, clock = monotonic(), Usage(), system.CpuClock()
                ending = waiter.submit(system.wait_for, process)
                try:
                    while not _exceeded(usage, limits) and not wait([ending], POLL_SECONDS).done:
                        seen = self._measure(members(), clock, monotonic() - started, limits.memory)
                        usage = _peak(usage, seen)
                finally:
                    kill_and_wait([] if ending.done() else members())
            usage = _peak(usage, Usage(*ending.result(), self._written()))
        exceeded = _exceeded(usage, limits)
        # A full disk must not count against the student.
        if not exceeded and shutil.disk_usage(self.root).free < LEAST_FREE_DISK:
            raise InputError("the disk of temporary files is full; free it, or set TMPDIR")
        sandbox_fault = (
            sandbox_fault_in(self.stderr_tail()) if confinement and process.returncode else None
        )
        return RunResult(process.returncode, usage, exceeded, sandbox_fault)

    def _measure(
        self,
        processes: list[psutil.Process],
        clock: system.CpuClock,
        waited: float,
        memory_limit: int,
    ) -> Usage:
        seconds, held = clock.read(processes), 0
        for one in processes:
            with suppress(psutil.Error):
                held += one.memory_info().rss
        if held > memory_limit and len(processes) > 1:
            held = _proportional_memory(processes)
        return Usage(seconds, held, self._written(), len(processes), waited)

    def _written(self) -> int:
        written = 0
        for parent, _, names in os.walk(self.root):
            for name in names:
                with suppress(OSError):
                    written += max(Path(parent, name).lstat().st_size, 4096)
        return written


@contextmanager
def scratch_with(contents: Mapping[str, bytes]) -> Iterator[Scratch]:
    with TemporaryDirectory(prefix="huarong-", ignore_cleanup_errors=True) as folder:
        yield Scratch(Path(folder).resolve(), contents)


@contextmanager
def _unconfined(start: StartProcess, command: Sequence[str], scratch: Path) -> Iterator[Started]:
    def is_ours(process: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            if process.status() == psutil.STATUS_ZOMBIE:
                return False
            is_in_session = system.is_in_session(process, first.pid)
            return is_in_session or process.environ().get(RUN_VARIABLE) == str(scratch)
        return False

    first = start(command, start_new_session=True)
    try:
        yield first, partial(process_tree, first.pid)
    finally:
        while kill_and_wait(filter(is_ours, psutil.process_iter())):
            pass  # A process may have started another meanwhile.


def _proportional_memory(processes: list[psutil.Process]) -> int:
    """The memory of the processes, with a shared page counted once. This is slow to measure."""
    shares, held = {}, 0
    for one in processes:
        with suppress(psutil.Error):
            found = one.memory_full_info()
            shares[one] = getattr(found, "pss", found.uss)
    for one in processes:
        # A process that has ended meanwhile has left its share to the others.
        with suppress(psutil.Error):
            resident = one.memory_info().rss
            held += min(shares.get(one, resident), resident)
    return held


def _peak(one: Usage, other: Usage) -> Usage:
    return Usage._make(map(max, one, other, strict=True))


def _exceeded(usage: Usage, limits: RunLimits) -> ExceededLimit | None:
    longest_wait = max(WAIT_FACTOR * limits.seconds, LEAST_WAIT_SECONDS)
    if usage.seconds > limits.seconds:
        return ExceededLimit("time", f"the time limit of {limits.seconds:g} s ran out")
    if usage.waited > longest_wait:
        return ExceededLimit("time", f"it was still waiting for something after {longest_wait:g} s")
    if usage.processes > MOST_PROCESSES:
        return ExceededLimit("processes", f"it ran more than {MOST_PROCESSES} processes at once")
    if usage.memory > limits.memory:
        return ExceededLimit(
            "memory", f"it took more than {limits.memory / 2**20:,.0f} MiB of memory"
        )
    if usage.written > MOST_WRITTEN:
        return ExceededLimit("disk", f"it wrote more than {MOST_WRITTEN / 2**20:,.0f} MiB")
    return None
