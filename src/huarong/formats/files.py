"""Reading files, with every failure as an InputError."""

# Importing pathlib would slow the start of every command.
# ruff: noqa: PTH112, PTH123

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TextIO, cast

from huarong.formats.lines import MAX_TEXT, check_text
from huarong.puzzle import InputError
from huarong.runtime.system import exists

type Path = str | os.PathLike[str]

_UTF_8 = "utf-8-sig", "surrogateescape"  # so that a bad byte spoils only its own line
_DECODINGS = dict.fromkeys([b"\xff\xfe", b"\xfe\xff"], ("utf-16", "replace"))
"""The encoding and its error handler, by byte-order mark."""


def name_of(source: Path) -> str:
    return "<stdin>" if source == "-" else os.fspath(source)


def is_folder(path: Path) -> bool:
    return exists(path) and os.path.isdir(path)


def is_file(path: Path) -> bool:
    """Pipes and devices count."""
    return exists(path) and not os.path.isdir(path)


@contextmanager
def _reading(source: Path) -> Iterator[TextIO]:
    name = name_of(source)
    if source != "-" and is_folder(source):
        raise InputError("this is a folder, not a file; `huarong batch` takes folders", None, name)
    if source == "-" and sys.stdin is None:
        raise InputError("standard input is closed", source=name)
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as raw:
            buffered = io.BufferedReader(cast(io.RawIOBase, raw))
            text = io.TextIOWrapper(buffered, *_DECODINGS.get(buffered.peek(2)[:2], _UTF_8))
            try:
                yield text
            finally:
                text.detach()  # which leaves standard input open
                buffered.detach()
    except InputError as error:
        raise InputError(error.cause, error.line, name) from None
    except FileNotFoundError, NotADirectoryError, ValueError:
        raise InputError("no such file", source=name) from None
    except OSError as error:
        raise InputError(
            f"cannot read it: {str(error.strerror or error).lower()}", source=name
        ) from None


def read_lines(source: Path) -> Iterator[str]:
    """The lines of a file of any length, or of standard input for `-`."""
    with _reading(source) as file:
        while line := file.readline(MAX_TEXT):
            if len(line) == MAX_TEXT:
                check_text([(1, line.rstrip())])
                raise InputError(f"a line is too long; the limit is {MAX_TEXT:,} characters")
            yield line


def read_text(source: Path, limit: int, enough: int | None = None) -> str:
    """The whole text of a file or of `-`; or only its start, if it is longer than `enough`."""
    with _reading(source) as file:
        text = file.read(min(enough or limit, limit) + 1)
        if len(text) > limit:
            raise InputError(f"this file is too long; the limit is {limit:,} characters")
        if "\0" in text:
            check_text([(1, text)])
        return text
