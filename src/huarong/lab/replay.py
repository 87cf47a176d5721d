"""Replaying one reading of a solution, to find its first illegal step."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from huarong.formats.solutions.claim import Claim, Shift, Step
from huarong.formats.solutions.grammar import ListedMove
from huarong.formats.solutions.grids import look, shows
from huarong.formats.solutions.text import Poll
from huarong.lab.referee import OFF_THE_BOARD, IllegalMoveError, MovingPiece, Referee, unit_of
from huarong.lab.verdict import Verdict
from huarong.puzzle import (
    DIRECTIONS,
    METRICS,
    Board,
    Cell,
    InputError,
    Metric,
    Move,
    Piece,
    Puzzle,
    Shape,
)
from huarong.puzzle.move import units


def move_to(after: Board | Shift, referee: Referee, labelled: bool, metric: Metric) -> ListedMove:
    """The one unit of the metric that turns the referee's board into `after`."""
    piece, end = after[:2] if isinstance(after, Shift) else _moved(after, referee, labelled)
    label, corner = piece.label, (piece.row, piece.col)
    down, right = end[0] - piece.row, end[1] - piece.col
    path = "D" * down + "U" * -down + "R" * right + "L" * -right
    if len(path) > 1 and METRICS.index(unit_of(path)) > METRICS.index(metric):
        raise IllegalMoveError(f"{label} goes further than one {metric}")
    if metric == "move" and referee.objection(moving := referee.find(label, corner, path), path):
        path = _way_round(referee, moving, end) or path
    return ListedMove(label, corner, path)


def _moved(after: Board, referee: Referee, labelled: bool) -> tuple[Piece, Cell]:
    """The one piece that has moved, and its new corner."""
    old = {look(piece, labelled): piece for piece in referee.board.pieces}
    new = {look(piece, labelled): piece for piece in after.pieces}
    gone = [old[place] for place in old.keys() - new.keys()]
    come = [new[place] for place in new.keys() - old.keys()]
    if not gone and not come:
        raise IllegalMoveError("nothing moves")
    if _kinds(gone, labelled) != _kinds(come, labelled):
        raise IllegalMoveError("the pieces are not the same as before")
    if len(gone) > 1:
        raise IllegalMoveError(f"{len(gone)} pieces move at once")
    return gone[0], (come[0].row, come[0].col)


def _kinds(pieces: list[Piece], labelled: bool) -> list[tuple[Shape, str]]:
    return sorted((piece.shape, piece.label * labelled) for piece in pieces)


def _way_round(referee: Referee, moving: MovingPiece, end: Cell) -> str:
    """A shortest path to `end`, or none, by breadth-first search."""
    paths = {moving.corner: ""}
    queue = list(paths)
    for row, col in queue:
        for way, (down, right) in DIRECTIONS.items():
            to, path = (row + down, col + right), paths[row, col] + way
            if to not in paths and not referee.objection(moving, path):
                if to == end:
                    return path
                paths[to] = path
                queue.append(to)
    return ""


# Steps in one move: ten times what any piece needs, yet quick to follow between two polls.
LONGEST_PATH = 10_000
LONGEST_OPENING = 5_000  # steps that are kept, to look among them for the first wasted move


class _IllegalStep(NamedTuple):
    number: int
    cause: str
    step: Step

    @property
    def after(self) -> Board | None:
        """The board that the step led to, if the solution shows one."""
        shown = self.step.board() if isinstance(self.step, Shift) else self.step
        return shown if isinstance(shown, Board) else None


