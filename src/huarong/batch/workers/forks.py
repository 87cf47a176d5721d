"""A worker that is a copy of this process, and so need not import what we already have."""

import os
import signal
import sys
from contextlib import suppress

from huarong.batch.workers import worker


def is_safe() -> bool:
    """A lock that another thread held, in Python or in C, would stay locked in the copy. And where
    SIGCHLD is ignored, a dead child's number may pass to another process before we have waited."""
    if sys.platform == "linux" and signal.getsignal(signal.SIGCHLD) == signal.SIG_DFL:
        with suppress(OSError):
            return len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


class Fork:
    """It has as much of `Popen` as a `Worker` uses."""

    def __init__(self, scratch: str) -> None:
        (source, calls), (outcomes, sink) = os.pipe(), os.pipe()
        parent = os.getpid()
        try:
            self.pid = os.fork()
            if not self.pid:
                _keep_only(source, sink)
                worker.main(scratch)
        finally:
            if os.getpid() != parent:
                os._exit(1)  # The copy must never go on with the parent's work.
            os.close(source)
            os.close(sink)
        self.stdin, self.stdout = os.fdopen(calls, "wb"), os.fdopen(outcomes, "rb")

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def _keep_only(stdin: int, stdout: int) -> None:
    """Let go of the parent's files, locks and pipes. Their numbers stay taken, since objects that
    were copied may yet flush or close them."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    for number in map(int, os.listdir("/proc/self/fd")):  # noqa: PTH208
        if number > 1:
            os.dup2(nowhere, number)
