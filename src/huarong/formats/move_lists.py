"""Move lists: one move a line, as `LABEL PATH`."""

from collections import Counter
from collections.abc import Iterable

from huarong.puzzle import Board, Move


def move_list(start: Board, moves: Iterable[Move]) -> str:
    """A label that several pieces share is followed by `@row,col`, counted from 0."""
    counts = Counter(piece.label for piece in start.pieces)
    return "".join(
        f"{label}@{row},{col} {path}\n" if counts[label] > 1 else f"{label} {path}\n"
        for label, row, col, path in moves
    )
