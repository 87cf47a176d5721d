"""A pytest plug-in. Asked for another process's CPU time, Wine 8 gives the caller's own.

So a process is charged all the time since it was first asked about.
"""

from time import monotonic

import psutil

first_seen = {}


def cpu_times(process):
    now = monotonic()
    return [now - first_seen.setdefault(process, now)]


psutil.Process.cpu_times = cpu_times
