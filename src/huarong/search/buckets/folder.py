"""A checkpoint: the layers of a search in a folder, and a record of how far it has got.

A file is never changed. A layer's files reach the disk before the record that names the layer, and
old ones are deleted only after that. So whenever the search stops, its last record still holds.
"""

import errno
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Collection, Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_intdigest

from huarong.puzzle import InputError
from huarong.runtime.amounts import in_units
from huarong.runtime.files import try_lock
from huarong.runtime.limits import OutOfDisk
from huarong.runtime.system import replace, sync_folder
from huarong.search.buckets.layers import BucketPart, Layer, LayerFiles, LayerStore, layer_of

FORMAT, VERSION = "huarong layers", 1
RECORD, DRAFT, LOCK = "huarong-search.json", "huarong-search.draft", "huarong-search.lock"
OUR_FILES = re.compile(r"(start|goal)-\d+\.([0-9a-f]{16}\.keys|index)")
WITH_CHECKSUM: dict[int, int] = {zstd.CompressionParameter.checksum_flag: True}
SHARE_OF_FREE_DISK = 0.8  # that a search may take


class CheckpointFiles(LayerFiles):
    def __init__(self, path: Path) -> None:
        self.path = path

    def write(self, name: str, data: bytes) -> None:
        with self.reporting(), (self.path / name).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def read(self, part: BucketPart) -> bytes:
        with self.reporting(), open(f"{self.path}/{part.file}", "rb", 0) as file:  # noqa: PTH123
            file.seek(part.offset)
            data = file.read(part.length)
        if self.checksum(data) != part.checksum:
            raise self.refusal(f"this checkpoint is damaged, in {part.file}")
        return data

    def checksum(self, data: bytes | memoryview) -> int:
        return xxh3_64_intdigest(data)

    def ours(self) -> list[str]:
        return [entry.name for entry in os.scandir(self.path) if OUR_FILES.fullmatch(entry.name)]

    def keep_only(self, layers: Collection[str]) -> None:
        for name in self.ours():
            if layer_of(name) not in layers:
                (self.path / name).unlink(missing_ok=True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise OutOfDisk("the disk is full; make room, and run it again") from None
            name = Path(error.filename or self.path).name
            cause = f"cannot use {name}: {str(error.strerror).lower()}"
            raise InputError(cause, source=str(self.path)) from None

    def refusal(self, cause: str) -> InputError:
        return InputError(f"{cause}; name another folder", source=str(self.path))


class CheckpointFolder(LayerStore):
    files: CheckpointFiles
    disk_used: int

    def __init__(
        self, files: CheckpointFiles, puzzle: str, max_disk: int | None, poll: Callable[[], object]
    ) -> None:
        """`puzzle` is a digest of all that gives the keys their meaning."""
        super().__init__(files)
        self._puzzle, path = puzzle, files.path
        self._sizes: dict[str, int] = {}
        """The bytes of each layer that the record names."""
        if path.exists() and not path.is_dir():
            raise self.files.refusal("this search keeps its checkpoint in a folder, not a file")
        with self.files.reporting(), ExitStack() as on_failure:
            path.mkdir(parents=True, exist_ok=True)
            self._lock = on_failure.enter_context((path / LOCK).open("ab"))
            if not try_lock(self._lock):
                raise self.files.refusal("another run is using this checkpoint")
            self._open(poll)
            on_failure.callback((path / DRAFT).unlink, missing_ok=True)
            self.files.keep_only(self._sizes)  # first, in case what was left has filled the disk
            self.commit(self.progress, list(self._sizes))
            free = int(SHARE_OF_FREE_DISK * shutil.disk_usage(path).free)
            self._most = max_disk or self.disk_used + free
            on_failure.pop_all()

    def save(self, name: str, layer: Layer) -> None:
        index = zstd.compress(json.dumps(layer).encode(), options=WITH_CHECKSUM)
        self.files.write(f"{name}.index", index)
        self._sizes[name] = self._size_of(name, layer)

    def load(self, name: str) -> Layer:
        with self.files.reporting():
            index = (self.files.path / f"{name}.index").read_bytes()
        try:
            bounds, parts, sample, stride = json.loads(zstd.decompress(index))
        except zstd.ZstdError, ValueError:
            raise self.files.refusal(f"this checkpoint is damaged, in {name}.index") from None
        parts = [[BucketPart(sys.intern(file), *rest) for file, *rest in each] for each in parts]
        return Layer(list(map(tuple, bounds)), parts, list(map(tuple, sample)), stride)

    def note_written(self, size: int) -> None:
        self.disk_used += size
        if self.disk_used > self._most:
            raise OutOfDisk(f"the search needs more than {in_units(self._most)} of disk")

    def commit(self, progress: dict[str, Any], needed: Collection[str]) -> None:
        sizes = {name: self._sizes[name] for name in needed}
        record = {"format": FORMAT, "version": VERSION, "puzzle": self._puzzle}
        record |= {"layers": sizes, "progress": progress}
        self.files.write(DRAFT, json.dumps(record | {"checksum": _checksum(record)}).encode())
        with self.files.reporting():
            sync_folder(self.files.path)
            replace(self.files.path / DRAFT, self.files.path / RECORD)
            sync_folder(self.files.path)
            self._sizes, self.disk_used = sizes, sum(sizes.values())
            self.files.keep_only(sizes)

    def close(self) -> None:
        """Delete what was written of an unfinished layer."""
        with self._lock, suppress(OSError, InputError):
            (self.files.path / DRAFT).unlink(missing_ok=True)
            # Read afresh, since Ctrl-C may have come in the middle of a commit.
            self.files.keep_only(self._read_record()["layers"])

    def _open(self, poll: Callable[[], object]) -> None:
        """Check all of it before anything is changed."""
        if not (self.files.path / RECORD).exists():
            if self.files.ours():
                raise self.files.refusal(f"this checkpoint is damaged, since {RECORD} is missing")
            return
        record = self._read_record()
        if record["puzzle"] != self._puzzle:
            raise self.files.refusal("this checkpoint is for another puzzle or metric")
        self.progress, self._sizes = record["progress"], record["layers"]
        for name, size in self._sizes.items():
            layer = self.load(name)
            parts = [part for bucket in layer.parts for part in bucket]
            # Another layer's index would pass its own checksum.
            if self._size_of(name, layer) != size or {layer_of(p.file) for p in parts} - {name}:
                raise self.files.refusal(f"this checkpoint is damaged, in {name}.index")
            for part in parts:
                poll()
                self.files.read(part)

    def _size_of(self, name: str, layer: Layer) -> int:
        with self.files.reporting():
            index = (self.files.path / f"{name}.index").stat().st_size
        return index + sum(part.length for bucket in layer.parts for part in bucket)

    def _read_record(self) -> dict[str, Any]:
        try:
            record = dict(json.loads((self.files.path / RECORD).read_bytes()))
        except ValueError, TypeError, RecursionError:
            record = {}
        if record.get("format") == FORMAT and record.get("version") != VERSION:
            raise self.files.refusal("this checkpoint was written by another version of huarong")
        if record.pop("checksum", None) != _checksum(record):
            raise self.files.refusal(f"this checkpoint is damaged, in {RECORD}")
        return record


def _checksum(record: dict[str, Any]) -> int:
    return xxh3_64_intdigest(json.dumps(record, sort_keys=True).encode())
