"""Lines as grids of cells."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from huarong.formats.text.lines import Grid, Line, cells_of
from huarong.puzzle import InputError
from huarong.puzzle.errors import counted
from huarong.puzzle.limits import check_size


def rows_of(lines: list[Line]) -> Grid:
    return [(number, cells_of(line)) for number, line in lines]


def slashed(number: int, line: str) -> Grid:
    """The rows that `/` parts on one line."""
    return [(number, cells_of(part.strip())) for part in line.split("/") if part.strip()]


def blocks_of(rows: Grid) -> list[Grid]:
    """Cut at blank lines; in double-spaced text, at the wider gaps."""
    spacing = 1
    if len(rows) > 3 and rows[-1][0] - rows[-2][0] > 1:
        spacing = min(below[0] - above[0] for above, below in pairwise(rows)) or 1
    blocks: list[Grid] = []
    last = rows[0][0] - spacing - 1
    for row in rows:
        if row[0] - last > spacing:
            blocks.append([])
        blocks[-1].append(row)
        last = row[0]
    return blocks


def is_start_and_goal(blocks: list[Grid]) -> bool:
    """Are they two rectangles of one size, with their rows all spaced or all run together?"""
    return (
        len(blocks) == 2
        and len(blocks[0]) == len(blocks[1])
        and len({(len(cells), type(cells)) for block in blocks for _, cells in block}) == 1
    )


def size_of(grid: Grid) -> tuple[int, int]:
    """The height and width, once it is sure that the grid is a rectangle within the limits."""
    widths = [len(cells) for _, cells in grid]
    width = widths[0]
    if widths.count(width) != len(widths):
        width, _ = Counter(widths).most_common(1)[0]
        number, cells = next(row for row in grid if len(row[1]) != width)
        others = "below" if number == grid[0][0] else "above"
        raise InputError(
            f"this row has {counted(len(cells), 'cell')}, but the rows {others} have {width}",
            number,
        )
    check_size(len(grid), width, line=grid[0][0])
    return len(grid), width


def folded(line: int, cells: Sequence[str], width: int) -> Grid:
    """The cells of one line, cut into rows."""
    return [(line, cells[at : at + width]) for at in range(0, len(cells), width)]


def side_of(count: int) -> int:
    """The side of a square of this many cells, or 0."""
    return isqrt(count) if count >= 4 and isqrt(count) ** 2 == count else 0


def is_rectangle(grid: Grid) -> bool:
    return len(grid) > 1 < len(grid[0][1]) and len({len(cells) for _, cells in grid}) == 1
