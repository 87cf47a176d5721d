"""Telling from two grids which piece has moved, without reading every piece of the second."""

from collections.abc import Callable, Container
from typing import NamedTuple

from huarong.puzzle import Board, Cell, Piece


class Shift(NamedTuple):
    """A grid that is the last one, with a single piece at another place."""

    piece: Piece
    end: Cell
    board: Callable[[], Board | str]
    """Reads the whole grid, which only a foul needs."""


class Follower:
    """Keeps the last grid's marks in reading order, and the piece under each of them."""

    def __init__(self, start: Board, marks: list[str], empty: Container[str]) -> None:
        self._width, self._marks, self._empty = start.width, marks, empty
        self._pieces = {at: piece for piece in start.pieces for at in self._indices(piece)}

    def follow(self, marks: list[str]) -> tuple[Piece, Cell] | None:
        """The piece that has moved, and where to. If more has changed, it can follow no further."""
        last = self._marks
        changed = [at for at, mark in enumerate(marks) if mark != last[at]]
        if not changed:
            return None
        # The change runs from the cell that its tail has left to the one that its head has reached.
        head = -1 if changed[0] in self._pieces else 0
        piece, empty = self._pieces.get(changed[~head]), marks[changed[~head]]
        if not piece or empty not in self._empty:
            return None
        (row, col), (down, right) = divmod(changed[head], self._width), piece.shape[head]
        end = row - down, col - right
        if not 0 <= end[1] <= self._width - piece.width:
            return None
        is_drawn = self._redraw(piece, end, empty) and self._marks == marks
        return (piece, end) if is_drawn else None

    def _redraw(self, piece: Piece, end: Cell, empty: str) -> bool:
        """Move the piece's marks, if there is room for them."""
        marks, pieces, moved = self._marks, self._pieces, piece.at(*end)
        by = (end[0] - piece.row) * self._width + end[1] - piece.col
        lifted = {}
        for at in self._indices(piece):
            lifted[at + by], marks[at] = marks[at], empty
            del pieces[at]
        for at, mark in lifted.items():
            if marks[at] != empty:
                return False
            marks[at], pieces[at] = mark, moved
        return True

    def _indices(self, piece: Piece) -> list[int]:
        width = self._width
        corner = piece.row * width + piece.col
        return [corner + row * width + col for row, col in piece.shape]
