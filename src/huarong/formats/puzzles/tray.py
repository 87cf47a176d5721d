"""The trays of Berkeley's CS61B: `rows cols`, then `height width row col` for each block.

The goal is a second file, which lists some blocks in the same way. They match by shape.
"""

from huarong.formats.puzzles.layout import Goal, Layout
from huarong.formats.puzzles.pieces import check_free, letters
from huarong.formats.text.lines import Line, integers
from huarong.formats.text.sheet import Sheet
from huarong.puzzle import Board, Cell, InputError, Piece
from huarong.puzzle.limits import check_size
from huarong.puzzle.piece import rectangle


def fits(sheet: Sheet) -> bool:
    rows = sheet.rows
    if len(rows) < 2 or len(rows[0][1]) != 2 or len(rows[1][1]) != 4:
        return False
    size, *blocks = [integers(line) or [] for _, line in sheet.lines]
    sound = [len(size) == 2 and _lies_within(block, *size) for block in blocks]
    return 2 * sum(sound) > len(sound)


def lists_blocks(sheet: Sheet) -> bool:
    """Is it written as a tray's goal is?"""
    return len(integers(sheet.lines[-1][1]) or ()) == 4


def _lies_within(block: list[int], rows: int, cols: int) -> bool:
    if len(block) != 4:
        return False
    height, width, row, col = block
    return 0 <= row < row + height <= rows and 0 <= col < col + width <= cols


def read(sheet: Sheet) -> Layout:
    (line, size), *blocks = sheet.lines
    if len(numbers := integers(size) or []) != 2 or not blocks:
        raise InputError("a tray is `rows cols`, then one block a line", line)
    rows, cols = numbers
    check_size(rows, cols, len(blocks), line)

    def no_goal() -> Goal:
        raise InputError("a tray's goal is a second list of blocks; give that with --goal", line)

    return Layout(Board(rows, cols, _blocks(blocks, rows, cols)), no_goal, match_shape=True)


def read_goal(sheet: Sheet, board: Board) -> Goal:
    """Some goal files repeat the tray's size."""
    has_size = integers(sheet.lines[0][1]) == [board.height, board.width]
    spoilt = [title for title in sheet.titles if len(integers(title[1][:3]) or ()) == 2]
    lines = spoilt + sheet.lines[has_size:]
    places = _blocks(lines, board.height, board.width)
    line_of_row = {place.row: line for place, line in zip(places, lines, strict=True)}
    return Goal(places, grid=[line_of_row.get(row, lines[0]) for row in range(board.height)])


def _blocks(lines: list[Line], rows: int, cols: int) -> tuple[Piece, ...]:
    blocks: list[Piece] = []
    taken: dict[Cell, int] = {}
    for (number, line), label in zip(lines, letters(), strict=False):
        if len(block := integers(line) or []) != 4:
            raise InputError("a block is `height width row col`, such as `2 2 0 1`", number)
        if not _lies_within(block, rows, cols):
            cause = f"this block is not within the tray's {rows} rows of {cols}, counted from 0"
            raise InputError(cause, number)
        height, width, top, left = block
        blocks.append(Piece(label, top, left, height, width, rectangle(height, width)))
        check_free(blocks[-1], taken, number, "block")
    return tuple(blocks)
