"""A position as the page needs it: its picture, and where each piece can go."""

from collections.abc import Iterable

from huarong.formats import to_text
from huarong.lab.checking.referee import FoulError, Referee
from huarong.puzzle import Cell, InputError, Puzzle
from huarong.render.drawing.palette import needs_goal_picture
from huarong.render.svg import board_svg
from huarong.search.solver import legal_moves
from huarong.web.questions import Step
from huarong.web.workers import Pulse

MAX_REACH = 10_000
"""Where the pieces might reach more places than this, only straight slides are listed."""


def position_after(puzzle: Puzzle, steps: Iterable[Step], pulse: Pulse) -> dict[str, object]:
    referee = Referee(puzzle)
    for number, step in enumerate(steps, 1):
        pulse(number)
        try:
            referee.play(step.piece, step.start, step.path)
        except FoulError as foul:
            raise InputError(f"move {number}: {foul}") from None

    board = referee.board
    here = puzzle.starting_from(board)
    reach: dict[tuple[str, int, int], list[Cell]] = {piece[:3]: [] for piece in board.pieces}
    is_vast = len(board.pieces) * len(board.blanks) > MAX_REACH
    for move in legal_moves(here, "slide" if is_vast else "move"):
        reach[move[:3]].append(move.end)
    return {
        "puzzle": to_text(here),
        "name": puzzle.name,
        "format": puzzle.format,
        "assumed": puzzle.assumed,
        "metric": puzzle.metric(),
        "solved": puzzle.is_solved(board),
        "made": referee.lengths,
        "height": board.height,
        "width": board.width,
        "pieces": [piece.to_json() | {"reach": reach[piece[:3]]} for piece in board.pieces],
        "goal": [place.to_json() for place in puzzle.goal],
        "walls": sorted(board.walls),
        "gates": sorted(board.gates),
        "axis": puzzle.axis,
        "match_shape": puzzle.match_shape,
        "piece_rules": dict(puzzle.piece_rules),
        "cover": len(puzzle.goal) > puzzle.places_to_fill,
        **pictures(here),
    }


def pictures(puzzle: Puzzle) -> dict[str, object]:
    goal = puzzle.start.with_pieces(puzzle.goal)
    return {
        "svg": board_svg(puzzle.start, puzzle, None),
        "goal_svg": board_svg(goal, puzzle, None) if needs_goal_picture(puzzle) else None,
    }
