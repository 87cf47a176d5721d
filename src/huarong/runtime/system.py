"""All that huarong does differently on Windows or macOS. The sandboxes are for Linux alone."""

import errno
import io
import mmap
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from time import sleep
from typing import BinaryIO
lazy import ctypes
lazy import fcntl
lazy import glob
lazy import msvcrt
lazy import resource
lazy from pathlib import Path
lazy from subprocess import Popen

lazy import psutil

from huarong.puzzle import InputError

IS_WINDOWS = sys.platform == "win32"
LOCKED_BYTE = 1 << 40
"""Windows keeps readers from a locked byte, so the lock is on a byte past any file's end."""
PAUSES = 0.02, 0.1, 0.5
"""Seconds between tries to replace a file. Virus scanners hold each new file for a moment."""
ESCAPE_CODES = 4  # of a console's modes


def take_lock(file: BinaryIO) -> None:
    """Raises BlockingIOError or PermissionError if another has it."""
    if sys.platform == "win32":
        file.seek(LOCKED_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def replace(draft: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """Windows cannot replace a file while any program has it open."""
    for pause in PAUSES if IS_WINDOWS else ():
        with suppress(PermissionError):
            return os.replace(draft, target)  # noqa: PTH105
        sleep(pause)
    try:
        return os.replace(draft, target)  # noqa: PTH105
    except PermissionError:
        if IS_WINDOWS:
            raise OSError(errno.EBUSY, "another program has it open") from None
        raise


def sync_folder(path: os.PathLike[str]) -> None:
    """Make its names outlast a power cut. Windows cannot, nor can some network file systems."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def contents(file: io.BufferedReader) -> memoryview:
    """Mapped, so that processes share them; but Windows could not then delete the file."""
    if IS_WINDOWS:
        file.readinto(data := bytearray(os.fstat(file.fileno()).st_size))
        return memoryview(data)
    return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))


def exists(path: str | os.PathLike[str]) -> bool:
    """Windows drops a name's last dots, and `x/..` whole, so it finds the board `A./..` on disk."""
    if IS_WINDOWS:
        way = Path(path), *Path(path).parents
        if any(step.name.endswith(".") and step.name != ".." for step in way):
            return False
        return all(map(os.path.exists, way))
    return os.path.exists(path)  # noqa: PTH110  # Path's own fails on a long typed board


def expand_home(file: str) -> Path:
    """Only in its folder's name, since Windows would take `~ann.py` for the home of a user."""
    folder, name = os.path.split(file)
    return Path(os.path.expanduser(folder), name)  # noqa: PTH111  # Path's own can raise


def is_broken_pipe(error: BaseException) -> bool:
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (IS_WINDOWS and is_invalid)


def enable_escape_codes(terminal: int) -> bool:
    """Turn them on for this file descriptor, and say whether it then has them."""
    if sys.platform == "win32":
        calls, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal))
        is_console = calls.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(is_console and calls.SetConsoleMode(handle, mode.value | ESCAPE_CODES))
    return True


def expand_wildcards(words: Iterable[str]) -> list[str]:
    """As a shell has done already, except on Windows."""
    if not IS_WINDOWS:
        return list(words)
    matches = ((word, "*" in word and sorted(glob.glob(word))) for word in words)  # noqa: PTH207
    return [name for word, names in matches for name in names or [word]]


def shell_variable(name: str, value: str) -> str:
    """How a shell command names this variable, so that its value stays one word of text."""
    if not IS_WINDOWS:
        return f'"${name}"'
    if "\n" in value:
        raise InputError("Windows cannot pass several lines in a command; use {input}")
    if '"' in value or "%" in value:
        raise InputError(f"Windows cannot safely pass a quote or % in a command: {value}")
    return f'"%{name}%"'


def limited(command: Sequence[str] | str, seconds: int, written: int) -> Sequence[str] | str:
    """What `Popen` takes to run these words, or this line in the system's shell.

    Off Windows, a shell stays as the parent, and sets limits on CPU time and on the size of a file.
    Those hold even if we die.
    """
    if not IS_WINDOWS:
        words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
        ulimits = f"ulimit -t {seconds}; ulimit -f {written // 512}; ulimit -c 0"
        return ["/bin/sh", "-c", f'{{ {ulimits}; }} 2>/dev/null; "$@"; exit $?', "sh", *words]
    if not isinstance(command, str):
        return command
    # `cmd` would take the slash in ./solver for the start of an option.
    line = re.sub(r"(^|[&|(])\s*\./\S*", lambda program: program[0].replace("/", "\\"), command)
    return f'cmd.exe /d /s /c "{line}"'


def is_in_session(process: psutil.Process, leader: int) -> bool:
    return sys.platform != "win32" and os.getsid(process.pid) == leader


def wait_for(process: Popen[bytes]) -> tuple[float, int]:
    """Its CPU seconds and its peak bytes, with its children's; 0 for what is not known."""
    if sys.platform == "win32":
        process.wait()
        return 0, 0
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    # A child's peak memory starts at its parent's, so only a higher peak is really the child's.
    is_its_own = used.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    unit = 1 if sys.platform == "darwin" else 1024
    return used.ru_utime + used.ru_stime, unit * used.ru_maxrss * is_its_own


class CpuClock:
    """The CPU seconds of a family of processes, with those that have ended."""

    def __init__(self) -> None:
        self._last_seen: dict[psutil.Process, float] = {}

    def read(self, processes: Iterable[psutil.Process]) -> float:
        if sys.platform == "linux":  # Only there does a parent take over a dead child's time.
            self._last_seen.clear()
        for process in processes:
            with suppress(psutil.Error):
                self._last_seen[process] = sum(process.cpu_times()[:4])
        return sum(self._last_seen.values())
