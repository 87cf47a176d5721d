"""Why a text that fits no other format is no native puzzle either."""

from huarong.formats.puzzles.csc384 import ARROWS, INPUT_DIGITS
from huarong.formats.puzzles.tile_grids import flaw, is_nearly_numbered, is_numbered
from huarong.formats.text.grids import is_rectangle, side_of
from huarong.formats.text.lines import Line
from huarong.formats.text.sheet import Sheet
from huarong.puzzle import InputError

_UNKNOWN = "this is in no format that huarong reads"
_COURSE_MARKS = {"2023": ARROWS.marks, "2022": INPUT_DIGITS}


def explained(error: InputError, sheet: Sheet) -> InputError:
    """A fault in a grid of labels. Its advice is given only to what looks like one."""
    if typo := _course_typo(sheet):
        return InputError(f"{typo[1]}; read as labels instead, {error.cause}", typo[0])
    if _is_meant_as_native(sheet) or "left blank" in error.cause:
        return InputError(error.cause + _title_advice(sheet), error.line)
    if len(sheet.rows) == 1 or _tile_flaw(sheet):
        return needs_goal(sheet)
    cause = error.cause.partition(";")[0]
    return InputError(f"{_UNKNOWN}; as a grid of labels, {cause}", error.line)


def needs_goal(sheet: Sheet) -> InputError:
    """For one grid that is not Hua Rong Dao's."""
    grid = sheet.grids[0]
    height, width = len(grid), len(grid[0][1])
    if height == 1 and side_of(width):
        return InputError(
            f"{_UNKNOWN}: this line has {width} cells, which are neither the tiles 1 to "
            f"{width - 1} and a gap, nor cars; other labels need a goal below them",
            grid[0][0],
        )
    if height == 1:
        return InputError(
            f"{_UNKNOWN}: this line has {width} cells, but a puzzle on one line has 20 (4x5), a "
            "square number (tiles, Rush Hour), up to 9 hex digits, or / between its rows",
            grid[0][0],
        )
    if error := _tile_flaw(sheet):
        return error
    if all(cell.isdecimal() for _, cells in grid for cell in cells) and not sheet.has_rules:
        cause = f"{_UNKNOWN}: these numbers are not distinct tiles, and have no goal below them"
        return InputError(cause + _title_advice(sheet), grid[0][0])
    return InputError(
        f"this board has {height} rows of {width} cells, so it needs a goal: after a blank line, "
        "draw the grid again with the pieces that matter in their places"
        + _title_advice(sheet)
        + " (Rush Hour needs none, if every piece is a straight car)" * (height == width > 4),
        grid[-1][0],
    )


def _is_meant_as_native(sheet: Sheet) -> bool:
    """Has it a header, or a grid as of Hua Rong Dao, or several grids that are alike?"""
    first, last = sheet.grids[0], sheet.grids[-1]
    width = len(first[-1][1])
    if first is last:
        return sheet.has_rules or (len(first[len(first) // 2][1]) == 4 and 4 <= len(first) <= 6)
    are_alike = width == len(last[-1][1]) or len(first) == len(last)
    return sheet.has_rules or are_alike or (len(first), width) == (5, 4)


def _tile_flaw(sheet: Sheet) -> InputError | None:
    grid = sheet.rows
    is_flawed = is_rectangle(grid) and is_nearly_numbered(grid) and not is_numbered(grid)
    return flaw(grid) if is_flawed else None


def _course_typo(sheet: Sheet) -> Line | None:
    cells = [(number, cell) for number, row in sheet.rows for cell in row]
    if sheet.has_rules or len(sheet.rows[0][1]) != 4 or len(cells) < 20:
        return None
    for year, marks in _COURSE_MARKS.items():
        strangers = [(number, cell) for number, cell in cells if cell not in marks]
        if 0 < 10 * len(strangers) <= len(cells):
            number, cell = strangers[0]
            return number, f"{cell!r} is no mark of a {year} course board"
    return None


def _title_advice(sheet: Sheet) -> str:
    """For a start that has one row too many."""
    start, *rest = sheet.grids
    height = len(rest[-1]) if rest else 5
    if len(start) == height + 1 and (rest or len(start[-1][1]) == 4):
        return f" (if line {start[0][0]} is a title, put `name:` before it)"
    return ""
