"""Numbered tiles: as a grid or on one line, perhaps after a size, and perhaps above a goal."""

import re
from collections.abc import Sequence

from huarong.formats.puzzles import tile_goals
from huarong.formats.puzzles.layout import Goal, Layout
from huarong.formats.puzzles.pieces import board_of
from huarong.formats.puzzles.spelling import as_text
from huarong.formats.puzzles.tile_grids import (
    are_alike,
    is_distinct,
    is_nearly_numbered,
    is_numbered,
    lacks_gap,
    tiles_of,
)
from huarong.formats.text.grids import folded, is_rectangle, side_of, slashed
from huarong.formats.text.lines import Grid, integers
from huarong.formats.text.sheet import Sheet
from huarong.puzzle import Board, InputError, Puzzle
from huarong.puzzle.limits import MAX_CELLS, check_size

_SECOND_IS_GOAL = "each line is a square of tiles, and the second is the goal"
_COMMENT = re.compile(r"#\s*+[^\W\d]{3}.*")
_FROM_42 = re.compile(r"#\s*this puzzle is (un)?solvable", re.IGNORECASE)


def fits(sheet: Sheet) -> bool:
    # Most texts fail here: a board with a repeated label in its last row.
    cells = sheet.rows[-1][1]
    if isinstance(cells, str) and "#" not in cells and len(set(cells)) < len(cells) != 9:
        return False
    return _boards(sheet) is not None


def read(sheet: Sheet) -> Layout:
    start, *rest = _boards(sheet) or [_rows(sheet)]
    if not is_rectangle(start):
        cause = "tiles fill a rectangle, of the size on this line if it gives one"
        raise InputError(cause, start[0][0])
    check_size(len(start), len(start[0][1]), line=start[0][0])
    titles = [*sheet.titles, (start[0][0], _indexed(_rows(sheet))[0])]
    board = board_of(start, tiles_of(start, any_labels=bool(rest)))
    if rest:
        goal = Goal(tuple(tiles_of(rest[0], any_labels=True)), grid=rest[0])
        is_plain = sheet.goal_line or len(sheet.rows) > 3
        return Layout(board, goal, titles=titles, assumed=() if is_plain else (_SECOND_IS_GOAL,))
    is_from_42 = any(_FROM_42.match(line) for _, line in sheet.comments)
    usual = "spiral" if is_from_42 else "ordered"
    return Layout(board, lambda: tile_goals.assumed_goal(usual, board), titles=titles)


def read_goal(sheet: Sheet, board: Board) -> Goal | None:
    """The goal for these tiles, if the sheet is one whole board of them in any form."""
    found = _boards(sheet)
    cells = [(line, cell) for line, row in (found[0] if found else sheet.rows) for cell in row]
    is_flat = len(sheet.rows) == 1
    if len(cells) != board.height * board.width or not (is_flat or (found and not found[1:])):
        return None
    grid: Grid = [
        (cells[at][0], [cell for _, cell in cells[at : at + board.width]])
        for at in range(0, len(cells), board.width)
    ]
    if not is_distinct(grid) or (found and not is_flat and len(found[0]) != board.height):
        return None
    return Goal(tuple(tiles_of(grid, any_labels=True)), grid=grid)


def _rows(sheet: Sheet) -> Grid:
    """The rows less their comments; those that `/` parts on one line are rows too."""
    has_size = len(sheet.rows[0][1]) <= 2 < len(sheet.rows[-1][1]) or "#" in sheet.lines[0][1][1:3]
    rows: Grid = []
    for number, line in sheet.lines:
        bare = (
            line.partition("#")[0] if has_size and len(sheet.lines) > 2 else _COMMENT.sub("", line)
        )
        rows += slashed(number, bare)
    return rows or sheet.rows


def _boards(sheet: Sheet) -> list[Grid] | None:
    """The start and any goal, if the text has the form of tiles. `read` names any flaws left."""
    rows = _rows(sheet)
    if len(rows) == 1:
        return _on_one_line(rows)
    if is_numbered(rows) and is_rectangle(rows):
        return [rows]
    return _start_and_goal(rows, sheet) or _after_size(rows)


