"""One puzzle's text, tidied once: sorted into headers, comments, titles and rows."""

import re
from collections import Counter
from collections.abc import Sequence

from huarong.formats.text.frames import refuse_blank_cells, unwrapped, with_blanks_filled
from huarong.formats.text.grids import (
    blocks_of,
    is_rectangle,
    is_start_and_goal,
    rows_of,
    size_of,
    slashed,
)
from huarong.formats.text.headers import take_headers, unknown_header
from huarong.formats.text.lines import SEPARATORS, Grid, Line, Row, cells_of, unfolded
from huarong.formats.text.titles import is_comment, is_title
from huarong.puzzle import InputError
from huarong.puzzle.errors import counted

MAX_LINES = 1000
_FRAME_OR_DELIMITER = re.compile(r'[|\[(",;\t]')


class Sheet:
    """Each line is one of the `headers`, `comments`, `titles` or `lines`.

    `rows` is the `lines` as cells, and `grids` is the rows in blocks, cut at blank lines.
    """

    def __init__(self, lines: list[Line]) -> None:
        if not lines:
            raise InputError("this is empty, not a puzzle")
        lines = unfolded(lines)
        if len(lines) > MAX_LINES:
            raise InputError(
                f"this has {len(lines):,} lines, but the limit for one puzzle is {MAX_LINES:,}; "
                "if it is a solution, give it to `check`"
            )
        self.headers, self.lines = take_headers(lines)
        self.goal_line, self.goal_caption = self.headers.pop("goal", (0, ""))
        """Where and how a caption announces the goal, if one does."""
        self.has_rules = len(self.headers) > ("name" in self.headers)
        self.comments: list[Line] = []
        self.titles: list[Line] = []
        text = "".join([line for _, line in self.lines])
        if _FRAME_OR_DELIMITER.search(text):
            self.lines = with_blanks_filled(unfolded(unwrapped(self.lines)))
        elif "/" in text:  # below a header or a caption
            self.lines = unfolded(self.lines)
        self._keep(self.lines, rows_of(self.lines))
        if len(self.lines) > 1 and not is_start_and_goal(self.grids):
            if "#" in text:
                self._take_comments()
            self._take_titles()
            if self.titles or ":" in text:
                self._refuse_unknown_headers()
            if len(self.grids) > 1:
                self._close_gap()

    def name(self, titles: list[Line] | None = None) -> str:
        """Its `name:` and its titles, less any that is only a line under another."""
        name = self.headers["name"][1] if "name" in self.headers else ""
        for _, title in self.titles if titles is None else titles:
            if title.strip("=*-"):
                name += "; " * bool(name) + title.strip(SEPARATORS)
        return name

    @property
    def only_row(self) -> Row:
        """Every cell as one row, for the formats that are written on one line."""
        if len(self.rows) == 1:
            return self.rows[0]
        return self.rows[0][0], [cell for _, cells in self.rows for cell in cells]

    def _keep(self, lines: list[Line], rows: Grid) -> None:
        if not lines:
            raise InputError("there is no board here")
        self.lines, self.rows, self.grids = lines, rows, blocks_of(rows)

    def _take_comments(self) -> None:
        if marked := [line for line in self.lines if line[1][0] == "#"]:
            rows = _typical([line for line in self.lines if line[1][0] != "#"] or marked)
            self.comments = [line for line in marked if is_comment(line[1], rows)]
            comments = set(self.comments)
            others = [line for line in self.lines if line not in comments]
            self._keep(others, rows_of(others))

    def _take_titles(self) -> None:
        while len(self.lines) > 1 and self._starts_with_title():
            self.titles.append(self.lines[0])
            self._keep(self.lines[1:], self.rows[1:])

    def _refuse_unknown_headers(self) -> None:
        """One must not pass as a title or a row: the puzzle would get other rules."""
        for number, line in self.titles + [line for line in self.lines if ":" in line[1]]:
            if cause := unknown_header(line):
                raise InputError(cause, number)

    def _starts_with_title(self) -> bool:
        first, last = self.grids[0], self.grids[-1]
        cells, below = first[0][1], last[-1][1]
        is_as_wide = len(cells) == len(below) and type(cells) is type(below)
        if first is not last:
            is_needed = len(self.grids) == 2 and len(first) == len(last)
        else:
            is_needed = "cover" in self.headers or _is_whole(first)
        if is_as_wide and is_needed:
            return False  # a row that the board needs for its height, whatever it spells
        is_lone_word = len(first) == 1 and isinstance(cells, str) and cells.isalpha()
        if is_lone_word and len(self.grids[1]) == len(last) >= 4 + is_as_wide:
            return True
        return is_title(_uncommented(self.lines[0][1]), _typical(self.lines[1:]))

    def _close_gap(self) -> None:
        """Mend a stray blank line inside a grid, where nothing else can be meant."""
        heights = list(map(len, self.grids))
        if heights in ([1, 4], [2, 3], [3, 2], [4, 1]) and len(self.grids[0][0][1]) == 4:
            at = 0
        elif len(heights) == 3 and sum(heights) in (2 * heights[0], 2 * heights[2]):
            at = int(heights[0] > heights[2])
        else:
            return
        self.grids[at] += self.grids.pop(at + 1)


def _is_whole(grid: Grid) -> bool:
    """Has it just the five rows of Hua Rong Dao, or the square of Rush Hour?"""
    first, last = grid[0][1], grid[-1][1]
    if len(grid) != (5 if len(last) == 4 else len(last)):
        return False
    if isinstance(first, str):
        return True
    cells = [cell for _, row in grid[1:] for cell in row]
    return len(last) == 4 and len(set(cells)) < len(cells)  # four words may head 4x4 tiles


def _uncommented(line: str) -> str:
    """A comment may follow numbers."""
    return line.partition("#")[0] if line[0].isdecimal() else line


def _typical(lines: list[Line]) -> list[Sequence[str]]:
    """The cells of the last lines, which are no titles, of the width that is commonest there."""
    last = [line for _, line in reversed(lines[len(lines) // 2 :][-8:])]
    rows = [cells_of(_uncommented(line)) for line in last]
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    return [row for row in rows if len(row) == width]


def start_and_goal(sheet: Sheet) -> tuple[Grid, Grid | None]:
    """The one or two grids of a puzzle, both rectangles of one size."""
    start, *rest = sheet.grids
    if len(sheet.lines) == 2 and (rest or sheet.goal_line):
        parted = [slashed(*line) for line in sheet.lines]
        is_no_label = all(map(is_rectangle, parted)) or all("/" in row for _, row in sheet.rows)
        if is_no_label and min(map(len, parted)) > 1:  # each grid is on a line of its own
            start, *rest = parted
    try:
        size = size_of(start)
        goal_size = size_of(rest[0]) if rest else size
    except InputError:
        refuse_blank_cells(sheet.lines)
        raise
    if len(rest) > 1:
        raise InputError(
            f"a puzzle is a start and a goal, but there are {len(sheet.grids)} grids here; "
            "give a solution to `check`, and give each of several puzzles a `name:` line",
            rest[1][0][0],
        )
    if goal_size != size:
        raise InputError(
            f"the goal has {counted(goal_size[0], 'row')} of {goal_size[1]} cells, but the start, "
            f"above the blank line, has {counted(size[0], 'row')} of {size[1]}",
            rest[0][0][0],
        )
    return start, rest[0] if rest else None
