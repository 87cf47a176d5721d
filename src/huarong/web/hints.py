"""The distance to the goal and a best move: from the whole space if it fits, or else a solve."""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from math import inf
from threading import Lock
from time import perf_counter
from typing import Literal, NamedTuple

from cachetools import LRUCache

from huarong.formats.solutions.writing import sentences
from huarong.puzzle import Board, InputError, Metric, Move, Piece, Puzzle
from huarong.puzzle.tiles import is_tile_rectangle
from huarong.runtime.limits import GaveUp, Progress
from huarong.search.solver import legal_moves, solve
from huarong.space.explore import Space, explore
from huarong.web.limits import MAX_LISTED, ServerLimits
from huarong.web.workers import Poll

type Mode = Literal["quick", "first", "thorough"]
"""Search for a short time, until the first solution, or for the server's whole time."""

ATTEMPTS = ((None, 0.6), ("anytime", 0.4))
"""Each algorithm with its share of the time: first for a proof, then for any good solution."""
MAX_REJOIN_MOVES = 200
"""How many moves are tried, to find a way back to a known solution."""
BYTES_PER_BOARD = 400
"""About what `KnownSolutions` takes for each board."""


class Hint(NamedTuple):
    """The distance is from `lower` to `upper`; `move` begins a solution as long as `upper`."""

    lower: float
    upper: float = inf
    move: Move | None = None
    reason: str | None = None
    is_provisional: bool = True
    """Whether a longer search might tell more."""

    @property
    def is_proven(self) -> bool:
        return self.lower == self.upper

    def merged(self, other: Hint | None) -> Hint:
        """Always taking the shorter solution means that hints never lead in a circle."""
        if other is None:
            return self
        shorter = other if other.upper < self.upper else self
        thorough = other if other.is_provisional < self.is_provisional else self
        lower = max(self.lower, other.lower)
        return Hint(lower, shorter.upper, shorter.move, thorough.reason, thorough.is_provisional)

    def to_json(self, metric: Metric) -> dict[str, object]:
        move = self.move and self.move.to_json()
        is_solved = self.is_proven and self.upper < inf
        return {
            "status": "solved" if is_solved else "unsolvable" if self.is_proven else "gave_up",
            "metric": metric,
            "distance": self.upper if is_solved else None,
            "move": move if is_solved else None,
            "lower_bound": None if self.is_proven else self.lower,
            "best": {"length": self.upper, "move": move} if move and not is_solved else None,
            "reason": None if is_solved else self.reason,
        }


class KnownSolutions:
    """The solutions found in one game, as the best hint at each board on their paths."""

    def __init__(self) -> None:
        self._hints: dict[int, Hint] = {}

    @property
    def nbytes(self) -> int:
        return BYTES_PER_BOARD * len(self._hints)

    def at(self, board: Board) -> Hint | None:
        return self._hints.get(_hash(board))

    def add(self, start: Board, moves: Sequence[Move], at_start: Hint) -> None:
        """The moves lead to a goal, or to a board on another solution."""
        for made, key in enumerate(_hashes(start, moves)):
            left = at_start.upper - made
            if made < len(moves) or not left:
                # A move brings the goal at most one nearer.
                lower = max(at_start.lower - made, min(left, 1))
                here = at_start._replace(
                    lower=lower, upper=left, move=moves[made] if left else None
                )
                self._hints[key] = here.merged(self._hints.get(key))


def _hashes(start: Board, moves: Sequence[Move]) -> Iterator[int]:
    """The hash of the start and of the board after each move, without building the boards."""
    pieces, key = {piece[:3]: piece for piece in start.pieces}, _hash(start)
    yield key
    for move in moves:
        piece = pieces.pop(move[:3])
        moved = piece.at(*move.end)
        pieces[moved[:3]] = moved
        key += _piece_hash(moved) - _piece_hash(piece)
        yield key


def _hash(board: Board) -> int:
    return sum(map(_piece_hash, board.pieces))


def _piece_hash(piece: Piece) -> int:
    return int.from_bytes(blake2b(repr(piece).encode(), digest_size=16).digest())