def _indexed(rows: Grid) -> tuple[str, Sequence[str]]:
    """The index that a puzzle on one line may have in its list, and the cells after it."""
    cells = rows[0][1]
    if len(rows) == 1 and not isinstance(cells, str) and len(cells) > 9 and side_of(len(cells) - 1):
        return cells[0].rstrip(".:)"), cells[1:]
    return "", cells


def _on_one_line(rows: Grid) -> list[Grid] | None:
    line, (index, cells) = rows[0][0], _indexed(rows)
    if not side_of(len(cells)) or (index and not index.isdecimal()):
        return None
    grid = folded(line, cells, side_of(len(cells)))
    is_likely = is_numbered(grid) or (len(cells) >= 9 and is_nearly_numbered(grid))
    return [grid] if is_likely else None


def _after_size(rows: Grid) -> list[Grid] | None:
    (line, first), *rows = rows
    size = integers(first if isinstance(first, str) else " ".join(first)) or []
    if not 0 < len(size) <= 2 or not 2 <= min(size) <= max(size) <= MAX_CELLS:
        return None
    half = len(rows) // 2
    is_goals_size = len(rows) == 2 * size[0] + 1 or (len(rows) == 3 and len(rows[0][1]) > 2)
    if is_goals_size and rows[half][1] == first:
        del rows[half]
    count = sum(len(cells) for _, cells in rows)
    if len(size) == 1 and size[0] + 1 in (count, count / 2) and side_of(size[0] + 1):
        size = [side_of(size[0] + 1)]  # it is the number of tiles
    height, width = size[0], size[-1]
    if 0 < len(rows) <= 2 and all(len(cells) == height * width for _, cells in rows):
        rows = [row for number, cells in rows for row in folded(number, cells, width)]
    grids = [rows[:height], rows[height:]] if len(rows) == 2 * height else [rows]
    is_sized = len(rows) == height * len(grids) and all(len(cells) == width for _, cells in rows)
    if is_sized and len(grids) == 2 and width > 2 and are_alike(*grids):
        return grids
    if not all(map(is_nearly_numbered, grids)):
        return None
    return grids if is_sized else [[(line, first), *rows]]


def _start_and_goal(rows: Grid, sheet: Sheet) -> list[Grid] | None:
    half = len(rows) // 2
    start, goal = rows[:half], rows[half:]
    if half == 1 and (side := side_of(len(rows[0][1]))) and len(goal) == 1:
        start, goal = (folded(*row, side) for row in rows)
        is_row_of_pieces = side == 2 and ("." in rows[0][1] or not is_numbered(start))
        if is_row_of_pieces or len(rows[0][1]) != len(rows[1][1]):
            return None
    elif len(rows) % 2 or not is_rectangle(start):
        return None
    elif not is_numbered(start):  # as labels, a gap in another mark would leave no move
        return [start, goal] if lacks_gap(start) and lacks_gap(goal) else None
    if not (are_alike(start, goal) and is_rectangle(start + goal)):
        return None
    # Boards on lines that follow each other are a list, unless the second is a usual goal.
    is_list = start[0][0] == start[-1][0] == goal[0][0] - 1 and not sheet.goal_line
    if is_list and is_numbered(goal):
        tiles = tuple(tiles_of(goal))
        usual = (tile_goals.places(name, len(goal), len(goal[0][1])) for name in tile_goals.NAMES)
        return [start, goal] if tiles in usual else None
    return [start, goal]


def write(puzzle: Puzzle) -> str:
    board, goal = puzzle.start, puzzle.start.with_pieces(puzzle.goal)
    is_plain = not (puzzle.match_shape or board.gates or min(board.height, board.width) < 2)
    if not (is_plain and all(map(tile_goals.has_numbered_tiles, (board, goal)))):
        raise InputError("it holds only the tiles 1 to N and one gap, each with its own place")
    if puzzle.axis:
        raise InputError("it has no `rule: axis`")
    is_ordered = set(puzzle.goal) == set(tile_goals.places("ordered", board.height, board.width))
    grids = [as_text(each.grid, " ") for each in ([board] if is_ordered else [board, goal])]
    return "\n".join(grids).replace(".", "0")
