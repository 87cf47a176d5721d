"""What only a whole program may set up: its signal handlers, standard output and import hooks.

SIGTERM, SIGHUP and Ctrl-Break end a command as Ctrl-C does, so that the command cleans up. Standard
output is for results alone, whatever a user's code or its child processes write there.
"""

import _thread
import gc
import io
import mmap
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from threading import Timer
from time import monotonic

lazy import numpy as np

BLAS_ADDRESS_SPACE = 128 << 20
"""The bytes of address space that must be free for OpenBLAS, though it touches few of them."""
CLEAN_UP_SECONDS = 10
"""How long a terminated command may clean up, before the process exits anyway."""
IGNORE_CTRL_C_SECONDS = 2
"""How long further presses of Ctrl-C are ignored, so that they do not cut the clean-up short."""
STDOUT, STDERR = 1, 2

_is_terminating = False
_last_interrupt: float | None = None
_has_private_stdout = False


def enable_gc() -> None:
    """Imports leave no garbage, so the entry point disables collection until a command starts."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def limit_blas_memory() -> None:
    """Short of memory, NumPy's OpenBLAS would exit with code 1, which reads as "unsolvable"."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # It reserves memory for each thread.
    sys.meta_path.insert(0, _AddressSpaceCheck())


class _AddressSpaceCheck:
    """An import hook, so that it also sees the imports of libraries and of users' heuristics."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in ("numpy", "matplotlib"):
            try:
                mmap.mmap(-1, BLAS_ADDRESS_SPACE, access=mmap.ACCESS_COPY).close()
            except OSError as error:
                raise MemoryError(f"there is no room to load {name}") from error
        if name == "matplotlib":
            np.linalg.inv(np.eye(2))  # The first call reserves more: make it while there is room.


class Terminated(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.code = 128 + number


def handle_signals() -> None:
    """A signal that is ignored, as under nohup, stays ignored."""
    for number in [getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGBREAK")]:
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _interrupt_again
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_restore_default_signals)


def _restore_default_signals() -> None:
    """A child that a heuristic forks has nothing of ours to clean up."""
    for number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) is _terminate:
            signal.signal(number, signal.SIG_DFL)


def _interrupt(number: int, frame: object) -> None:
    global _last_interrupt
    if _last_interrupt is None or monotonic() > _last_interrupt + IGNORE_CTRL_C_SECONDS:
        _last_interrupt = monotonic()
        raise KeyboardInterrupt


def _interrupt_again(lost: sys.UnraisableHookArgs) -> None:
    """Python drops what a finalizer raises, so a Ctrl-C that lands in one is pressed again."""
    global _last_interrupt
    if lost.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(lost)
        return
    _last_interrupt = None
    later = Timer(0.05, _thread.interrupt_main)
    later.daemon = True
    later.start()


def was_interrupted() -> bool:
    return _last_interrupt is not None


def _terminate(number: int, frame: object) -> None:
    global _is_terminating
    if _is_terminating:  # `timeout` and a closing terminal both signal twice.
        return
    _is_terminating = True
    stop = Terminated(number)
    last_resort = Timer(CLEAN_UP_SECONDS, os._exit, [stop.code])  # A heuristic may catch anything.
    last_resort.daemon = True
    last_resort.start()
    raise stop


@contextmanager
def private_stdout() -> Iterator[None]:
    """Give `sys.stdout` a file descriptor of its own, for the whole of a program.

    Whatever exit handlers and C's buffers write afterwards goes to stderr.
    """
    global _has_private_stdout
    shared = sys.stdout
    if not isinstance(shared, io.TextIOWrapper) or sys.stderr is None:
        yield
        return
    sys.stdout = private = io.TextIOWrapper(
        os.fdopen(os.dup(STDOUT), "wb", buffering=0 if shared.write_through else -1),
        shared.encoding,
        line_buffering=shared.line_buffering,
        write_through=shared.write_through,
    )
    _has_private_stdout = True
    try:
        yield
    finally:
        _has_private_stdout = False
        sys.stdout = sys.stderr
        os.dup2(STDERR, STDOUT)
        with suppress(OSError):  # The command has reported the failed write.
            private.close()


@contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """Send all printing to stderr. Only code that took `sys.stdout` earlier still reaches it."""
    with redirect_stdout(sys.stderr):
        if not _has_private_stdout:
            yield
            return
        before = os.dup(STDOUT)
        os.dup2(STDERR, STDOUT)
        try:
            yield
        finally:
            with suppress(OSError, ValueError):
                if sys.__stdout__:
                    sys.__stdout__.flush()
            os.dup2(before, STDOUT)
            os.close(before)
