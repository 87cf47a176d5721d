"""The tokenizer: one puzzle's text, sorted once into headers, comments, titles and rows."""

import re
from bisect import bisect
from copy import copy
from itertools import pairwise

from huarong.formats.frames import rules_among, unframed, with_blank_cells, without_literals
from huarong.formats.headers import (
    Rows,
    is_bare_word,
    is_comment,
    is_title,
    take_headers,
    unknown_header,
)
from huarong.formats.lines import (
    BLANK,
    SEPARATORS,
    Grid,
    Line,
    Row,
    Size,
    cells_of,
    folded,
    is_rectangle,
    is_start_and_goal,
    side_of,
    size_of,
    unfolded,
)
from huarong.puzzle import InputError
from huarong.puzzle.errors import counted

MAX_LINES = 1000
MAX_TITLES = 10
"""The most lines above a board that can be titles."""
_LAID_OUT = re.compile(r'["|+=*,;\t—─-╿]|---')
_PLAIN = re.compile(r"[A-Z\d.^v<>]+")  # A rectangle of these alone has no title and no comment.
_SIZE = re.compile(r"([2-9]|[1-9]\d\d?)(?:[x×*,;\s]+([2-9]|[1-9]\d\d?))?[,;\s]*")
_AFTER_NUMBERS = re.compile(r"([\d\s,;]++)#(\s*+[^\W\d]{3})?")


