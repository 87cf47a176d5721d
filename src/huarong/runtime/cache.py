"""The folder of stored tables.

A file is a table's bytes, then a checksum of those, of its name, of the format's version and of the
byte order. So a damaged, stale or foreign file is never used; and no failure here is an error,
since a table can always be built again.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
lazy import logging

from xxhash import xxh3_128
lazy from platformdirs import user_cache_path

from huarong.puzzle import InputError
from huarong.runtime.amounts import in_units, size
from huarong.runtime.files import try_lock, writing_atomically
from huarong.runtime.system import contents

VERSION = 1
CHECKSUM_BYTES = 16
DEFAULT_CAP = "4G"
ABANDONED_SECONDS = 3600
"""A half-written file that has not changed for this long is removed."""


class StoredTable(NamedTuple):
    name: str
    path: Path
    bytes: int
    last_used: float
    """In seconds since the epoch."""


def cache_folder() -> Path:
    if chosen := os.environ.get("HUARONG_CACHE"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  # Path's own can raise
    return user_cache_path("huarong", appauthor=False)


def cache_cap() -> int:
    try:
        return size(os.environ.get("HUARONG_CACHE_SIZE") or DEFAULT_CAP)
    except ValueError as error:
        raise InputError(str(error), source="HUARONG_CACHE_SIZE") from None


def stored_tables() -> list[StoredTable]:
    """The stored tables of every version, least recently used first."""
    found = []
    for path in _files("huarong-*.table"):
        with suppress(OSError):
            facts = path.stat()
            name = path.stem.removeprefix("huarong-")
            found.append(StoredTable(name, path, facts.st_size, facts.st_mtime))
    return sorted(found, key=lambda table: table.last_used)


def clear_cache() -> list[StoredTable]:
    """Remove the stored tables, and return what they were. A search that is using one goes on."""
    tables = stored_tables()
    for table in tables:
        table.path.unlink(missing_ok=True)
    for path in _files("huarong-*.lock"):
        with suppress(OSError):  # Windows keeps the lock of a table that is being built.
            path.unlink()
    _remove_abandoned_drafts()
    return tables


def is_stored(name: str) -> bool:
    return os.path.isfile(_path(name))  # noqa: PTH113  # Path's own can raise


def load(name: str) -> memoryview | None:
    """The table, if it is stored and sound."""
    try:
        with _path(name).open("rb") as file:
            whole = contents(file)
    except OSError, ValueError:
        return None
    table = whole[:-CHECKSUM_BYTES]
    if whole[-CHECKSUM_BYTES:] != _checksum(name, table):
        return None
    with suppress(OSError):
        os.utime(_path(name))
    return table


def store(name: str, table: memoryview) -> None:
    """Store a table. The least recently used ones are removed to keep the cache under its cap."""
    others = [other for other in stored_tables() if other.path != _path(name)]
    room = cache_cap() - table.nbytes - CHECKSUM_BYTES
    if room < 0:
        return
    try:
        _remove_abandoned_drafts()
        while sum(other.bytes for other in others) > room:
            others.pop(0).path.unlink(missing_ok=True)
        with writing_atomically(_path(name), binary=True) as file:
            file.write(table)
            file.write(_checksum(name, table))
    except OSError, InputError:
        return
    logging.getLogger("huarong.cache").warning(announcement(_path(name), table.nbytes))


def announcement(path: Path, stored_bytes: int) -> str:
    return f"Stored a table of {in_units(stored_bytes)} for later runs: {path}"


@contextmanager
def building(name: str) -> Iterator[bool]:
    """Lock a table while it is built. Gives False if another process or thread holds the lock."""
    with ExitStack() as held:
        try:
            cache_folder().mkdir(parents=True, exist_ok=True)
            is_ours = try_lock(held.enter_context(_path(name).with_suffix(".lock").open("ab")))
        except OSError:
            is_ours = True
        yield is_ours


def _path(name: str) -> Path:
    return cache_folder() / f"huarong-v{VERSION}-{name}.table"


def _checksum(name: str, table: memoryview) -> bytes:
    checksum = xxh3_128(f"huarong {VERSION} {sys.byteorder} {name}\n".encode())
    checksum.update(table)
    return checksum.digest()


def _files(pattern: str) -> list[Path]:
    try:
        return list(cache_folder().glob(pattern))
    except OSError:
        return []


def _remove_abandoned_drafts() -> None:
    """A process that is killed as it writes leaves a temporary file behind."""
    for path in _files(".huarong-*.tmp"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                path.unlink()
