"""The five students' heuristics for the 4x5 game. A set of cells is a bit mask."""

import cython

from huarong.heuristics.simple import goal_pieces_go_one_cell
from huarong.puzzle import SINGLE, SQUARE, TALL, WIDE, InputError
from huarong.runtime.limits import Limits
from huarong.runtime.memory import words

if not cython.compiled:
    from huarong.engine.encoding import Encoding
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Floats, Index, Word, Words, bit, count_bits
    from huarong.engine.positions import BitUnion
    from huarong.heuristics.base import BATCH, Heuristic

BOARD = 0xFFFFF
GOAL_ROWS = 0xFF000
GOAL_SQUARE = 0x66000


class Position:
    """The 2x2 is at (`row`, `col`). The other pieces are sets of their top left cells."""

    def __init__(self) -> None:
        self.set_up(0)

    def set_up(self, marks: Word) -> None:
        self.row: Index = marks >> 62
        self.col: Index = marks >> 60 & 3
        self.singles: Word = marks & BOARD
        self.wides: Word = marks >> 20 & BOARD
        self.talls: Word = marks >> 40 & BOARD
        self.others: Word = self.singles | self.wides * 0b11 | self.talls * 0b10001

    def manhattan(self) -> Index:
        return 3 - self.row + (self.col != 1)

    def filled(self, cells: Word) -> Index:
        """How many of these cells a piece other than the 2x2 covers."""
        return count_bits(cells & self.others)

    def pieces_on(self, cells: Word) -> Index:
        """How many pieces other than the 2x2 cover one or more of these cells."""
        wides, talls = self.wides & (cells | cells >> 1), self.talls & (cells | cells >> 4)
        return count_bits(self.singles & cells | wides | talls)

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

    def __init__(self, encoding: Encoding, limits: Limits) -> None:
        require_traditional(self.name, encoding)
        Heuristic.__init__(self, encoding, limits)
        self.position = Position()
        self.marks_of_batch: Words = words(BATCH)
        self.marks = BitUnion()
        """The game's key is one word, with a bit for each piece. For each bit, this has a bit in
        one of three sets of 20 cells (singles, wides and talls), or above them the 2x2's cell."""
        placements = encoding.placement_of_each_bit()
        kinds = [(SINGLE, WIDE, TALL, SQUARE).index(piece.shape) for piece in encoding.pieces]
        for index in range(len(placements)):
            kind: Index = kinds[encoding.slot[placements[index]]]
            cell = encoding.anchor[placements[index]]
            self.marks.append(bit(60) * cell if kind == 3 else bit(20 * kind + cell))

    def has_two_blanks(self) -> bool:
        return self.encoding.blanks == 2

    def evaluate_batches(self, keys: Keys, start: Index, stop: Index, values: Floats) -> None:
        while start < stop:
            count = min(stop - start, BATCH)
            self.marks.look_up(keys, start, count, self.marks_of_batch)
            for index in range(count):
                self.position.set_up(self.marks_of_batch[index])
                values[start + index] = self.estimate(self.position)
            start += count

    def estimate(self, position: Position) -> Index:
        return position.manhattan()


def require_traditional(name: str, encoding: Encoding) -> None:
    if not encoding.puzzle.is_traditional:
        raise InputError(
            f"heuristic {name!r} is only for the 4x5 game of one 2x2, dominoes and singles; "
            "'manhattan' and 'pattern' fit any puzzle"
        )


def block(row: Index, col: Index, height: Index, width: Index) -> Word:
    one_row = (bit(width) - 1) << col
    return ((one_row * 0x11111 & bit(4 * height) - 1) << 4 * row) & BOARD


class Gap(WriteUp):
    name = "gap"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus one unless the 2x2 is on the floor or can drop at once."""
        return position.manhattan() + (position.filled(position.below(1)) > 0)

    def is_admissible(self) -> bool:
        # Every position with two empty cells has been checked, in each metric.
        return self.has_two_blanks()


class GapLiteral(WriteUp):
    name = "gap-literal"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus one unless two empty cells lie directly below the 2x2.

        Excusing only the goals would still leave 1,106 overestimates on the standard layouts.
        """
        has_gap: bool = position.row < 3 and position.filled(position.below(1)) == 0
        return position.manhattan() + (not has_gap)


class GoalBlockers(WriteUp):
    name = "goal-blockers"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus one for each piece that the write-up finds in the goal's way."""
        return position.manhattan() + position.wides_on(GOAL_ROWS) + position.tops_on(GOAL_SQUARE)

    def is_admissible(self) -> bool:
        # Each piece that is counted covers the goal square, and so must move at least once.
        return goal_pieces_go_one_cell(self.encoding)


class GoalOccupied(WriteUp):
    name = "goal-occupied"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus one if another piece must first leave the goal square."""
        return position.manhattan() + (position.filled(GOAL_SQUARE) > 0)

    def is_admissible(self) -> bool:
        return goal_pieces_go_one_cell(self.encoding)


class Corridor(WriteUp):
    name = "corridor"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus the filled cells below the 2x2 and the pieces in its way in."""
        below = position.filled(position.below(3))
        return position.manhattan() + below + position.pieces_on(position.inner_side(3))

    def is_admissible(self) -> bool:
        # Every position with two empty cells has been checked, in each metric.
        return self.has_two_blanks()


class CorridorLiteral(WriteUp):
    name = "corridor-literal"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus the filled cells below the 2x2 and in its way in."""
        below = position.filled(position.below(3))
        return position.manhattan() + below + position.filled(position.inner_side(3))


class Adjacent(WriteUp):
    name = "adjacent"

    def estimate(self, position: Position) -> Index:
        """Manhattan distance, plus the pieces that touch the 2x2 below or on its inner side."""
        below = position.below(1)
        touching = position.pieces_on(below) + position.pieces_on(position.inner_side(position.row))
        if position.col == 1:
            touching += 2 * position.wides_on(below)  # a horizontal domino counts three here
        return position.manhattan() + touching

    def is_admissible(self) -> bool:
        # Every position with two empty cells has been checked, in each metric.
        return self.has_two_blanks()
