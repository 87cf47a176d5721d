"""The program of a worker process: take a call, send back its outcome, and so on."""

import os
import pickle
import signal
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends us
    calls: SimpleQueue[bytes] = SimpleQueue()
    with os.fdopen(os.dup(0), "rb") as source, os.fdopen(os.dup(1), "wb") as sink:
        # What a job prints or reads must not touch the pipes.
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        if hasattr(os, "register_at_fork"):  # a fork that held the pipe would hide our death
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, sink.fileno()))
        Thread(target=_listen, args=(source, calls), daemon=True).start()
        while True:
            try:
                outcome = pickle.dumps((pickle.loads(calls.get())(), None))
            except Exception as error:
                outcome = pickle.dumps((None, error))
            sink.write(outcome)
            sink.flush()


def _listen(source: BinaryIO, calls: "SimpleQueue[bytes]") -> None:
    """The pipe closes when the parent goes, however it goes. Then so do we, even in mid-job."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(source))
    os._exit(0)


if __name__ == "__main__":
    main()
