"""A file of puzzles, each with an answer: JSON Lines, one JSON list, or CSV."""

import csv
import json
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from huarong.formats import files
from huarong.formats.lines import is_fence
from huarong.puzzle import InputError


class PuzzleAndAnswer(NamedTuple):
    number: int
    """Its line in a file, or its place in a list."""
    id: object
    puzzle: Any
    answer: Any
    error: str | None = None


def pairs_in(file: files.Path, tell: Callable[[str], object]) -> Iterator[PuzzleAndAnswer]:
    """The pairs begin at the first line that starts JSON, or that heads the two columns.

    `tell` gets a note of each line above that.
    """
    name, lines = files.name_of(file), enumerate(files.read_lines(file), 1)
    titles = []
    pairs: Iterator[PuzzleAndAnswer]
    for number, line in lines:
        rest = chain([(number, line)], lines)
        delimiter = next((each for each in ",;\t" if _is_header(line, each)), None)
        if line.lstrip().startswith("{"):
            pairs = (_from_json(*each) for each in rest if _has_text(each[1]))
        elif line.lstrip().startswith("["):
            pairs = _from_list(
                "".join(text for _, text in rest if not is_fence(text)), number, name
            )
        elif delimiter:
            pairs = _from_csv((text for _, text in rest), delimiter, number, name)
        else:
            titles += [f"{name}:{number}: a title: {line.strip()[:80]}"] * _has_text(line)
            continue
        for title in titles:
            tell(title)
        return pairs
    raise InputError("expected JSON, or CSV with columns headed `puzzle` and `answer`", source=name)


def pair_of(number: int, fields: object) -> PuzzleAndAnswer:
    """From a mapping, whose keys may be in any letter case."""
    items = fields.items() if isinstance(fields, dict) else ()
    named = {str(key).strip().lower(): value for key, value in items}
    if "puzzle" in named and "answer" in named:
        return PuzzleAndAnswer(number, named.get("id"), named["puzzle"], named["answer"])
    return PuzzleAndAnswer(
        number, named.get("id"), None, None, "this needs a `puzzle` and an `answer`"
    )


def _has_text(line: str) -> bool:
    return bool(line.strip()) and not is_fence(line)


def _is_header(line: str, delimiter: str) -> bool:
    return {"puzzle", "answer"} <= {cell.strip(' "\t\n') for cell in line.lower().split(delimiter)}


def _from_json(number: int, line: str) -> PuzzleAndAnswer:
    try:
        return pair_of(number, json.loads(line))
    except (ValueError, RecursionError) as error:
        cause = f"this line is not valid JSON: {getattr(error, 'msg', error)}"
        return PuzzleAndAnswer(number, None, None, None, cause)


def _from_list(text: str, first_line: int, name: str) -> Iterator[PuzzleAndAnswer]:
    try:
        listed = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"this is not valid JSON: {getattr(error, 'msg', error)}"
        raise InputError(cause, first_line - 1 + getattr(error, "lineno", 1), name) from None
    return (pair_of(*each) for each in enumerate(listed, 1))


def _from_csv(
    lines: Iterator[str], delimiter: str, first_line: int, name: str
) -> Iterator[PuzzleAndAnswer]:
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = first_line
    try:
        head = next(rows)
        number = first_line + rows.line_num
        for row in rows:
            if any(cell.strip() for cell in row[len(head) :]):
                cause = f"this row has too many cells; quote any cell that holds a {delimiter!r}"
                yield PuzzleAndAnswer(number, None, None, None, cause)
            elif _has_text("".join(row)):
                yield pair_of(number, dict(zip(head, row, strict=False)))
            number = first_line + rows.line_num
    except csv.Error as error:
        raise InputError(f"this is not valid CSV: {error}", number, name) from None
