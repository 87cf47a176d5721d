"""What an agent's episodes need: boards to start from, and a number for each action."""

import numpy as np
from numpy.typing import NDArray

from huarong.generation.generate import MOST_PUZZLES, generate
from huarong.puzzle import Board, InputError, Move
from huarong.puzzle.tiles import is_tile_puzzle
from huarong.space.model import Boards, Model

type LengthRange = int | tuple[int, int]
"""A number, or the least and the greatest."""

STOCK = 32  # starts that are made at a time, or more


class EpisodeStarts:
    """At a true `distance` from the goal, or after a `scramble`; or else the puzzle's own."""

    def __init__(
        self, model: Model, distance: LengthRange | None = None, scramble: LengthRange | None = None
    ) -> None:
        if distance is not None and scramble is not None:
            raise InputError("give a distance or a scramble, not both")
        self._model = model
        self._distance, self._scramble = _bounds(distance), _bounds(scramble)
        self.forget()

    def forget(self) -> None:
        self._stock, self._most_taken = self._model.encode([]), STOCK

    def take(self, count: int, random: np.random.Generator) -> Boards:
        self._most_taken = max(self._most_taken, count)
        if len(self._stock) < count:
            self._stock = self._make(self._most_taken, random)
        taken, self._stock = self._stock[:count], self._stock[count:]
        return taken

    def _make(self, count: int, random: np.random.Generator) -> Boards:
        model = self._model
        if self._scramble:
            steps = random.integers(*self._scramble, size=count, endpoint=True)
            return model.scramble(count, steps, seed=random)
        if not self._distance:
            return model.encode([model.puzzle.start]).repeat(count, axis=0)
        if model.has_distances:
            return model.at_distance(count, *self._distance, seed=random)
        made = generate(
            model.puzzle,
            length=self._distance,
            count=min(count, MOST_PUZZLES),
            metric=model.metric,
            seed=int(random.integers(1 << 30)),
        )
        if not made.puzzles:
            raise InputError("no board of this puzzle is so far from the goal")
        boards = model.encode(puzzle.start for puzzle in made.puzzles)
        return boards[random.permutation(count) % len(boards)]


def _bounds(span: LengthRange | None) -> tuple[int, int] | None:
    if span is None:
        return None
    given = np.asarray(span)
    if given.shape in ((), (2,)) and given.dtype.kind in "iu":
        least, most = np.broadcast_to(given, 2).tolist()
        if 0 <= least <= most:
            return least, most
    raise InputError(f"expected a whole number from 0 up, or a least and a greatest, not {span!r}")


class ActionNumbering:
    """On tiles, the gap goes up, down, left or right. On any other board, an action takes the piece
    that begins on one cell, and makes it begin on another. Those pairs are numbered in order."""

    def __init__(self, model: Model) -> None:
        encoding, self._width = model.encoding, model.shape[1]
        slots = np.asarray(encoding.slot)
        self._first_cell = np.asarray(encoding.anchor) + np.asarray(encoding.inset)[slots]
        self._area = model.shape[0] * self._width
        rows, cols = np.indices(model.shape).reshape(2, -1)
        down: NDArray[np.intp] = rows - rows[:, None]  # from each cell to each
        right: NDArray[np.intp] = cols - cols[:, None]
        if is_tile_puzzle(model.puzzle):
            ways = [down == 1, down == -1, right == 1, right == -1]  # of the tile
            self._number, self._count = np.select(ways, range(4)).reshape(-1), 4
            return
        is_possible = np.zeros(down.shape, np.bool_)
        for group in encoding.groups:
            cells = np.array(group.anchors) + group.offsets[0]
            is_possible[np.ix_(cells, cells)] = True
        # Each step of a path needs one more empty cell.
        farthest = 1 if model.metric == "step" else encoding.blanks
        is_possible &= np.isin(abs(down) + abs(right), range(1, farthest + 1))
        if model.metric == "slide":
            is_possible &= (down == 0) | (right == 0)
        self._number, self._count = is_possible.cumsum() - 1, max(1, int(is_possible.sum()))

    def __len__(self) -> int:
        return self._count

    def of(self, moves: NDArray[np.int32]) -> NDArray[np.intp]:
        """For the rows that `Transitions.moves_from` gives."""
        sources, targets = self._first_cell.take(moves[:, 1]), self._first_cell.take(moves[:, 2])
        numbers: NDArray[np.intp] = self._number.take(sources * self._area + targets)
        return numbers

    def of_move(self, board: Board, move: Move) -> int:
        piece = next(piece for piece in board.pieces if piece[:3] == move[:3])
        (row, col), (to_row, to_col) = piece.first_cell(), piece.at(*move.end).first_cell()
        source, target = row * self._width + col, to_row * self._width + to_col
        return int(self._number[source * self._area + target])
