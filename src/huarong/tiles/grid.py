"""A rectangle of tiles: the gap's steps, and its symmetries. Cells go in reading order."""

from array import array
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from huarong.engine.encoding import Encoding
from huarong.puzzle import Move

STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))
"""The gap's directions: up, left, right and down. The opposite of `d` is `3 - d`."""
TILE_GOES = "DRLU"
OFF = -1


class TileGrid(NamedTuple):
    """All that a table depends on: the board's size, and the cell of the goal's gap."""

    height: int
    width: int
    gap: int


class TilePuzzle(NamedTuple):
    """A tile is known by the cell where it belongs, and so is the gap."""

    height: int
    width: int
    start: tuple[int, ...]
    """What is on each cell."""
    gap: int
    slots: tuple[int, ...]
    """For each of the engine's slots, its tile."""

    @classmethod
    def of(cls, encoding: Encoding) -> TilePuzzle:
        board = encoding.puzzle.start
        slots = tuple([group.goals[0] for group in encoding.groups])
        (gap,) = set(range(board.height * board.width)).difference(slots)
        start = [gap] * (board.height * board.width)
        for tile, piece in zip(slots, encoding.pieces, strict=True):
            start[piece.row * board.width + piece.col] = tile
        return cls(board.height, board.width, tuple(start), gap, slots)

    @property
    def grid(self) -> TileGrid:
        return TileGrid(self.height, self.width, self.gap)

    def after(self, path: bytes) -> tuple[list[int], int]:
        """The board once the gap has gone in these directions, and the gap's cell."""
        board, beside = list(self.start), neighbours(self.height, self.width)
        gap = board.index(self.gap)
        for direction in path:
            cell = beside[4 * gap + direction]
            board[gap], board[cell], gap = board[cell], board[gap], cell
        return board, gap

    def moves(self, path: bytes, encoding: Encoding) -> list[Move]:
        label = {tile: piece.label for tile, piece in zip(self.slots, encoding.pieces, strict=True)}
        board, beside = list(self.start), neighbours(self.height, self.width)
        gap, moves = board.index(self.gap), []
        for direction in path:
            cell = beside[4 * gap + direction]
            moves.append(Move(label[board[cell]], *divmod(cell, self.width), TILE_GOES[direction]))
            board[gap], gap = board[cell], cell
        return moves


def reversed_encoding(encoding: Encoding) -> Encoding:
    """Of the puzzle that leads from the goal to the start."""
    puzzle, board = encoding.puzzle, encoding.puzzle.start
    backward = replace(puzzle, start=board.with_pieces(puzzle.goal), goal=board.pieces)
    return Encoding(backward, encoding.metric, encoding.budget)


def way_back(path: bytes) -> bytes:
    return bytes([3 - direction for direction in reversed(path)])


@cache
def neighbours(height: int, width: int) -> memoryview[int]:
    """At `4 * cell + direction`, the next cell that way, or OFF."""
    cells = [
        (row + down) * width + col + right
        if 0 <= row + down < height and 0 <= col + right < width
        else OFF
        for row in range(height)
        for col in range(width)
        for down, right in STEPS
    ]
    return memoryview(array("i", cells))


class Symmetry(NamedTuple):
    cells: tuple[int, ...]
    """Where each cell goes."""
    directions: tuple[int, ...]


@cache
def symmetries(height: int, width: int, upright: bool = True) -> list[Symmetry]:
    """The ways to lay the board onto itself, the identity first; or, unless `upright`, onto a board
    that is no wider than it is high. In a narrow board, a move passes fewer tiles."""
    transposes = [False, True] if height == width else [not upright and width > height]
    found = []
    for transpose, down, right in product(transposes, (1, -1), (1, -1)):
        rows, cols = range(height)[::down], range(width)[::right]
        places = [(col, row) if transpose else (row, col) for row in rows for col in cols]
        cells = [row * (height if transpose else width) + col for row, col in places]
        steps = [(rows * down, cols * right)[:: -1 if transpose else 1] for rows, cols in STEPS]
        found.append(Symmetry(tuple(cells), tuple(map(STEPS.index, steps))))
    return found
