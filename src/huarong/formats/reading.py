"""From text, a file or a name to a puzzle."""

import os
import re
from collections.abc import Iterable
from itertools import islice

from huarong.formats import catalogue, files, registry
from huarong.formats.lines import MAX_TEXT, Line, cells_of, check_text, lines_of, numbered
from huarong.formats.sheet import Sheet
from huarong.puzzle import InputError, Puzzle


def parse(
    text: str, format: str | None = None, *, pick: int | str | None = None, first_line: int = 1
) -> Puzzle:
    """The puzzle in `text`, in whatever format it is unless one is named.

    `pick` chooses among several, by name or by number from 1. Errors count from `first_line`.
    """
    if len(text) > MAX_TEXT:
        return _choose(numbered(text.splitlines(), first_line), format, pick)
    check_text(text, first_line)
    lines = lines_of(text, first_line)
    if pick is None and len(lines) < 7 and ":" not in text and (len(lines) < 2 or len(text) < 32):
        # Too little for two puzzles of any kind but a few common codes.
        if len(lines) < 2 or len(lines[-1][1]) < 7:
            return registry.read(Sheet(lines), format)
    return _choose(lines, format, pick)


def load(
    source: str | os.PathLike[str], format: str | None = None, *, pick: int | str | None = None
) -> Puzzle:
    """The puzzle that `source` stands for: `-`, a file, a catalogue name, or the text itself."""
    if isinstance(source, str) and source != "-" and not files.is_file(source):
        if puzzle := catalogue.get(source):
            return puzzle
        if _is_typed(source):
            return parse(source, format, pick=pick)
        if not (files.is_folder(source) or re.search(r"[/\\]|\.\w+$", source)):
            if format or len(source) > 30 or len(source) in range(17, 24) and "." in source:
                return parse(source, format, pick=pick)
            raise catalogue.unknown(source, "file or puzzle")
    try:
        return _choose(numbered(files.read_lines(source)), format, pick)
    except InputError as error:
        raise type(error)(error.cause, error.line, files.name_of(source)) from None


def _is_typed(text: str) -> bool:
    """Is this a board, sound or broken, rather than a path or a name?"""
    if "\n" in text or not text.strip():
        return True
    if "/" not in text:
        sheet = Sheet([(1, text.strip())])
        named = re.search(r"[a-z]-[a-z]|\w\.txt$|\\", text)
        return not named and registry.recognise(sheet) != "native"
    if re.match(r"[A-Za-z]:[/\\]|\w+://|~", text) or re.search(r"\w\.txt$", text):
        return False
    if "//" in text or ":" in text or text.endswith("/."):
        return True
    widths = [len(cells_of(part)) for part in text.split("/")]
    return widths.count(4) >= 4 or not re.search(r"^/|^\.\.?/|(?![ov]{3})[a-z]{3}", text)


def _choose(lines: Iterable[Line], format: str | None, pick: int | str | None) -> Puzzle:
    from huarong.formats.collection import entries

    found = entries(lines)
    if pick is None:
        entry, *more = islice(found, 2)
        _check(entry)
        if more:
            raise InputError(
                "a second puzzle starts here; solve them all with `huarong batch`, "
                "or choose one with --pick NUMBER or --pick NAME",
                more[0][0][0],
            )
    else:
        entry = _picked(found, str(pick).strip())
        _check(entry)
    if len(entry) == 1:
        entry = lines_of(entry[0][1], entry[0][0])
    return registry.read(Sheet(entry), format)


def _check(entry: list[Line]) -> None:
    text = "\n".join([line for _, line in entry])
    if len(text) > MAX_TEXT or not "".join(text.split()).isprintable():
        for number, line in entry:
            check_text(line, number)
    if len(text) >= MAX_TEXT:
        raise InputError(f"this is too long for a puzzle; the limit is {MAX_TEXT:,} characters")


def _picked(found: Iterable[list[Line]], pick: str) -> list[Line]:
    count, wanted = 0, catalogue.key(pick)
    for count, entry in enumerate(found, 1):
        if pick.isdecimal():
            if pick.lstrip("0") == str(count):
                return entry
        elif wanted and wanted in map(catalogue.key, _names(entry)):
            return entry
    raise InputError(
        f"there is no puzzle {pick!r} here; pick a name, or a number from 1 to {count}"
    )


def _names(entry: list[Line]) -> list[str]:
    """Its `name:` or, as in a jam, its first line."""
    from huarong.formats.headers import header

    lines = [line for _, line in entry] if len(entry) != 1 else entry[0][1].split("/")
    named = [found[1] for found in map(header, lines) if found and found[0] == "name"]
    return named or lines[:2]
