"""Manhattan distance, plus two steps for each tile that must leave its line to let others by.

Tiles that are in their home row cannot pass each other there. As many can stay as are in the
right order already, and each of the rest must step out and back in. Columns are alike, and their
steps go the other way, so none is counted twice. This is Hansson, Mayer and Yung's (1992); to add
two for each *pair* in the wrong order would overestimate.
"""

import cython

from huarong.puzzle import InputError
from huarong.puzzle.tiles import is_tile_puzzle
from huarong.runtime.limits import Limits
from huarong.runtime.memory import ints

if not cython.compiled:
    from huarong.engine.encoding import Encoding
    from huarong.engine.machine import Index, Ints
    from huarong.heuristics.base import Heuristic


class LinearConflict(Heuristic):
    """The `board` has the tile on each cell. A tile, or the gap, is known by its home cell."""

    name = "linear-conflict"
    is_incremental = True

    def __init__(self, encoding: Encoding, limits: Limits) -> None:
        slot: Index
        tile: Index
        puzzle = encoding.puzzle
        if not is_tile_puzzle(puzzle):
            raise InputError(
                "heuristic 'linear-conflict' is only for single tiles that each have their own "
                "place, and one gap; 'manhattan' and 'pattern' fit any puzzle"
            )
        Heuristic.__init__(self, encoding, limits)
        self.height: Index = puzzle.start.height
        self.width: Index = puzzle.start.width
        cells: Index = self.height * self.width
        self.board: Ints = ints(cells)
        self.tails: Ints = ints(cells)
        self.slots: Ints = ints(encoding.slots)
        """Each slot's tile."""
        self.home_row: Ints = ints(cells + 1)
        self.home_col: Ints = ints(cells + 1)
        """For the gap, and the number past the last cell that stands for it or a wall, -1."""
        for tile in range(cells + 1):
            self.home_row[tile] = self.home_col[tile] = -1
        for slot, piece in enumerate(encoding.pieces):
            [place] = puzzle.places[puzzle.kind(piece)]
            tile = self.slots[slot] = place.row * self.width + place.col
            self.home_row[tile], self.home_col[tile] = place.row, place.col

    def is_admissible(self) -> bool:
        # A step out of a line, or into one, adds 1 to Manhattan distance where it takes 2 off.
        return True

    def value(self, row: Index) -> float:
        cells = self.height * self.width
        for cell in range(cells):
            self.board[cell] = cells
        for slot in range(self.encoding.slots):
            placement = self.positions.placed[row * self.encoding.slots + slot]
            self.board[self.encoding.anchor[placement]] = self.slots[slot]
        total: Index = 0
        for line in range(self.height):
            total += 2 * self.must_leave(line, is_row=True)
            for col in range(self.width):
                tile = self.board[line * self.width + col]
                if self.home_row[tile] >= 0:
                    total += apart(line, self.home_row[tile]) + apart(col, self.home_col[tile])
        for line in range(self.width):
            total += 2 * self.must_leave(line, is_row=False)
        return total

    def must_leave(self, line: Index, is_row: bool) -> Index:
        """The line's own tiles, less the longest subsequence of them whose places rise."""
        at_home: Index = 0
        longest: Index = 0
        for index in range(self.width if is_row else self.height):
            tile = self.board[line * self.width + index if is_row else index * self.width + line]
            row, col = self.home_row[tile], self.home_col[tile]
            if (row if is_row else col) == line:
                place = col if is_row else row
                at_home += 1
                # tails[n] is the lowest place at which a rising subsequence of n + 1 tiles ends.
                shorter: Index = 0
                while shorter < longest and self.tails[shorter] < place:
                    shorter += 1
                self.tails[shorter] = place
                longest = max(longest, shorter + 1)
        return at_home - longest


def apart(one: Index, other: Index) -> Index:
    return max(one - other, other - one)
