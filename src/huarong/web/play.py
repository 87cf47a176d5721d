"""A position or a draft as the page needs it: its picture, and where each piece can go."""

from collections.abc import Iterable
from contextlib import suppress

from huarong.formats import WRITTEN, to_text, write
from huarong.formats.layout import covering_gates
from huarong.lab.referee import IllegalMoveError, Referee
from huarong.puzzle import Board, Cell, InputError, Piece, Puzzle
from huarong.puzzle.validation import check_board, check_pieces
from huarong.render.palette import needs_goal_picture
from huarong.render.scene import draft_scene
from huarong.render.svg import board_svg, scene_svg
from huarong.search.solver import legal_moves
from huarong.space.sets import sets_with
from huarong.web.requests import Draft, DrawnPiece, JsonMove
from huarong.web.workers import Poll

MAX_REACH = 10_000
"""If pieces times empty cells is more than this, only straight slides are listed."""


def position_after(puzzle: Puzzle, moves: Iterable[JsonMove], poll: Poll) -> dict[str, object]:
    referee = Referee(puzzle)
    for number, played in enumerate(moves, 1):
        poll(number)
        try:
            referee.play(played.piece, played.start, played.path)
        except IllegalMoveError as error:
            raise InputError(f"move {number}: {error}") from None

    board = referee.board
    here = puzzle.starting_from(board)
    reach: dict[tuple[str, int, int], list[Cell]] = {piece[:3]: [] for piece in board.pieces}
    is_huge = len(board.pieces) * len(board.blanks) > MAX_REACH
    for move in legal_moves(here, "slide" if is_huge else "move"):
        reach[move[:3]].append(move.end)
    return {
        "puzzle": to_text(here),
        "name": puzzle.name,
        "format": puzzle.format,
        "assumed": puzzle.assumed,
        "metric": puzzle.metric(),
        "sets": sets_with(puzzle),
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


def converted(puzzle: Puzzle, format: str) -> dict[str, object]:
    able = []
    for name in WRITTEN:
        with suppress(InputError):
            write(puzzle, name)
            able.append(name)
    return {"text": write(puzzle, format), "formats": able, "assumed": puzzle.assumed}


def pictures(puzzle: Puzzle) -> dict[str, object]:
    goal = puzzle.start.with_pieces(puzzle.goal)
    return {
        "svg": board_svg(puzzle.start, puzzle, None),
        "goal_svg": board_svg(goal, puzzle, None) if needs_goal_picture(puzzle) else None,
    }


def review(draft: Draft) -> dict[str, object]:
    walls, gates = frozenset(draft.walls), frozenset(draft.gates)
    board = Board(draft.height, draft.width, _pieces(draft.pieces), walls, gates)
    check_board(board)
    goal = board.with_pieces(_pieces(draft.goal))
    check_pieces(Board(draft.height, draft.width, ()), goal.pieces, "goal", apart=False)
    try:
        if not draft.pieces:
            raise InputError("draw a piece")
        if not draft.goal:
            raise InputError("give a piece a goal")
        places = _covering(board, goal.pieces) if draft.cover else goal.pieces
        puzzle = Puzzle(board, places, draft.axis, draft.match_shape, piece_rules=draft.piece_rules)
        text, metric = to_text(puzzle), puzzle.metric()
        return {"puzzle": text, "metric": metric, "problem": None, **pictures(puzzle)}
    except InputError as error:
        scene = draft_scene(board, () if draft.cover else goal.pieces, draft.piece_rules)
        goal_svg = board_svg(goal, None, None) if draft.goal else None
        drawn = {"svg": scene_svg(scene, None), "goal_svg": goal_svg}
        return {"puzzle": None, "metric": None, "problem": error.cause, **drawn}


def _covering(board: Board, goal: tuple[Piece, ...]) -> tuple[Piece, ...]:
    if len(goal) > 1:
        raise InputError("only one piece can cover the gates; remove the other goals")
    if not board.gates:
        raise InputError(f"lay the gates that {goal[0].label} must cover")
    return covering_gates(board, goal[0])


def _pieces(drawn: list[DrawnPiece]) -> tuple[Piece, ...]:
    return tuple(Piece.covering(piece.label, set(piece.cells)) for piece in drawn)
