"""Drexel's sliding bricks: `W,H,`, then rows of integers.

1 is a wall, 0 empty, 2 the master, 3 and up the other pieces, and -1 a cell that the master must
cover and no other piece may enter.
"""

from itertools import count

from huarong.formats.puzzles.layout import Goal, Layout, covering_gates
from huarong.formats.puzzles.pieces import board_of, cells_by_mark, joined_piece
from huarong.formats.puzzles.spelling import (
    draw,
    labels_by_cell,
    only_goal_piece,
    relabelled,
)
from huarong.formats.text.lines import Grid, Line, Row, integer, integers
from huarong.formats.text.sheet import Sheet
from huarong.puzzle import InputError, Puzzle
from huarong.puzzle.errors import counted
from huarong.puzzle.limits import check_size


def fits(sheet: Sheet) -> bool:
    if len(sheet.rows) < 2 or len(sheet.rows[0][1]) != 2 or isinstance(sheet.rows[0][1], str):
        return False
    size, *rows = [integers(line) or [] for _, line in sheet.lines]
    if len(size) != 2 or not rows[0]:
        return False
    if all(line.endswith(",") for _, line in sheet.lines):
        return True
    # Without its commas, it is known by its walls: around the board, or beside a gate.
    rim = {*rows[0], *rows[-1], *(row[at] for row in rows if row for at in (0, -1))}
    marks = [mark for row in rows for mark in row]
    return len(rows[-1]) > 2 and marks.count(1) > 1 and (-1 in marks or rim <= {1, 2})


def read(sheet: Sheet) -> Layout:
    (line, size), *rows = sheet.lines
    if len(numbers := integers(size) or []) != 2:
        raise InputError("this format starts with its width and height: `5,4,`", line)
    width, height = numbers
    check_size(height, width, line=line)
    if len(rows) != height or not rows:
        raise InputError(
            f"this line promises {counted(height, 'row')}, but {len(rows)} follow", line
        )
    grid: Grid = [_row(row, width) for row in rows]
    marks = cells_by_mark(grid)
    marks.pop("0", None)
    walls, gates = marks.pop("1", ()), marks.pop("-1", ())
    pieces = {label: joined_piece(label, cells, grid) for label, cells in marks.items()}
    if "2" not in pieces:
        raise InputError("this board has no master brick, which is written 2", line)
    board = board_of(grid, list(pieces.values()), walls, gates)
    assumed = ("there is no -1, so the master is already out",) * (not gates)
    return Layout(board, Goal(covering_gates(board, pieces["2"], line), assumed))


def _row(line: Line, width: int) -> Row:
    numbers = integers(line[1])
    if not numbers or min(numbers) < -1:
        raise InputError("a row holds whole numbers from -1 up, with commas between", line[0])
    if len(numbers) != width:
        raise InputError(
            f"this row has {counted(len(numbers), 'cell')}, but the width is {width}", line[0]
        )
    return line[0], list(map(str, numbers))


def write(puzzle: Puzzle) -> str:
    master, board = only_goal_piece(puzzle), puzzle.start
    if puzzle.axis:
        raise InputError("it has no `rule: axis`")
    if board.gates.intersection(master.cells):
        raise InputError("it cannot show a gate under a piece")
    places = {place[1:] for place in covering_gates(board, master)}
    if places != {place[1:] for place in puzzle.goal}:
        raise InputError("it holds only the goal that one piece covers every gate")
    if not board.gates and len(board.walls) == len(board.blanks) == 1:
        raise InputError("with no gate, one wall and one empty cell, it could be numbered tiles")
    numbers = {p.label for p in board.pieces if p.label == str(max(integer(p.label) or 0, 2))}
    if master.label != "2" or len(numbers) < len(board.pieces):
        board = relabelled(puzzle, map(str, count(2))).start
    marks = dict.fromkeys(board.walls, "1") | dict.fromkeys(board.gates, "-1")
    rows = draw(board, marks | labels_by_cell(board.pieces), "0")
    return "".join(",".join(row) + ",\n" for row in [[str(board.width), str(board.height)], *rows])
