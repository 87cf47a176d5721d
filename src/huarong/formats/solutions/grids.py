"""A solution as the board after every move, in the course's marks or the puzzle's own labels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, pairwise

from huarong.formats.puzzles.csc384 import ARROWS, DIGITS, INPUT_DIGITS, Alphabet
from huarong.formats.puzzles.pieces import cells_by_mark, singles
from huarong.formats.solutions.claim import Claim, Step
from huarong.formats.solutions.shifts import Follower, Shift
from huarong.formats.text.lines import EMPTY, Grid, Line, cells_of
from huarong.puzzle import Board, InputError, Piece, Puzzle
from huarong.puzzle.errors import counted
from huarong.puzzle.tiles import is_tile_puzzle

_LONGEST_LINE = 20_000


class Grids:
    def __init__(self, puzzle: Puzzle) -> None:
        self._start = start = puzzle.start
        self._labels = Counter(piece.label for piece in start.pieces)
        self._pieces = {(piece.label, piece.shape) for piece in start.pieces}
        empty, walls = {*EMPTY, *"-" * bool(start.gates)}, {"#"}
        if is_tile_puzzle(puzzle):
            empty |= {"x", "X", str(len(start.pieces) + 1)}
        elif puzzle.axis:
            empty, walls = empty | {"o"}, walls | {"x"}
        self._empty = empty - self._labels.keys()
        self._own_marks = {*self._labels, *empty, *walls}
        self._marks = self._own_marks | ARROWS.marks | INPUT_DIGITS
        # Most rows are those of the grid before.
        self._rows_in = lru_cache(maxsize=2 * start.height + 64)(self._read_rows)

    def _read_rows(self, line: str) -> list[Sequence[str]]:
        """The row on this line, or all the rows of a board on one line; or none."""
        height, width = self._start.height, self._start.width
        cells = self._cells(line) if len(line) < _LONGEST_LINE else ()
        if 2 * sum(cell in self._marks for cell in cells) <= len(cells):
            return []
        if len(cells) == height * width:
            return [cells[at : at + width] for at in range(0, len(cells), width)]
        # A row with a cell too few or too many is a slip to point out, not a caption.
        is_ragged = abs(len(cells) - width) == 1 < len(cells) and self._marks.issuperset(cells)
        return [cells] if len(cells) == width or is_ragged else []

    def _cells(self, line: str) -> Sequence[str]:
        if line.isalnum() and line in self._labels:
            return [line]
        if line.startswith("# ") and not self._start.walls:
            return ()
        if line[0] == line[-1] == "|" and "|" not in self._labels:
            framed = [cell.strip() or "." for cell in line[1:-1].split("|")]
            line = " ".join(framed)
        if line[0] in "[(" and line[0] not in self._labels:
            line = re.sub(r"[][()']", " ", line).strip()
        if not (line.strip("-=+: ") or line.count("-") <= len(self._start.gates)):
            return ()  # a ruled line
        return cells_of(line.replace("/", " " * (" " in line)) if "/" not in self._labels else line)

    def count_rows(self, lines: list[Line]) -> int:
        """The signature: rows enough for a board, and an empty cell, which no list has."""
        rows = [row for _, line in lines for row in self._rows_in(line)]
        whole = (row for row in rows if len(row) == self._start.width)
        has_room = not (self._start.blanks and self._empty.isdisjoint(chain(*whole)))
        return len(rows) if has_room and len(rows) >= self._start.height else 0

    def picture_of_start(self, lines: list[Line]) -> set[int]:
        """The numbers of the lines that draw the start, if the first grid does."""
        grid = next(self._grids(lines, Claim(None)), [])
        for alphabet in (None, ARROWS, DIGITS):
            if grid and shows(self._board(grid, alphabet), self._start, labelled=not alphabet):
                return {number for number, _ in grid}
        return set()

    def read(self, lines: Iterable[Line], claim: Claim) -> Iterator[Step]:
        """The boards, in the alphabet that makes most sense of the first few."""
        grids = self._grids(lines, claim)
        first = list(islice(grids, 5))
        alphabet = max((ARROWS, DIGITS, None), key=lambda alphabet: self._sense(first, alphabet))
        claim.labelled = alphabet is None
        grids = chain(first, grids)
        if grid := next(grids, None):
            yield (board := self._board(grid, alphabet))
            if shows(board, self._start, claim.labelled):
                yield from self._shifts(grid, grids, alphabet)
        for grid in grids:
            yield self._board(grid, alphabet)

    def _shifts(
        self, start: Grid, grids: Iterator[Grid], alphabet: Alphabet | None
    ) -> Iterator[Step]:
        """The grids after the start, up to the first that is not plainly one move on."""
        empty = alphabet.empty if alphabet else self._empty
        follower = Follower(self._start, self._marks_of(start), empty)
        for grid in grids:
            if not (moved := follower.follow(self._marks_of(grid))):
                yield self._board(grid, alphabet)
                return
            yield Shift(*moved, partial(self._board, grid, alphabet))

    def _marks_of(self, grid: Grid) -> list[str]:
        """In reading order; or none, if the grid has not the board's size."""
        marks: list[str] = []
        for _, cells in grid:
            if len(cells) != self._start.width:
                return []
            marks += cells
        return marks if len(grid) == self._start.height else []

    def _grids(self, lines: Iterable[Line], claim: Claim) -> Iterator[Grid]:
        """Rows are counted off, since some leave out the blank lines and some double them."""
        height, width = self._start.height, self._start.width
        size = [str(height), str(width)]
        grid: Grid = []
        step = None  # the number that would stand above the next grid
        for number, line in lines:
            if not grid and line.isdecimal() and (len(line) < width or line == step):
                step = str(int(line) + 1)
            elif not grid and width > 2 and line.split() == size:
                continue
            elif rows := self._rows_in(line):
                for row in rows:
                    grid.append((number, row))
                if len(grid) >= height:
                    yield grid
                    grid = []
            elif not claim.understands(number, line):
                claim.pass_over(number, line)
        if grid:
            yield grid

    def _sense(self, grids: list[Grid], alphabet: Alphabet | None) -> tuple[int, int]:
        """How many grids have the puzzle's pieces; then, how many marks are the alphabet's."""
        shapes = sorted(piece.shape for piece in self._start.pieces)
        boards = [self._board(grid, alphabet) for grid in grids]
        sound = [board for board in boards if isinstance(board, Board)]
        alike = sum(sorted(piece.shape for piece in board.pieces) == shapes for board in sound)
        marks = alphabet.marks if alphabet else self._own_marks
        return alike, sum(cell in marks for grid in grids for _, cells in grid for cell in cells)

    def _board(self, grid: Grid, alphabet: Alphabet | None) -> Board | str:
        try:
            self._check_size(grid)
            pieces = alphabet.read(grid) if alphabet else self._labelled_pieces(grid)
        except InputError as error:
            return f"the grid is not a board ({_if_cut_short(grid) or error})"
        return self._start.with_pieces(tuple(pieces))

    def _check_size(self, grid: Grid) -> None:
        height, width = self._start.height, self._start.width
        for number, cells in grid:
            if len(cells) != width:
                raise InputError(f"this row has {counted(len(cells), 'cell')}, not {width}", number)
        if len(grid) != height:
            raise InputError(
                f"it has {counted(len(grid), 'row')} of {width} cells, not {height}", grid[0][0]
            )

    def _labelled_pieces(self, grid: Grid) -> list[Piece]:
        """A label that the start shares among several pieces is a single on each of its cells."""
        pieces: list[Piece] = []
        for mark, cells in cells_by_mark(grid).items():
            if self._labels[mark] > 1:
                pieces += singles(mark, cells)
            elif mark in self._labels or mark not in self._own_marks:
                pieces.append(Piece.covering(mark, cells))
                if (mark, pieces[-1].shape) not in self._pieces:
                    cause = "has the wrong shape" if mark in self._labels else "is no piece"
                    raise InputError(f"{mark!r} {cause}", grid[cells[-1][0]][0])
        return pieces


def look(piece: Piece, labelled: bool) -> object:
    """What a grid shows of a piece."""
    return piece if labelled else piece[1:]


def shows(grid: object, board: Board, labelled: bool) -> bool:
    pieces = grid.pieces if isinstance(grid, Board) else ()
    return {look(p, labelled) for p in pieces} == {look(p, labelled) for p in board.pieces}


def _if_cut_short(grid: Grid) -> str | None:
    """A grid that lacks a row has taken one from the next, across a wider gap."""
    gaps = [below - above for (above, _), (below, _) in pairwise(grid)]
    if len(set(gaps)) > 1:
        return f"line {grid[0][0]}: it breaks off after {counted(gaps.index(max(gaps)) + 1, 'row')}"
    return None
