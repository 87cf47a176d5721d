"""Telling a list, which has a puzzle on each line, from one board with long rows."""

import re
from contextlib import suppress

from huarong.formats import registry
from huarong.formats.text.grids import blocks_of, is_start_and_goal, rows_of
from huarong.formats.text.headers import header, is_caption, unknown_header
from huarong.formats.text.lines import Grid, Line, cells_of
from huarong.formats.text.sheet import Sheet
from huarong.formats.text.titles import is_title
from huarong.puzzle import InputError

_SHORTEST = 7
"""A shorter line may be a puzzle, but is no sign of a list."""
_MOST_TITLES = 3
_SAMPLE = 12
_COULD_BE_PUZZLE = re.compile(r"^(0[xX])?[0-9a-fA-F]+$|[A-Za-z.@]{16}")


def start_of_list(head: list[Line]) -> int | None:
    """The index of the first puzzle, if these opening lines are those of a list."""
    if max([len(line) for _, line in head]) < _SHORTEST or header(head[0][1]):
        return None
    kept = [line for line in head if not is_comment(line[1])]
    likely = [line for line in kept[:_SAMPLE] if _looks_like_puzzle(line[1])]
    if not likely:
        return None
    formats, rows = signatures_of(head)
    if formats and (len(rows) > 1 or formats == ["tiles"]):
        return None
    walled_row = re.compile(f"#[#0-9A-F]{{{len(likely[0][1]) - 1}}}")
    if any(walled_row.fullmatch(line) for _, line in head):
        return None
    first, like = 0, [cells_of(likely[0][1])]
    while kept[first] != likely[0]:
        line = kept[first][1]
        if header(line) or is_caption(line) or unknown_header(line):
            return None
        if _COULD_BE_PUZZLE.search(line) or not is_title(line, like):
            break
        first += 1
    # Short codes and broken lines are no sign either way, so a third is enough.
    if first > _MOST_TITLES or 3 * len(likely) < len(kept[first:_SAMPLE]):
        return None
    start = head.index(kept[first])
    body = head[start:] if first else head
    if is_start_and_goal(blocks_of(rows_of(body))):
        is_list = all(_is_puzzle(line, with_goal=True) for line in body)
    else:
        is_list = len(kept) == first + 1 or any(map(_is_puzzle, likely))
    return start if is_list else None


def is_comment(line: str) -> bool:
    """A board may start with a wall."""
    return line.startswith(("#", "//")) and not _looks_like_puzzle(line)


def signatures_of(lines: list[Line]) -> tuple[list[str], Grid]:
    """The formats that these lines fit, if they were one puzzle; and its rows."""
    try:
        sheet = Sheet(lines)
    except InputError:
        return [], []
    return registry.fitting(sheet), sheet.rows


def _looks_like_puzzle(line: str) -> bool:
    if line.count("/") >= 3:
        return "://" not in line
    formats, rows = signatures_of([(1, line)])
    cells = [cell for _, row in rows for cell in row]
    is_prose = line[0] == "#" and len("".join(cells)) > len(cells)
    return bool(formats) and len("".join(cells)) >= _SHORTEST - 1 and not is_prose


def _is_puzzle(line: Line, *, with_goal: bool = False) -> bool:
    """Has it a board in any format? Without `with_goal`, its goal may yet be given."""
    with suppress(InputError):
        sheet = Sheet([line])
        for name in registry.fitting(sheet) or ["native"] * ("/" in line[1]):
            with suppress(InputError):
                layout = registry.module(name).read(sheet)
                return not with_goal or bool(layout.puzzle("", name))
    return False
