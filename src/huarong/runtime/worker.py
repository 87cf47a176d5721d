"""A worker process: how it is started and killed, and the loop in which it answers calls."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import BinaryIO
lazy from shutil import rmtree

lazy import psutil

from huarong.puzzle import InputError


def outcome_only[T](item: object, outcome: T) -> T:
    return outcome


def run_chunk[Item, T, Row](
    work: Callable[[Item], T],
    failed: Callable[[Item, Exception], T],
    to_row: Callable[[Item, T], Row],
    chunk: list[Item],
    limit: float,
) -> tuple[list[Row], float]:
    """The rows of as many items as start within `limit` seconds, and the time that they took."""
    outcomes, started = [], perf_counter()
    for item in chunk:
        try:
            outcomes.append(work(item))
        except Exception as error:
            outcomes.append(failed(item, error))
        if perf_counter() - started > limit:
            break
    # Making the rows together takes half the time, since that code stays in the processor's cache.
    return list(map(to_row, chunk, outcomes, strict=True)), perf_counter() - started


def error_message(error: BaseException) -> str:
    """What an item's row says of the error that it ended with."""
    if type(error).__name__ == "KilledWorker":  # Dask's own message names our internals
        return "each worker that took it died"
    if isinstance(error, OSError) and error.strerror and not error.filename:
        return error.strerror
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


def main(scratch: str) -> None:
    # A signal to the whole process group is meant for the parent, which then kills its workers.
    for name in "SIGINT", "SIGHUP", "SIGBREAK":
        signal.signal(getattr(signal, name, signal.SIGINT), signal.SIG_IGN)
    calls: SimpleQueue[bytes] = SimpleQueue()
    with os.fdopen(os.dup(0), "rb") as source, os.fdopen(os.dup(1), "wb") as sink:
        # What a job prints or reads must not touch the pipes.
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        if hasattr(os, "register_at_fork"):  # a fork that held the pipe would hide our death
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, sink.fileno()))
        Thread(target=_listen, args=(source, calls, scratch), daemon=True).start()
        while True:
            try:
                outcome = pickle.dumps((pickle.loads(calls.get())(), None))
            except Exception as error:
                outcome = pickle.dumps((None, error))
            with suppress(OSError):  # the parent has gone, and the listener is clearing up
                sink.write(outcome)
                sink.flush()


def _listen(source: BinaryIO, calls: SimpleQueue[bytes], scratch: str) -> None:
    """Queue the calls. The pipe closes when the parent dies; then exit, even in mid-job."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(source))
    try:
        kill_all(process_tree(os.getpid())[1:])
        rmtree(scratch, ignore_errors=True)
    finally:
        os._exit(0)


def python_command(module: str, path: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The command and the variables that run a module in a new Python, with this import path."""
    # With -P, a random.py in the current folder does not hide Python's.
    variables = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, path))}
    return [sys.executable, "-P", "-m", module], variables


def process_tree(pid: int) -> list[psutil.Process]:
    """A process and its descendants. On Windows, python.exe may only start the real one."""
    with suppress(psutil.Error):
        top = psutil.Process(pid)
        return [top, *top.children(recursive=True)]
    return []


def kill_all(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    """Send each process a kill signal, and return those that were still there to get it."""
    killed = []
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
            killed.append(process)
    return killed


if __name__ == "__main__":
    main(sys.argv[1])
