"""From text, a file or a name to a puzzle."""

import re
from collections.abc import Iterable

from huarong.formats import catalogue, files, registry
from huarong.formats.text.lines import MAX_TEXT, Line, cells_of, decoded, numbered
from huarong.puzzle import InputError, Puzzle


def parse(
    text: str,
    format: str | None = None,
    *,
    pick: int | str | None = None,
    goal: str | None = None,
    first_line: int = 1,
) -> Puzzle:
    """The puzzle in `text`, in whatever format it is unless one is named. No file is opened.

    `pick` chooses among several, by name or by number from 1. `goal` is `ordered`, `blank-first`,
    `spiral`, the red car's label or a goal's text. Errors count from `first_line`.
    """
    return _read(numbered(text.splitlines(), first_line), format, pick, goal)


def load(
    source: files.Path,
    format: str | None = None,
    *,
    pick: int | str | None = None,
    goal: files.Path | None = None,
) -> Puzzle:
    """The puzzle that `source` stands for: `-`, a file, a catalogue name, or the text itself.

    `goal` is as for `parse`, or a file.
    """
    return load_towards(source, format, pick, goal_text(goal))


def load_towards(
    source: files.Path, format: str | None, pick: int | str | None, goal: str | None
) -> Puzzle:
    """`load`, with a goal that has been through `goal_text`."""
    if isinstance(source, str) and source != "-" and not files.is_file(source):
        text = decoded(source)
        if puzzle := catalogue.get(text):
            return with_goal(puzzle, goal)
        if not (files.is_folder(source) or _looks_like_path(text)):
            if format or _looks_like_board(text):
                return parse(text, format, pick=pick, goal=goal)
            raise catalogue.unknown(text, "file or puzzle")
    try:
        return _read(numbered(files.read_lines(source)), format, pick, goal)
    except InputError as error:
        raise type(error)(error.cause, error.line, files.name_of(source)) from None


def goal_text(goal: files.Path | None) -> str | None:
    """The goal as `parse` takes it: if it names a file, what the file holds."""
    if goal is None:
        return None
    if isinstance(goal, str) and goal != "-":
        from huarong.formats.puzzles.tile_goals import NAMES

        if goal in NAMES or not (files.is_file(goal) or _looks_like_path(goal)):
            return decoded(goal)
    return files.read_text(goal, MAX_TEXT)


def with_goal(puzzle: Puzzle, goal: str | None) -> Puzzle:
    """The same start and rules, with a goal as `parse` takes it."""
    if goal is None:
        return puzzle
    from huarong.formats.given_goal import re_aimed

    return re_aimed(puzzle, goal)


def _read(
    lines: Iterable[Line], format: str | None, pick: int | str | None, goal: str | None
) -> Puzzle:
    # Imported here, since a catalogue name needs none of it.
    import huarong.formats.collection

    return registry.read(huarong.formats.collection.chosen(lines, pick), format, goal)


def _looks_like_path(text: str) -> bool:
    """Typed boards have slashes and dots too, but seldom words, and their rows are alike."""
    if "\n" in text:
        return False
    if re.search(r"^[A-Za-z]:[/\\]|^\w+://|^~|\w\.(txt|TXT)$", text):
        return True
    if "//" in text or ":" in text or text.endswith("/."):
        return False
    widths = [len(cells_of(part)) for part in text.split("/")]
    if widths.count(4) >= 4 or (len(widths) == 1 and widths[0] in (20, 36)):
        return False
    if len(set(widths)) == 1 and _fits_a_format(text):
        return False
    has_word = len(widths) > 1 and re.search(r"(?![ov]{3})[a-z]{3}", text)
    return bool(has_word or re.search(r"^\.{0,2}/|\\|\w\.[a-z][a-z0-9]{1,4}$", text))


def _looks_like_board(text: str) -> bool:
    """Is this a board, sound or broken, rather than a mistyped name?"""
    if "/" in text or "\n" in text or not text.strip():
        return True
    if re.search(r"[A-Za-z]{2}[- ][A-Za-z]{2}", text):
        return False
    return len(text) > 16 or bool(re.search(r"^[\[(]|\d[ ,]+\d", text) or _fits_a_format(text))


def _fits_a_format(text: str) -> bool:
    from huarong.formats.lists import signatures_of

    return bool(signatures_of(list(numbered([text])))[0])