class Tokens:
    """Each line is one of the `headers`, `comments`, `titles` or `lines`, or a caption or frame.

    `rows` is the `lines` as cells, and `grids` is the rows in blocks, cut at blank lines. With a
    `size`, each flat list of so many cells is folded into a grid.
    """

    def __init__(self, lines: list[Line], size: Size | None = None) -> None:
        if not lines:
            raise InputError("this is empty, not a puzzle")
        lines = unfolded(lines)
        text = "".join([line for _, line in lines])
        if has_brackets := "[" in text or "(" in text or ("{" in text and "," in text):
            lines = list(without_literals(lines))
        if len(lines) > MAX_LINES:
            raise InputError(
                f"this has {len(lines):,} lines, but the limit for one puzzle is {MAX_LINES:,}; "
                "if it is a solution, give it to `check`"
            )
        self.headers, lines = take_headers(lines)
        self.goal_line, self.goal_caption = self.headers.pop("goal", (0, ""))
        """Where and how a caption announces the goal, if one does."""
        self.has_rules = len(self.headers) > ("name" in self.headers)
        self.comments: list[Line] = []
        self.titles: list[Line] = []
        self._ruled_lines: list[int] = []
        if has_brackets or _LAID_OUT.search(text):
            lines = self._without_layout(lines)
        self._cut(lines)
        is_plain = len(self.grids) == 1 and _PLAIN.fullmatch(text) and is_rectangle(self.rows)
        if len(lines) > 1 and not (is_plain or is_start_and_goal(self.grids)):
            self._take_comments_and_titles(lines)
            self._close_gap()
        if size:
            self._fold(size)

    def name(self, titles: list[Line] | None = None) -> str:
        """The puzzle's `name:` and its titles. A caption sets nothing."""
        names = [self.headers["name"][1]] if "name" in self.headers else []
        names += [title for _, title in (self.titles if titles is None else titles)]
        return "; ".join([one.strip(SEPARATORS) for one in names if one and not is_bare_word(one)])

    @property
    def only_row(self) -> Row:
        """Every cell as one row, for the formats that are written on one line."""
        if len(self.rows) == 1:
            return self.rows[0]
        return self.rows[0][0], [cell for _, cells in self.rows for cell in cells]

    def with_lines(self, lines: list[Line]) -> Tokens:
        tokens = copy(self)
        tokens._cut(lines)
        tokens._close_gap()
        return tokens

    def below_size(self) -> Tokens | None:
        """The tokens without their first line, if that line is the size of the board below it."""
        first, *below = self.lines
        if not (below and (found := _SIZE.fullmatch(first[1]))) or is_start_and_goal(self.grids):
            return None
        numbers = [int(number) for number in found.groups() if number]
        if len(below) % 2 and below[len(below) // 2][1] == first[1] and len(below) > numbers[0]:
            del below[len(below) // 2]  # the goal has its size too
        side = side_of(numbers[0] + 1) if len(numbers) == 1 else 0  # it may count the tiles
        for height, width in (numbers[0], numbers[-1]), (numbers[-1], numbers[0]), (side, side):
            tokens = self.with_lines(below)
            tokens._fold((height, width))
            widths = [len(cells) for _, cells in tokens.rows]
            if widths in ([width] * height, [width] * height * 2):
                return tokens
        return None

    def _without_layout(self, lines: list[Line]) -> list[Line]:
        """Take away frames, and mark the cells that are left blank."""
        self._ruled_lines = rules_among(lines)
        # Markdown demands a heading above its rule, which is left empty.
        headings = {number - 1 for number, line in lines if re.match(r"\| *:?-+:? *\|", line)}
        rows = with_blank_cells(
            [
                (number, unframed(line))
                for number, line in lines
                if not (
                    number in self._ruled_lines or (number in headings and not line.strip("| "))
                )
            ]
        )
        # A course board of 2022 is known as one only with 0 for its empty cells.
        marks = re.sub(r"\W", "", "".join([row for _, row in rows[-5:]]))
        empty = "0" if marks.isdecimal() and "7" in marks else "."
        return [(number, row.replace(BLANK, empty)) for number, row in rows]

    def _cut(self, lines: list[Line]) -> None:
        """Cut at blank lines; in double-spaced text, at the wider gaps. A line with `/` between
        its rows is a grid by itself."""
        if not lines:
            raise InputError("there is no board here")
        places = (
            [(n - bisect(self._ruled_lines, n), line) for n, line in lines]
            if self._ruled_lines
            else lines
        )
        gaps = [below[0] - above[0] for above, below in pairwise(places)]
        spacing = max(1, min(gaps)) if len(gaps) > 2 else 1
        blocks: list[list[Line]] = [[]]
        for (number, line), gap in zip(lines, [0, *gaps], strict=True):
            if gap > spacing:
                blocks.append([])
            if "/" not in line:
                blocks[-1].append((number, line))
                continue
            for grid in line.split("//"):
                blocks.append([(number, row.strip()) for row in grid.split("/") if row.strip()])
            blocks.append([])
        self.lines = [line for block in blocks for line in block]
        self.grids = [[(n, cells_of(line)) for n, line in block] for block in blocks if block]
        self.rows = [row for grid in self.grids for row in grid]
        if not self.rows:
            raise InputError("there is no board here")

    def _take_comments_and_titles(self, lines: list[Line]) -> None:
        """Set the comments and the titles apart."""
        if "#" in "".join([line for _, line in lines]):
            self._cut(lines := _without_remarks(lines))
            board = self._typical_rows()
            self.comments = [line for line in lines if is_comment(line[1], board)]
            self._cut(lines := [line for line in lines if line not in self.comments])
        while len(self.titles) < MAX_TITLES and self._starts_with_title(lines):
            self.titles.append(lines.pop(0))
            self._cut(lines)
        # A mistyped header must not pass as a title or a row: the puzzle would get other rules.
        may_have_caption = self.goal_line or not is_start_and_goal(self.grids)
        for number, line in self.titles + [line for line in lines if ":" in line[1]]:
            is_caption = may_have_caption and number <= lines[0][0] and is_bare_word(line)
            if not is_caption and (cause := unknown_header(line)):
                raise InputError(cause, number)

    def _typical_rows(self, but: int = 0) -> Rows:
        """The rows of the commonest width and spacing, leaving out the line numbered `but`."""
        rows = [cells for number, cells in reversed(self.rows) if number != but]
        forms = [(len(cells), type(cells)) for cells in rows if "#" not in cells[:1]]
        usual = max(dict.fromkeys(forms), key=forms.count, default=(len(rows[0]), type(rows[0])))
        return [cells for cells in rows if (len(cells), type(cells)) == usual]

    def _starts_with_title(self, lines: list[Line]) -> bool:
        if self.rows[0][0] == self.rows[-1][0] or is_start_and_goal(self.grids):
            return len(lines) > 1 and is_bare_word(lines[0][1])
        (number, line), (below, _) = lines[:2]
        board = self._typical_rows(but=number)
        if "cover" in self.headers and len(cells_of(line)) == len(board[0]):
            return False  # With no goal to compare it with, a lost row would not show.
        return is_title(line, board, is_apart=below > number + 1 and len(self.grids[0]) == 1)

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

    def _fold(self, size: Size) -> None:
        height, width = size
        if len(self.rows) <= 2 and all(len(cells) == height * width for _, cells in self.rows):
            self.grids = [folded(row, width) for row in self.rows]
            self.rows = [row for grid in self.grids for row in grid]
            self.lines = [(number, " ".join(cells)) for number, cells in self.rows]


def _without_remarks(lines: list[Line]) -> list[Line]:
    """After numbers, `#` starts a comment if a word follows, or the tiles have a size line."""
    rows = [cells_of(line.partition("#")[0].strip()) for _, line in lines if line[0].isdecimal()]
    has_size = len(rows) > 2 and (len(rows[0]) == 1 or len(rows[0]) == 2 < len(rows[-1]))
    remarks = [_AFTER_NUMBERS.match(line) for _, line in lines]
    return [
        (number, remark[1].strip() if remark and (has_size or remark[2]) else line)
        for (number, line), remark in zip(lines, remarks, strict=True)
    ]


def start_and_goal(tokens: Tokens) -> tuple[Grid, Grid | None]:
    """The one or two grids of a puzzle, both rectangles of one size."""
    start, *rest = tokens.grids
    size = size_of(start)
    goal_size = size_of(rest[0]) if rest else size
    if len(rest) > 1:
        raise InputError(
            f"a puzzle is a start and a goal, but there are {len(tokens.grids)} grids here; "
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
