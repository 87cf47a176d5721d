"""A pytest plug-in. Asked for another process's CPU time, Wine 8 gives the caller's own.

So a process is charged all the time since it was first asked about.
"""

import os
from functools import wraps
from time import monotonic

import psutil

first_seen = {}
usual = psutil.Process.cpu_times


@wraps(usual)
def cpu_times(process):
    if process.pid == os.getpid():
        return usual(process)
    now = monotonic()
    return usual(process)._replace(user=now - first_seen.setdefault(process, now), system=0)


psutil.Process.cpu_times = cpu_times
