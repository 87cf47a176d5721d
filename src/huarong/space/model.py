"""`model`: a puzzle's transition model, on NumPy arrays of boards."""

from collections.abc import Iterable
from functools import cached_property
from threading import local
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from huarong.engine.encoding import Encoding
from huarong.engine.keys import Keys
from huarong.engine.retrograde import RetrogradeAnalysis
from huarong.engine.transitions import Transitions
from huarong.formats.reading import PuzzleLike, as_puzzle
from huarong.puzzle import Board, InputError, Move, Puzzle
from huarong.runtime.limits import GaveUp, Limits
from huarong.runtime.memory import Budget
from huarong.search.solver import solve
from huarong.space.arrays import UNSOLVABLE
from huarong.space.reach import is_sweepable

type Boards = NDArray[np.int16]
"""By board, row and column, with the numbers of `Space.arrays()`."""
type Seed = int | np.random.Generator | None

SWEEP_BYTES = 1 << 28  # for about seven million positions
SECONDS_FOR_A_GOAL = 60


def model(puzzle: PuzzleLike, metric: str | None = None) -> Model:
    """The puzzle's moves and goal, for many boards at once, in a space of any size."""
    return Model(as_puzzle(puzzle), metric)


class Model:
    """Any number of threads may use it at once, and it does its work without the GIL."""

    def __init__(self, puzzle: Puzzle, metric: str | None) -> None:
        self.puzzle, self.metric = puzzle, puzzle.metric(metric)
        self.shape = puzzle.start.height, puzzle.start.width
        self.encoding = Encoding(puzzle.in_reading_order(), self.metric)
        self._thread = local()

    def encode(self, boards: Iterable[Board]) -> Boards:
        keys = Keys(self.encoding.key_words, Budget())
        for board in boards:
            keys.extend(self.encoding.pack(self.puzzle.own_pieces(board)), 0, 1)
        return self.boards_of(keys)

    def decode(self, boards: ArrayLike) -> list[Board]:
        """Interchangeable pieces take their labels in reading order."""
        keys, positions = self.keys_of(boards), self.transitions.successors.parents
        return [positions.board(keys, index) for index in range(len(keys))]

    def children(self, boards: ArrayLike) -> tuple[Boards, NDArray[np.intp]]:
        """Every child of every board, and the row of each one's parent. Those rows never fall."""
        boards = self._checked(boards)
        moves = self.transitions.moves_from(self.transitions.packer.keys_of(boards))
        return self.after(boards, moves), moves[:, 0].astype(np.intp)

    def is_goal(self, boards: ArrayLike) -> NDArray[np.bool_]:
        are_goals: NDArray[np.bool_] = self.transitions.are_goals(self.keys_of(boards))
        return are_goals

    def scramble(self, count: int, steps: ArrayLike, *, seed: Seed = None) -> Boards:
        """The ends of random walks from a goal. `steps` is one number, or one for each board."""
        random, lengths = np.random.default_rng(seed), np.asarray(steps)
        if count < 0 or lengths.shape not in ((), (count,)):
            raise InputError(f"give a count from 0 up, and one number of steps or {count} of them")
        if lengths.size and (lengths.dtype.kind not in "iu" or lengths.min() < 0):
            raise InputError("a number of steps is a whole number from 0 up")
        lengths = np.broadcast_to(lengths, count).astype(np.int64)
        keys = self._keys_in(self._goals[random.integers(len(self._goals), size=count)])
        # With the longest walks first, those that are still under way are always the first few.
        order = np.argsort(-lengths, kind="stable")
        under_way = np.searchsorted(-lengths[order], -np.arange(lengths.max(initial=0)))
        for walking in under_way.tolist():
            self.transitions.move_at_random(keys, walking, int(random.integers(1 << 62)))
        boards: Boards = self.boards_of(keys)[np.argsort(order)]
        return boards

    @property
    def has_distances(self) -> bool:
        """Is the space small enough to sweep? The first use of this sweeps it."""
        return self._sweep is not None

    def distances(self, boards: ArrayLike) -> NDArray[np.int32]:
        """The true distance of each board, or -1 if the puzzle is unsolvable."""
        return self.distances_of(self.keys_of(boards))

    def at_distance(self, count: int, least: int, most: int, *, seed: Seed = None) -> Boards:
        """Random boards within the start's reach. Each distance in the range is as likely."""
        sweep, random = self._whole_space(), np.random.default_rng(seed)
        ends = np.array([0, *sweep.layer_ends])
        if not sweep.layer_ends:
            raise InputError("this puzzle is unsolvable, so no board has a distance")
        if not 0 <= least <= most < len(sweep.layer_ends):
            raise InputError(f"this puzzle's distances go from 0 to {len(sweep.layer_ends) - 1}")
        layers = random.integers(least, most + 1, size=count)
        numbers = random.integers(ends[layers], ends[layers + 1])
        return self.boards_of(self._keys_in(_rows_of(sweep.keys)[numbers]))

    def __reduce__(self) -> tuple[object, ...]:
        return Model, (self.puzzle, self.metric)

    def __repr__(self) -> str:
        return f"<Model of {'/'.join(self.puzzle.start.rows)}, by {self.metric}>"

    # The rest is in terms of keys, for the Gymnasium environment.

    @property
    def transitions(self) -> Transitions:
        """This thread's."""
        if not hasattr(self._thread, "transitions"):
            self._thread.transitions = Transitions(self.encoding)
        transitions: Transitions = self._thread.transitions
        return transitions

    def keys_of(self, boards: ArrayLike) -> Keys:
        return self.transitions.packer.keys_of(self._checked(boards))

    def boards_of(self, keys: Keys) -> Boards:
        boards: Boards = self.transitions.grids.of(keys, 0, len(keys))
        return boards

    def after(self, boards: Boards, moves: NDArray[np.int32]) -> Boards:
        """A child for each of these rows of `transitions.moves_from`."""
        children = boards.take(moves[:, 0], axis=0)
        self.transitions.make(moves, children)
        return children

    def distances_of(self, keys: Keys) -> NDArray[np.int32]:
        numbers = np.asarray(self._whole_space().numbers_of(keys), np.int32)
        if numbers.min(initial=0) < 0:
            raise InputError(f"no moves lead to board {numbers.argmin()} from the puzzle's start")
        return self._distance_by_number.take(numbers)

    def _checked(self, boards: ArrayLike) -> Boards:
        given, (height, width) = np.asarray(boards), self.shape
        if given.shape[1:] != self.shape or given.dtype.kind not in "iuf":
            cause = f"expected numbers of shape (boards, {height}, {width})"
            raise InputError(f"{cause}, not {given.dtype} of shape {given.shape}")
        with np.errstate(invalid="ignore"):
            cells = np.require(given, np.int16, ["C", "A"])
        if cells is not given and not np.array_equal(cells, given):
            raise InputError(f"{given[cells != given][0]} stands for no piece of this puzzle")
        return cells

    def _keys_in(self, rows: NDArray[np.uint64]) -> Keys:
        keys = Keys(self.encoding.key_words, Budget())
        keys.extend_from(rows.tobytes())
        return keys

    @cached_property
    def _sweep(self) -> RetrogradeAnalysis | None:
        if not is_sweepable(self.encoding, Limits(max_memory=SWEEP_BYTES), 4, None):
            return None
        return RetrogradeAnalysis(self.encoding, Limits())

    def _whole_space(self) -> RetrogradeAnalysis:
        if self._sweep is None:
            raise InputError("this space is too large to sweep; `solve` gives one board's distance")
        return self._sweep

    @cached_property
    def _distance_by_number(self) -> NDArray[np.int32]:
        sweep = self._whole_space()
        distances = np.array([*range(len(sweep.layer_ends)), UNSOLVABLE], np.int32)
        return distances.repeat(np.diff([0, *sweep.layer_ends, len(sweep)]))

    @cached_property
    def _goals(self) -> NDArray[np.uint64]:
        """The only goal; or all that the start can reach; or, in a large space, one of those."""
        puzzle = self.encoding.puzzle
        if puzzle.has_one_goal_position:
            return _rows_of(self.encoding.pack(puzzle.goal))
        if self._sweep is not None and self._sweep.layer_ends:
            return _rows_of(self._sweep.keys)[: self._sweep.layer_ends[0]]
        board = puzzle.start
        for move in _any_solution(puzzle):
            board = board.after(move)
        return _rows_of(self.encoding.pack(board.pieces))


def _rows_of(keys: Keys) -> NDArray[Any]:
    return np.asarray(keys.words).reshape(-1, keys.width)[: len(keys)]


def _any_solution(puzzle: Puzzle) -> tuple[Move, ...]:
    """The first that `anytime` finds, which is the same in every run."""
    found = []

    def stop(moves: tuple[Move, ...]) -> None:
        found.append(moves)
        raise GaveUp("one solution is enough")

    result = solve(
        puzzle, metric="move", algo="anytime", timeout=SECONDS_FOR_A_GOAL, on_solution=stop
    )
    if result.status == "unsolvable":
        raise InputError("this puzzle is unsolvable, so there is no goal to scramble")
    if not found:
        raise GaveUp(f"no goal to scramble was found in {SECONDS_FOR_A_GOAL} s")
    return found[0]
