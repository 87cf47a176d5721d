"""Answers as lines of JSON or CSV.

Each line starts with an `id`: a digest of its item and the settings. So a file of them shows by
itself which run it belongs to, and how far that run got.
"""

import csv
import json
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from huarong import formats  # whose writers load only if they are used
from huarong.batch.spreadsheet import csv_line
from huarong.batch.task import Answer, Item, Settings
from huarong.puzzle import Move, Puzzle

COLUMNS = (
    *("id", "source", "line", "name", "status", "metric", "length", "optimal", "lower_bound"),
    *("expanded", "generated", "seconds", "reason", "error", "start", "moves"),
)


class Line(NamedTuple):
    status: str
    text: str


class JsonLines:
    header = ""

    def __init__(self, settings: Settings) -> None:
        self._settings = repr(settings)

    def __call__(self, item: Item, answer: Answer) -> Line:
        return Line(answer.status, self.opening(item) + self._rest(answer))

    def id(self, item: Item) -> str:
        source, line, content = item
        text = formats.to_text(content) if isinstance(content, Puzzle) else content
        identity = f"{self._settings}\0{source}\0{line}\0{text}"
        return blake2b(identity.encode(errors="surrogatepass"), digest_size=8).hexdigest()

    def opening(self, item: Item) -> str:
        """How this item's line starts."""
        return f'{{"id": "{self.id(item)}", '

    def status_of(self, line: str) -> str:
        """Raises ValueError or LookupError for a line that is not ours."""
        return str(json.loads(line)["status"])

    def _rest(self, answer: Answer) -> str:
        fields = _fields(answer)
        if answer.result is None:
            return json.dumps(fields)[1:] + "\n"
        moves = ", ".join(map(_move_json, answer.result.moves))
        return f'{json.dumps(fields)[1:-1]}, "moves": [{moves}]}}\n'


class Csv(JsonLines):
    header = csv_line(COLUMNS)

    def opening(self, item: Item) -> str:
        return f"{self.id(item)},"

    def status_of(self, line: str) -> str:
        # The moves may be longer than `csv` will read.
        cells: Iterator[list[str]] = csv.reader([line[: csv.field_size_limit()]])
        return next(cells)[COLUMNS.index("status")]

    def _rest(self, answer: Answer) -> str:
        fields = _fields(answer)
        if result := answer.result:
            start = result.puzzle.start
            fields["start"] = "/".join(start.rows)
            fields["moves"] = "; ".join(formats.move_list(start, result.moves).splitlines())
            fields["seconds"] = round(result.seconds, 6)
        return csv_line(map(fields.get, COLUMNS[1:]))


def _fields(answer: Answer) -> dict[str, object]:
    source, line, result, error = answer
    if result is None:
        return {"source": source, "line": line, "status": "error", "length": None, "error": error}
    return {"source": source, "line": line, **result.summary()}


@lru_cache(1 << 12)
def _move_json(move: Move) -> str:
    """Spelling out every move afresh would take a good part of the time that a solve does."""
    return json.dumps(move.to_json())
