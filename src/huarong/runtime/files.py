"""Writing a file whole or not at all, and by one writer at a time."""

# Importing pathlib would slow the start of every command.
# ruff: noqa: PTH101, PTH108, PTH110, PTH116, PTH118, PTH119, PTH120, PTH123

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, BinaryIO

from huarong.puzzle import InputError
from huarong.runtime import output_guard, system

type Path = str | os.PathLike[str]


def write_atomically(path: Path, data: str | bytes) -> None:
    with writing_atomically(path, binary=isinstance(data, bytes)) as file:
        file.write(data)


@contextmanager
def writing_atomically(path: Path, *, binary: bool = False) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` only once it is whole. Text is UTF-8 with LF."""
    how: dict[str, Any] = {} if binary else {"encoding": "utf-8", "newline": "\n"}
    kind = "b" if binary else ""
    try:
        if _is_stream(path):
            with open(path, "a" + kind, **how) as file:
                yield file
            return
        target = os.path.realpath(path)
        if os.path.exists(target) and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = os.path.join(os.path.dirname(target), f".huarong-{os.urandom(8).hex()}.tmp")
        try:
            with open(draft, "x" + kind, **how) as file:
                with suppress(FileNotFoundError):
                    os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
                yield file
            output_guard.check()
            system.replace(draft, target)
        finally:
            with suppress(OSError):
                os.unlink(draft)
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = "no such folder" if error.errno == errno.ENOENT else error.strerror or str(error)
        raise InputError(f"cannot write it: {reason.lower()}", source=os.fspath(path)) from None


def _is_stream(path: Path) -> bool:
    """Is the path a device, a pipe, a folder or our own output, none of which can be replaced?"""
    if not os.path.basename(path):
        return True
    if not os.path.exists(path):
        return False
    found = os.stat(path)
    for output in (1, 2):
        with suppress(OSError):
            if os.path.samestat(found, os.fstat(output)):
                return True
    return not stat.S_ISREG(found.st_mode)


def lock(file: BinaryIO) -> None:
    """Lock the file until it is closed or this process dies. Fail if it is locked already."""
    if not try_lock(file):
        cause = "another run is writing this file; wait for it, or name another"
        raise InputError(cause, source=str(file.name))


def try_lock(file: BinaryIO) -> bool:
    with suppress(OSError):  # Some network file systems have no locks.
        try:
            system.take_lock(file)
        except BlockingIOError, PermissionError:
            return False
    return True
