"""Continuing a batch whose output file was left unfinished."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from huarong.batch.rows import JsonLines
from huarong.batch.task import Item
from huarong.puzzle import InputError

LONGEST_LINE = 1 << 28


class Resumed(NamedTuple):
    size: int
    """How many bytes of the file are whole and right. What follows them is a torn line."""
    statuses: Counter[str]
    items: Iterator[Item]
    """Those that are still to do."""


def resume(path: str, form: JsonLines, items: Iterator[Item]) -> Resumed:
    """Read the file beside the items. It is refused unless every line is the one expected."""
    statuses: Counter[str] = Counter()
    if not Path(path).is_file():
        return Resumed(0, statuses, items)
    with Path(path).open("rb") as file:
        header = file.read(len(form.header))
        if not form.header.encode().startswith(header):
            raise _foreign(path, 1)
        size = len(header) if len(header) == len(form.header) else 0
        for number, line in enumerate(_lines(file), 1 + bool(header)):
            item = next(items, None)
            if item is None:
                raise _foreign(path, number)
            opening = form.opening(item).encode()
            if not line.endswith(b"\n") and opening.startswith(line[: len(opening)]):
                return Resumed(size, statuses, chain([item], items))
            if not line.startswith(opening):
                raise _foreign(path, number)
            try:
                statuses[form.status_of(line.decode())] += 1
            except (ValueError, LookupError, csv.Error):
                raise _foreign(path, number) from None
            size += len(line)
    return Resumed(size, statuses, items)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.readline(LONGEST_LINE), b"")


def _foreign(path: str, line: int) -> InputError:
    cause = (
        "this line is not from a batch of these inputs and options, so the file was left as it "
        "is; name another, or replace it with --overwrite"
    )
    return InputError(cause, line, path)
