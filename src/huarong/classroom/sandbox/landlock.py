"""Confinement by Landlock, which guards files and other processes, and seccomp for the rest.

Both bind only the thread that asks for them, and what it starts. So each run is started by a
thread of its own, and needs no launcher.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread, get_native_id
from time import sleep

import psutil
import py_landlock
from py_landlock import AccessFs, Scope
from py_landlock.prctl import set_no_new_privs

from huarong.classroom.sandbox import supervisor, system_calls
from huarong.classroom.sandbox.system_calls import LIBC, checked
from huarong.classroom.sandbox.view import PACKAGE, Started, StartProcess, View, kill_and_wait

assert sys.platform == "linux"

LEAST_ABI = 6
"""Under an earlier version of Landlock, a run could signal any process of the user's."""
EVERYTHING = AccessFs((AccessFs.IOCTL_DEV << 1) - 1)
READ = AccessFs.READ_FILE | AccessFs.EXECUTE
OWN = EVERYTHING ^ AccessFs.MAKE_CHAR ^ AccessFs.MAKE_BLOCK
DEVICES = "null", "zero", "full", "random", "urandom"
CAPABILITY_VERSION = 0x20080522
GROUP_LEADER = "/bin/sh", "-c", "trap '' HUP; read _; kill -KILL 0"
"""Leads the run's process group, and kills the group when our pipe closes, even if we crash."""
PAUSED = "/bin/sh", "-c", 'kill -STOP $$; exec "$@"', "sh"
"""Holds a command back until the thread that started it has ended."""


@contextmanager
def started(start: StartProcess, command: Sequence[str], view: View) -> Iterator[Started]:
    with _plain_errors(), ExitStack() as stack:
        stack.callback(os.close, rules := _ruleset(view))
        stack.callback(os.close, shared := os.open(view.scratch / "tmp", os.O_PATH))
        leader = Popen(GROUP_LEADER, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        stack.enter_context(leader)

        def confine() -> tuple[int, int]:
            _drop_privileges()
            py_landlock.restrict_self(rules, None)
            return system_calls.restrict(leader.pid), get_native_id()

        with ThreadPoolExecutor(1) as starter:
            requests, thread = starter.submit(confine).result()
            stack.callback(os.close, requests)
            # Popen's own calls need the supervisor too.
            serve = partial(supervisor.serve, requests, view.scratch, shared)
            (server := Thread(target=serve, daemon=True)).start()
            stack.callback(server.join)
            stack.callback(lambda: kill_and_wait(_group_members(leader.pid)))
            stack.callback(os.killpg, leader.pid, signal.SIGKILL)
            process = starter.submit(start, [*PAUSED, *command], process_group=leader.pid).result()
        # That thread shares our memory, and the run may look into whatever is confined with it.
        while Path(f"/proc/self/task/{thread}").exists():
            sleep(0.0001)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        os.kill(process.pid, signal.SIGCONT)
        yield process, partial(_group_members, leader.pid)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except py_landlock.LandlockError as error:
        raise OSError(str(error)) from error


def _group_members(leader: int) -> list[psutil.Process]:
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if pid != leader and os.getpgid(pid) == leader:
                found.append(psutil.Process(pid))
    return found


def _drop_privileges() -> None:
    """Root's capabilities would reach past Landlock."""
    set_no_new_privs()
    this_thread, none = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    checked(LIBC.capset(this_thread, none))


def _ruleset(view: View) -> py_landlock.RulesetFd:
    if py_landlock.get_abi_version() < LEAST_ABI:
        raise OSError("it needs Linux 6.12 or later")
    scopes = Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
    rules = py_landlock.create_ruleset(py_landlock.RulesetAttr(EVERYTHING, 0, scopes))
    for path, rights in _rights(view):
        with suppress(OSError):  # what we cannot reach, neither can the run
            # A link gets no rights: its target has its own, or is hidden.
            file = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            py_landlock.add_rule(rules, py_landlock.PathBeneathAttr(rights, file))
            os.close(file)
    return rules


def _rights(view: View) -> Iterator[tuple[Path, AccessFs]]:
    readable = {path.resolve() for path in (*view.readable, Path("/proc"))}
    hidden = {path.resolve() for path in view.hidden} - readable
    above_hidden = {parent for path in hidden for parent in path.parents}

    def around_hidden(path: Path) -> Iterator[Path]:
        """A rule holds for all that lies beneath, and no rule forbids."""
        if path in above_hidden:
            with suppress(OSError):
                for child in set(path.iterdir()) - hidden:
                    yield from around_hidden(child)
        else:
            yield path

    yield from ((part, READ) for path in readable for part in around_hidden(path))
    # Python finds a package by listing the folder that it is in.
    listed = readable | ({PACKAGE.parent.resolve()} if PACKAGE in view.readable else set())
    yield from ((path, AccessFs.READ_DIR) for path in listed if os.path.isdir(path))  # noqa: PTH112
    yield from ((Path("/dev", name), AccessFs.READ_FILE | AccessFs.WRITE_FILE) for name in DEVICES)
    yield view.scratch, OWN
