"""The words in which the five write-ups speak of the 4x5 game. A set of cells is a bit mask."""

import cython

from huarong.engine.memory import words
from huarong.engine.watch import Watch
from huarong.puzzle import SINGLE, SQUARE, TALL, WIDE, InputError, Puzzle

if not cython.compiled:
    from huarong.engine.machine import Index, Word, Words, bit, count_bits
    from huarong.engine.tables import Tables
    from huarong.heuristics.base import Heuristic

BOARD = 0xFFFFF
GOAL_ROWS = 0xFF000
GOAL_SQUARE = 0x66000


class Position:
    """The 2x2 is at (`row`, `col`). The other pieces are sets of their top left cells."""

    def __init__(self) -> None:
        self.row = self.col = 0
        self.singles = self.wides = self.talls = self.others = 0

    def manhattan(self) -> Index:
        return 3 - self.row + (self.col != 1)

    def filled(self, cells: Word) -> Index:
        """How many of these cells a piece other than the 2x2 covers."""
        return count_bits(cells & self.others)

    def pieces_on(self, cells: Word) -> Index:
        """How many pieces other than the 2x2 cover one or more of these cells."""
        talls = self.talls & (cells | cells >> 4)
        return count_bits(self.singles & cells | talls) + self.wides_on(cells)

    def wides_on(self, cells: Word) -> Index:
        return count_bits(self.wides & (cells | cells >> 1))

    def tops_on(self, cells: Word) -> Index:
        """How many singles and vertical dominoes have their top cell among these."""
        return count_bits((self.singles | self.talls) & cells)

    def below(self, rows: Index) -> Word:
        """So many rows of cells under the 2x2, as far as the floor."""
        return block(self.row + 2, self.col, rows, 2)

    def inner_side(self, row: Index) -> Word:
        """Two cells, from this row down, that a 2x2 at the edge needs to reach the centre."""
        return 0 if self.col == 1 else block(row, 2 if self.col == 0 else 1, 2, 1)


class WriteUp(Heuristic):
    """A heuristic for the 4x5 game alone. It defines `estimate`."""

    def __init__(self, tables: Tables, watch: Watch) -> None:
        if not is_traditional(tables.puzzle):
            raise InputError(
                f"heuristic {self.name!r} is only for the 4x5 game of one 2x2, dominoes and "
                "singles; 'manhattan' and 'pattern' fit any puzzle"
            )
        Heuristic.__init__(self, tables, watch)
        self.position = Position()
        self.marks: Words = words(tables.placements)
        """Three sets of 20 cells in one word: singles, horizontal and vertical dominoes."""
        for slot in range(tables.slots):
            shape = tables.pieces[slot].shape
            if shape == SQUARE:
                self.big = slot
                continue
            shift: Index = 20 * (SINGLE, WIDE, TALL).index(shape)
            for placement in range(tables.first[slot], tables.first[slot + 1]):
                self.marks[placement] = bit(shift + tables.anchor[placement])

    def has_two_blanks(self) -> bool:
        return len(self.tables.puzzle.start.blanks) == 2

    def value(self, row: Index) -> float:
        first = row * self.tables.slots
        marks: Word = 0
        for slot in range(self.tables.slots):
            marks |= self.marks[self.positions.placed[first + slot]]
        big = self.positions.placed[first + self.big]
        self.position.row = self.tables.anchor[big] // 4
        self.position.col = self.tables.anchor[big] % 4
        self.position.singles = marks & BOARD
        self.position.wides = marks >> 20 & BOARD
        self.position.talls = marks >> 40
        self.position.others = self.positions.occupied[row] ^ self.tables.cells[big]
        return self.estimate(self.position)

    def estimate(self, position: Position) -> Index:
        return position.manhattan()


def is_traditional(puzzle: Puzzle) -> bool:
    shapes = {piece.shape for piece in puzzle.start.pieces}
    return puzzle.is_hua_rong_dao and shapes <= {SINGLE, WIDE, TALL, SQUARE}


def block(row: Index, col: Index, height: Index, width: Index) -> Word:
    one_row = (bit(width) - 1) << col
    return ((one_row * 0x11111 & bit(4 * height) - 1) << 4 * row) & BOARD
