"""`explore`: every position that a puzzle can reach, with its exact distance to a goal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

lazy import numpy as np

from huarong.engine.encoding import Encoding
from huarong.engine.keys import Keys
from huarong.engine.positions import Positions
from huarong.engine.replay import first_moves
from huarong.engine.retrograde import RetrogradeAnalysis
from huarong.engine.successors import SuccessorGenerator
from huarong.formats import to_text
from huarong.formats.reading import as_puzzle
from huarong.puzzle import Board, InputError, Move, Piece, Puzzle
from huarong.runtime.limits import Limits, Progress
from huarong.runtime.memory import COUNTED
from huarong.space.idle import idle_pieces
from huarong.space.inventories import layer_sizes
from huarong.space.reach import PositionLimit, TooManyPositions
lazy from huarong.space.arrays import Arrays, Sweep, arrays_of

STRIDE = 1 << 12  # positions whose edges are listed at one time
MORE_POSITIONS = 2_000_000  # A search for an idle piece may outgrow the space by so many.


class Review(NamedTuple):
    """What a designer asks of a puzzle. Both are None if it is unsolvable."""

    idle_pieces: tuple[Piece, ...] | None
    has_one_solution: bool | None


def explore(
    puzzle: Puzzle | str,
    metric: str | None = None,
    *,
    timeout: float | None = None,
    max_memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Space:
    """Find every position that the puzzle can reach, and its distance to a goal.

    Raises `GaveUp` when `timeout` seconds have passed, and MemoryError past `max_memory`.
    """
    puzzle = as_puzzle(puzzle)
    limits = Limits(timeout, max_memory, progress)
    return Space(Encoding(puzzle, puzzle.metric(metric), limits.budget), limits)


class Space:
    """Positions are numbered from 0 by rising distance. Any number of threads may ask at once."""

    def __init__(self, encoding: Encoding, limits: Limits) -> None:
        self._analysis = analysis = RetrogradeAnalysis(encoding, limits)
        self._successors = SuccessorGenerator(encoding)
        self._positions = Positions(encoding)
        self._lock = Lock()
        self._optimal_paths: int | None = None
        self._review: Review | None = None
        self.puzzle = encoding.puzzle
        self.metric = encoding.metric
        self.states = len(analysis)
        self.edges = analysis.edges // 2
        """A move and its reverse count as one edge."""
        self.counts = layer_sizes(analysis)
        """How many positions lie at each distance; empty if the puzzle is unsolvable."""
        self.goals = self.counts[0] if self.counts else 0
        self.farthest = len(self.counts) - 1 if self.counts else None
        # The budget does not count small arrays.
        self.nbytes = sum(budget.used for budget in {encoding.budget, limits.budget}) + 2 * COUNTED
        """About how much memory this holds."""

    def distance(self, board: Board | None = None) -> int | None:
        """The optimal length from this board, or from the start; None if there is no solution."""
        return self._analysis.distance(self.number(board or self.puzzle.start))

    def best_moves(self, board: Board | None = None) -> list[Move]:
        """Each move that leads one nearer to a goal, under this board's own labels."""
        board = board or self.puzzle.start
        key, analysis, successors = self._key(board), self._analysis, self._successors
        distance = analysis.distance(self._find(key))
        if not distance:
            return []
        nearer = analysis.layer_ends[distance - 1]
        with self._lock:
            moves = enumerate(first_moves(successors, key, board))
            return [
                move for at, move in moves if analysis.keys.find(successors.children, at) < nearer
            ]

    def solution(self, board: Board | None = None) -> list[Move] | None:
        """An optimal solution from this board, or from the start; None if there is none."""
        board = board or self.puzzle.start
        moves = []
        while best := self.best_moves(board):
            moves.append(best[0])
            board = board.after(best[0])
        return moves if self.distance(board) == 0 else None

    @property
    def optimal_paths(self) -> int:
        """How many shortest solutions the start has."""
        return self.count_optimal_paths(Limits())

    def count_optimal_paths(self, limits: Limits) -> int:
        """`optimal_paths`, within limits. The count is kept."""
        if self._optimal_paths is None:
            self._optimal_paths = self._count_paths(limits)
        return self._optimal_paths

    def _count_paths(self, limits: Limits) -> int:
        """Each position hands its count of paths from the start to its neighbours nearer a goal."""
        start, ends = self.number(self.puzzle.start), [0, *self._analysis.layer_ends]
        layers = [range(first, end) for first, end in pairwise(ends) if first <= start]
        if not layers:
            return 0
        paths = np.zeros(len(layers[-1]), dtype=object)  # The counts may outgrow 64 bits.
        paths[start - layers[-1].start] = 1
        for here, nearer in pairwise(reversed(layers)):
            is_reached = paths.astype(bool)
            first, last = here.start + np.flatnonzero(is_reached)[[0, -1]]
            onward = np.zeros(len(nearer), dtype=object)
            for run in self.arcs(int(first), int(last) + 1):
                limits.check(len(layers), here.start)
                sources, targets = np.asarray(run[0]) - here.start, np.asarray(run[1])
                used = is_reached[sources] & (targets < here.start)
                np.add.at(onward, targets[used] - nearer.start, paths[sources[used]])
            paths = onward
        return int(paths.sum())

    @property
    def idle_pieces(self) -> tuple[Piece, ...] | None:
        """The pieces that could each be taken away, alone, without shortening the solution.

        None if there is no solution, or if it takes too large a search to tell.
        """
        return self.review(Limits()).idle_pieces

    @property
    def has_one_solution(self) -> bool | None:
        """Are all shortest solutions the same, but for the order of independent moves?"""
        return self.review(Limits()).has_one_solution

    def review(self, limits: Limits) -> Review:
        """`idle_pieces` and `has_one_solution`, within limits. The answers are kept."""
        if self._review is None:
            idle = is_unique = None
            if (solution := self.solution()) is not None:
                is_unique = self._best_moves_commute(limits)
                limit = PositionLimit(self.states + MORE_POSITIONS, limits)
                with suppress(TooManyPositions, MemoryError):
                    idle = tuple(idle_pieces(self.puzzle, self.metric, solution, limit))
            self._review = Review(idle, is_unique)
        return self._review

    def _best_moves_commute(self, limits: Limits) -> bool:
        """Whichever best move is made, is each of the others still a best move after it?"""

        def options(board: Board) -> dict[object, Move]:
            return {(move[:3], move.end): move for move in self.best_moves(board)}

        layer, depth = {self.puzzle.start: options(self.puzzle.start)}, 0
        while layer:
            following: dict[Board, dict[object, Move]] = {}
            for board, moves in layer.items():
                limits.check(depth, len(layer))
                for made, move in moves.items():
                    after = board.after(move)
                    if after not in following:
                        following[after] = options(after)
                    if moves.keys() - {made} - following[after].keys():
                        return False
            layer, depth = following, depth + 1
        return True

    @property
    def farthest_board(self) -> Board | None:
        """A hardest start within reach."""
        return self.board(self.states - 1) if self.counts else None

    def number(self, board: Board) -> int:
        return self._find(self._key(board))

    def board(self, number: int) -> Board:
        """Interchangeable pieces take their labels in reading order."""
        with self._lock:
            return self._positions.board(self._analysis.keys, number)

    def arcs(self, start: int, stop: int) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        """The directed edges that leave these positions, in runs of sources and of targets."""
        for first in range(start, stop, STRIDE):
            with self._lock:
                run = self._analysis.neighbours(first, min(first + STRIDE, stop))
            yield run

    def arrays(self) -> Arrays:
        """Every board and its distance, in the order of their numbers."""
        analysis = self._analysis
        sweep = Sweep(analysis.encoding, analysis.keys, analysis.layer_ends)
        return arrays_of([sweep], analysis.keys.budget)

    def to_json(self) -> dict[str, object]:
        farthest, idle = self.farthest_board, self.idle_pieces
        return {
            "name": self.puzzle.name,
            "assumed": list(self.puzzle.assumed),
            "metric": self.metric,
            "states": self.states,
            "edges": self.edges,
            "goals": self.goals,
            "distance": self.distance(),
            "farthest": self.farthest,
            "optimal_paths": self.optimal_paths,
            "unique": self.has_one_solution,
            "idle": None if idle is None else [piece.label for piece in idle],
            "counts": list(self.counts),
            "farthest_board": farthest and to_text(self.puzzle.starting_from(farthest)),
        }

    def __len__(self) -> int:
        return self.states

    def __contains__(self, board: Board) -> bool:
        try:
            self.number(board)
        except InputError:
            return False
        return True

    def __repr__(self) -> str:
        return f"<Space of {self.states:,} positions, by {self.metric}>"

    def _key(self, board: Board) -> Keys:
        return self._analysis.encoding.pack(self.puzzle.own_pieces(board))

    def _find(self, key: Keys) -> int:
        with self._lock:
            number = self._analysis.keys.find(key, 0)
        if number < 0:
            raise InputError("no moves lead to this board from the puzzle's start")
        return number
