"""How many threads to use."""

import os

MOST_THREADS = 64
MOST_BY_DEFAULT = 16


def thread_count(asked: int | None = None) -> int:
    if asked is not None:
        return min(asked, MOST_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_BY_DEFAULT)
