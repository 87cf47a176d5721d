"""What is known of a position's distance, and the solutions that it is known from."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from math import inf
from typing import NamedTuple

from huarong.puzzle import Board, Metric, Move, Piece

BYTES_PER_BOARD = 400


class Advice(NamedTuple):
    """The distance is from `least` to `most`; `move` begins a solution as long as `most`."""

    least: float
    most: float = inf
    move: Move | None = None
    reason: str | None = None
    is_hasty: bool = True
    """Whether a longer search might tell more."""

    @property
    def is_proven(self) -> bool:
        return self.least == self.most

    def joined(self, other: "Advice | None") -> "Advice":
        """Always taking the shorter solution means that hints never lead in a circle."""
        if other is None:
            return self
        shorter = other if other.most < self.most else self
        thorough = other if other.is_hasty < self.is_hasty else self
        least = max(self.least, other.least)
        return Advice(least, shorter.most, shorter.move, thorough.reason, thorough.is_hasty)

    def to_json(self, metric: Metric) -> dict[str, object]:
        move = self.move and self.move.to_json()
        is_solved = self.is_proven and self.most < inf
        return {
            "status": "solved" if is_solved else "unsolvable" if self.is_proven else "gave_up",
            "metric": metric,
            "distance": self.most if is_solved else None,
            "move": move if is_solved else None,
            "lower_bound": None if self.is_proven else self.least,
            "best": {"length": self.most, "move": move} if move and not is_solved else None,
            "reason": None if is_solved else self.reason,
        }


class Trails:
    """The solutions found in one game, as the best advice at each board along them."""

    def __init__(self) -> None:
        self._advice: dict[int, Advice] = {}

    @property
    def nbytes(self) -> int:
        return BYTES_PER_BOARD * len(self._advice)

    def at(self, board: Board) -> Advice | None:
        return self._advice.get(_digest(board))

    def add(self, start: Board, moves: Sequence[Move], at_start: Advice) -> None:
        """The moves lead to a goal, or to a board on another trail."""
        for made, digest in enumerate(_digests(start, moves)):
            left = at_start.most - made
            if made < len(moves) or not left:
                # A move brings the goal at most one nearer.
                least = max(at_start.least - made, min(left, 1))
                here = at_start._replace(least=least, most=left, move=moves[made] if left else None)
                self._advice[digest] = here.joined(self._advice.get(digest))


def _digests(start: Board, moves: Sequence[Move]) -> Iterator[int]:
    """Of the start and of the board after each move, none of which has to be built."""
    pieces, digest = {piece[:3]: piece for piece in start.pieces}, _digest(start)
    yield digest
    for move in moves:
        piece = pieces.pop(move[:3])
        moved = piece.at(*move.end)
        pieces[moved[:3]] = moved
        digest += _mark(moved) - _mark(piece)
        yield digest


def _digest(board: Board) -> int:
    return sum(map(_mark, board.pieces))


def _mark(piece: Piece) -> int:
    return int.from_bytes(blake2b(repr(piece).encode(), digest_size=16).digest())