class Replay:
    def __init__(self, puzzle: Puzzle, claim: Claim, metric: str | None, poll: Poll) -> None:
        self._puzzle, self._claim, self._poll = puzzle, claim, poll
        self._asked = puzzle.metric(metric) if metric else None
        self._referee = Referee(puzzle)
        self._widest = puzzle.metric()
        self._listed = 0
        self._opening: list[Move] = []

    @property
    def _metric(self) -> Metric:
        """The user's metric, or the file's; or else the puzzle's, widened to fit every path."""
        return self._asked or self._claim.metric or self._widest

    def verdict(self) -> Verdict:
        """All that can be said without a search."""
        claim, steps = self._claim, iter(self._claim.steps)
        illegal: _IllegalStep | None
        first = next(steps, None) if claim.notation == "grids" else None
        if first is not None and not shows(first, self._puzzle.start, claim.labelled):
            illegal = _IllegalStep(0, self._wrong_start(first, self._count(steps)), first)
        else:
            illegal = self._play_all(steps)
            doubt = claim.doubt  # What stands below an illegal step cannot excuse it.
            self._count(steps)
            claim.doubt = doubt
        verdict = self._judge(illegal)
        if claim.doubt and verdict.fault:
            raise claim.doubt
        return replace(
            verdict,
            end=self._referee.board if verdict.fault else None,
            notation=claim.notation,
            assumed=(*self._puzzle.assumed, *filter(None, [claim.assumed])),
            passed_over=claim.passed_over,
        )

    def _play_all(self, steps: Iterator[Step]) -> _IllegalStep | None:
        for step in steps:
            self._listed += 1
            try:
                self._play(step)
            except IllegalMoveError as error:
                self._refuse_drive_out(step, error)
                return _IllegalStep(self._listed, str(error), step)
        return None

    def _refuse_drive_out(self, step: Step, error: IllegalMoveError) -> None:
        """Driving Rush Hour's red car off the board may be a convention or a slip, so ask."""
        may_leave = (
            self._puzzle.axis and len(self._puzzle.goal) == 1 and OFF_THE_BOARD in str(error)
        )
        if may_leave and isinstance(step, ListedMove) and len(step.path) > 1:
            referee = Referee(self._puzzle.starting_from(self._referee.board))
            with suppress(IllegalMoveError):
                for way in step.path:
                    referee.play(step.piece, None, way)
            if self._puzzle.is_solved(referee.board):
                cause = f"move {self._listed} drives {step.piece} past its goal and off the board"
                raise InputError(f"{cause}; end that move at the edge")

    def _count(self, steps: Iterator[Step]) -> Step | None:
        """Read on after an illegal step, to count what is listed. Returns the last step."""
        last = None
        for step in steps:
            self._listed, last = self._listed + 1, step
            self._poll(1)
        return last

    def _play(self, step: Step) -> None:
        if isinstance(step, str):
            raise IllegalMoveError(step)
        if not isinstance(step, ListedMove):
            step = move_to(step, self._referee, self._claim.labelled, self._metric)
        label, at, path = step
        if len(path) > 1:
            self._check_long_path(path)
        origin = self._referee.play(label, at, path)
        if self._referee.steps <= LONGEST_OPENING:
            self._opening.append(Move(label, *origin, path))
        self._poll(len(path))

    def _whole_opening(self) -> tuple[Move, ...]:
        """An opening that was cut short loses its last move, which may be incomplete."""
        moves = self._opening
        if self._referee.steps > LONGEST_OPENING:
            moves = units(moves, self._metric)[:-1]
        return tuple(moves)

    def _check_long_path(self, path: str) -> None:
        if len(path) > LONGEST_PATH:
            raise InputError(f"a move is too long; the limit is {LONGEST_PATH:,} steps")
        unit, named = unit_of(path), self._claim.metric
        if named and named not in (unit, "move"):
            raise IllegalMoveError(f"{path} is more than one {named}")
        if METRICS.index(unit) > METRICS.index(self._widest):
            self._widest = unit

    def _wrong_start(self, first: Step, last: Step | None) -> str:
        labelled, metric = self._claim.labelled, self._metric
        if not isinstance(first, Board):
            return str(first)
        if shows(last, self._puzzle.start, labelled):
            return "the grids are in reverse order, with the start last"
        try:
            Referee(self._puzzle).play(*move_to(first, self._referee, labelled, metric))
        except IllegalMoveError:
            return "the first grid is not the start of this puzzle"
        return f"the start grid is missing: the first grid is one {metric} after it"

    def _judge(self, illegal: _IllegalStep | None) -> Verdict:
        claim, metric, listed, board = self._claim, self._metric, self._listed, self._referee.board
        if claim.gave_up:
            return Verdict(metric, False, None, False, "this is from a search that gave up")
        if claim.unsolvable and listed:
            fault = "the file says `No solution`, but also lists one"
            return Verdict(metric, False, None, False, fault)
        if claim.unsolvable:
            return Verdict(metric, True, None, None)
        faulty = Verdict(metric, False, listed, False)
        if illegal:
            fault = f"step {illegal.number}: {illegal.cause}"
            return replace(
                faulty, fault=fault, step=illegal.number, before=board, after=illegal.after
            )
        if not self._puzzle.is_solved(board):
            fault = f"unfinished: the goal is not reached after step {listed}"
            fault = fault if listed else "the file lists no steps"
            return replace(faulty, fault=fault, before=board)
        length = self._referee.lengths[metric]
        if claim.cost is not None and claim.cost not in (listed, length):
            fault = f"the file gives the cost as {claim.cost:.12g}, but its length is {listed}"
            if claim.notation == "grids" and claim.cost == listed + 1:
                fault += "; the cost counts the steps, not the grids"
            return replace(faulty, fault=fault)
        return Verdict(metric, True, length, None, remaining=0, opening=self._whole_opening())
