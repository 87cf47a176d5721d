"""Reading and writing files, with every failure as an InputError."""

# Importing pathlib would slow the start of every command.
# ruff: noqa: PTH101, PTH105, PTH108, PTH110, PTH112, PTH116, PTH118, PTH119, PTH120, PTH123

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TextIO, TypeAlias

from huarong.formats.lines import MAX_TEXT, check_text, numbered
from huarong.puzzle import InputError

Path: TypeAlias = str | os.PathLike[str]

MAX_SOLUTION = 16_000_000


def name_of(source: Path) -> str:
    return "<stdin>" if source == "-" else os.fspath(source)


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)


def is_file(path: Path) -> bool:
    """Pipes and devices count."""
    return os.path.exists(path) and not is_folder(path)


@contextmanager
def _reading(source: Path) -> Iterator[TextIO]:
    """Bytes that are not UTF-8 pass as surrogates, so that they spoil only their own puzzle."""
    name = name_of(source)
    if source != "-" and is_folder(source):
        raise InputError("this is a folder, not a file; `huarong batch` takes folders", None, name)
    try:
        if source != "-":
            with open(source, encoding="utf-8-sig", errors="surrogateescape") as file:
                yield file
        elif sys.stdin is None:
            raise InputError("it is closed", source=name)
        else:
            file = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
            try:
                yield file
            finally:
                file.detach()
    except InputError as error:
        raise InputError(error.cause, error.line, name) from None
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError("no such file", source=name) from None
    except OSError as error:
        raise InputError(f"cannot read it: {_reason(error)}", source=name) from None


def read_lines(source: Path) -> Iterator[str]:
    """The lines of a file of any length, or of standard input for `-`."""
    with _reading(source) as file:
        while line := file.readline(MAX_TEXT):
            if len(line) == MAX_TEXT:
                check_text([(1, line.rstrip())])
                raise InputError(f"a line is too long; the limit is {MAX_TEXT:,} characters")
            yield line


def read_text(source: Path, limit: int = MAX_SOLUTION) -> str:
    """The whole text of a file, such as a solution, or of standard input for `-`."""
    with _reading(source) as file:
        text = file.read(limit + 1)
        if len(text) > limit:
            raise InputError(f"this file is too long; the limit is {limit:,} characters")
        check_text(list(numbered(text.splitlines())))
        return text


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
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                os.unlink(draft)
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = "no such folder" if isinstance(error, FileNotFoundError) else _reason(error)
        raise InputError(f"cannot write it: {reason}", source=os.fspath(path)) from None


def _is_stream(path: Path) -> bool:
    """Is it nothing to replace: a device, a pipe, a folder, or our own output by another name?"""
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


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