class Hints:
    """Finds hints, and caches the spaces and the solutions that they come from."""

    def __init__(self, limits: ServerLimits) -> None:
        self._limits = limits
        self._cache: LRUCache[tuple[Hashable, Board | None], Space | KnownSolutions] = (
            limits.new_cache(limits.cached_spaces, lambda item: item.nbytes)
        )
        """A space's key is its game and its first board. That of the solutions has no board."""
        self._too_large: deque[Hashable] = deque(maxlen=limits.cached_spaces)
        self._hard: deque[Hashable] = deque(maxlen=limits.cached_spaces)
        self._seeds = count()
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._cache)

    def is_hard(self, puzzle: Puzzle, metric: Metric) -> bool:
        """Has a search in this game given up lately?"""
        return game_of(puzzle, metric) in self._hard

    def known(self, puzzle: Puzzle, metric: Metric, mode: Mode) -> Hint | None:
        """The hint, if it takes no search."""
        hint = self._look_up(game_of(puzzle, metric), puzzle.start)
        is_enough = hint and (hint.is_proven or mode != "thorough" or not hint.is_provisional)
        return hint if is_enough else None

    def find(self, puzzle: Puzzle, metric: Metric, mode: Mode, poll: Poll) -> Hint:
        game, started = game_of(puzzle, metric), perf_counter()
        # Beyond 3x3, solving tiles takes far less than finding that they cannot be explored.
        is_huge = is_tile_rectangle(puzzle) and len(puzzle.start.pieces) > 8
        if not is_huge and game not in self._too_large:
            if space := self._explore(puzzle, metric, poll):
                with self._lock, suppress(ValueError):  # too large for the cache
                    self._cache[game, puzzle.start] = space
                return _from_space(space, puzzle.start)
            self._too_large.append(game)

        if mode == "quick" and game in self._hard and (detour := self._rejoin(puzzle, metric)):
            return detour
        left = max(self._limits.seconds - (perf_counter() - started), self._limits.seconds / 2)
        return self._search(puzzle, metric, mode, left, poll)

    def solution(self, puzzle: Puzzle, metric: Metric, poll: Poll) -> dict[str, object]:
        """The first moves of the solution that the hints follow."""
        moves: list[Move] = []
        here, hint = puzzle, self._quickly(puzzle, metric, poll)
        summary, left = hint.to_json(metric), inf
        while hint.move and hint.upper < left and len(moves) < MAX_LISTED:
            poll(hint)
            moves.append(hint.move)
            here, left = here.starting_from(here.start.after(hint.move)), hint.upper
            hint = self._quickly(here, metric, poll)
        listed = [move.to_json() for move in moves]
        return summary | {"moves": listed, "words": list(sentences(puzzle, moves))}

    def _quickly(self, puzzle: Puzzle, metric: Metric, poll: Poll) -> Hint:
        return self.known(puzzle, metric, "quick") or self.find(puzzle, metric, "quick", poll)

    def _search(self, puzzle: Puzzle, metric: Metric, mode: Mode, left: float, poll: Poll) -> Hint:
        game, seconds = game_of(puzzle, metric), self._limits.time_for(mode == "quick")

        def check(progress: Progress) -> None:
            poll(progress)
            if mode == "first" and progress.best is not None:
                raise GaveUp("the search ended at its first solution")

        hint = Hint(0)
        for algo, share in [("anytime", 1.0)] if mode == "first" else ATTEMPTS:
            result = solve(
                puzzle,
                metric=metric,
                algo=algo,
                # With one seed, a second try would only repeat the first.
                seed=next(self._seeds) if algo else None,
                timeout=share * min(left, seconds),
                max_memory=self._limits.memory,
                progress=check,
            ).with_best()
            if result.status == "unsolvable":
                return Hint(inf, reason=result.reason)
            lower = len(result.moves) if result.optimal else result.lower_bound or 0
            reason = result.reason
            if result.timed_out or not reason:  # Each search knows only its own share of the time.
                reason = f"the time limit of {seconds:g} s ran out"
            found = Hint(lower, reason=reason, is_provisional=mode != "thorough")
            hint = found.merged(hint).merged(self._look_up(game, puzzle.start))
            if result.status == "solved":
                at_start = hint._replace(upper=len(result.moves))
                hint = self._add(game, puzzle.start, result.moves, at_start).merged(hint)
            if hint.is_proven:
                return hint
        if game not in self._hard:
            self._hard.append(game)
        return hint

    def _rejoin(self, puzzle: Puzzle, metric: Metric) -> Hint | None:
        """From one move off a known solution, going back is better than a new search."""
        game, way = game_of(puzzle, metric), None
        for move in legal_moves(puzzle, metric)[:MAX_REJOIN_MOVES]:
            there = self._look_up(game, puzzle.start.after(move))
            if there and there.upper < inf:
                lower = max(there.lower - 1, 1)
                way = Hint(lower, there.upper + 1, move, there.reason).merged(way)
        if way is None or way.move is None or puzzle.is_solved(puzzle.start):
            return None
        return self._add(game, puzzle.start, [way.move], way)

    def _add(self, game: Hashable, start: Board, moves: Sequence[Move], at_start: Hint) -> Hint:
        with self._lock:
            cached = self._cache.pop((game, None), None)
            solutions = cached if isinstance(cached, KnownSolutions) else KnownSolutions()
            solutions.add(start, moves, at_start)
            with suppress(ValueError):  # too large for the cache
                self._cache[game, None] = solutions
        return solutions.at(start) or at_start

    def _look_up(self, game: Hashable, board: Board) -> Hint | None:
        with self._lock:
            cached = [self._cache[key] for key in list(self._cache) if key[0] == game]
        found = None
        for item in cached:
            with suppress(InputError):  # the same pieces, but out of this space's reach
                hint = (
                    item.at(board) if isinstance(item, KnownSolutions) else _from_space(item, board)
                )
                found = hint.merged(found) if hint else found
        return found

    def _explore(self, puzzle: Puzzle, metric: Metric, poll: Poll) -> Space | None:
        limits = self._limits
        try:
            return explore(
                puzzle,
                metric,
                timeout=min(limits.explore_seconds, limits.seconds / 2),
                max_memory=min(limits.memory, limits.cached_bytes),
                progress=poll,
            )
        except GaveUp, MemoryError:
            return None


def game_of(puzzle: Puzzle, metric: Metric) -> Hashable:
    """All that stays the same as the pieces move."""
    board = puzzle.start
    return (
        (metric, puzzle.axis, puzzle.match_shape, frozenset(puzzle.piece_rules.items())),
        (board.height, board.width, board.walls, board.gates),
        frozenset(Counter((puzzle.kind(p), puzzle.directions(p)) for p in board.pieces).items()),
        frozenset((puzzle.kind(place), place.row, place.col) for place in puzzle.goal),
    )


def _from_space(space: Space, board: Board) -> Hint:
    if (distance := space.distance(board)) is None:
        return Hint(inf)
    return Hint(distance, distance, space.best_moves(board)[0] if distance else None)
