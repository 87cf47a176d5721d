"""How far an IDA* has got; and, if it is given a file, a record of that to continue from.

Progress under an admissible heuristic is a proof. Any other may have cut off the shortest solution,
and nothing can show that a user's code and data are unchanged since. So such a record says only
where to look first, once the search has come to the same bound by itself.
"""

import os
from time import monotonic
from typing import Any
lazy import json
lazy from pathlib import Path

lazy from xxhash import xxh3_128_hexdigest

from huarong.puzzle import InputError
from huarong.search.statistics import Iteration, Statistics
from huarong.tiles.evaluation import DEEPEST
from huarong.tiles.grid import TilePuzzle
lazy from huarong.runtime import output_guard
lazy from huarong.runtime.files import write_atomically

FORMAT, VERSION = "huarong checkpoint", 3
SAVE_SECONDS = 2  # between two saves
MOST_BYTES = 1 << 20  # that are read of a file; a checkpoint has far fewer


class Checkpoint:
    """No solution is shorter than `bound`, nor within it under the path `done` or one before it."""

    def __init__(
        self,
        file: str | os.PathLike[str] | None,
        puzzle: TilePuzzle,
        heuristic: str,
        is_admissible: bool,
        statistics: Statistics,
    ) -> None:
        self.bound, self.least_cut = 0, DEEPEST
        self.done: bytes | None = None
        self.is_backward = False
        """If so, paths lead from the goal to the start."""
        self._is_proof = is_admissible
        self._unproven: dict[int, list[int]] = {}
        """For some bounds yet to come, the `done` of an earlier run that proved nothing."""
        self._file, self._statistics = None if file is None else os.fspath(file), statistics
        board = [puzzle.height, puzzle.width, puzzle.gap, list(puzzle.start)]
        self._task = {"puzzle": board, "heuristic": heuristic}
        self._saved = monotonic()
        if file is not None:
            self._load()
            self.save()  # A file that cannot be written is refused now, and not after hours.

    def begin(self, bound: int) -> None:
        self.bound, self.least_cut, self.done = bound, DEEPEST, None
        if path := self._unproven.pop(bound, None):
            # If no solution lies beyond that path, the next bound is this one again, in full.
            self.least_cut, self.done = bound, bytes(path)

    def covers(self, path: bytes) -> bool:
        if self.done is None or (len(path) < len(self.done) and self.done.startswith(path)):
            return False
        return path[: len(self.done)] <= self.done

    def advance(self, path: bytes, least_cut: int) -> None:
        self.done, self.least_cut = path, min(self.least_cut, least_cut)
        if monotonic() > self._saved + SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self._file is None:
            return
        state = {
            "is_proof": self._is_proof,
            "unproven": list(self._unproven.items()),
            "is_backward": self.is_backward,
            "bound": self.bound,
            "least_cut": self.least_cut,
            "done": None if self.done is None else list(self.done),
            "effort": [self._statistics.expanded, self._statistics.generated],
            "iterations": self._statistics.iterations,
        }
        record = {"format": FORMAT, "version": VERSION, **self._task, **state}
        write_atomically(self._file, json.dumps({**record, "checksum": _checksum(record)}) + "\n")
        self._saved = monotonic()

    def _load(self) -> None:
        record = self._read()
        if record is None:
            return
        if record.get("version") not in (1, 2, VERSION):
            raise self._refusal("this checkpoint was written by another version of huarong")
        if record.pop("checksum", None) != _checksum(record):
            raise self._refusal("this checkpoint is damaged")
        for part, ours in self._task.items():
            if record[part] != ours:
                raise self._refusal(f"this checkpoint is for another {part}")
        self._unproven = dict(record.get("unproven", ()))
        # Version 1 does not tell a built-in from a user's function of the same name.
        if not record.get("is_proof"):
            if record["done"]:
                self._unproven[record["bound"]] = record["done"]
            return
        self.bound, self.least_cut = record["bound"], record["least_cut"]
        self.is_backward = record.get("is_backward", False)
        self.done = None if record["done"] is None else bytes(record["done"])
        self._statistics.count(*record["effort"])
        self._statistics.iterations = [Iteration(*row) for row in record["iterations"]]

    def _read(self) -> dict[str, Any] | None:
        """None if there is no file yet, or it is empty."""
        path = Path(self._file or "")
        if output_guard.is_claimed(str(path)) or (path.exists() and not path.is_file()):
            raise self._refusal("a checkpoint needs a file of its own")
        if not path.exists() or not path.stat().st_size:
            return None
        try:
            with path.open("rb") as file:
                record = json.loads(file.read(MOST_BYTES))
        except OSError as error:
            raise self._refusal(f"cannot read it: {error.strerror}") from None
        except ValueError, RecursionError:
            record = None
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise self._refusal("this file is not a checkpoint, and would be overwritten")
        return record

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{cause}; name another file, or remove it", source=self._file)


def _checksum(record: dict[str, Any]) -> str:
    return xxh3_128_hexdigest(json.dumps(record, sort_keys=True).encode())
