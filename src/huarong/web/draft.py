"""A puzzle that is being drawn: always a picture, and a text once it is sound."""

from huarong.formats import native, parse, to_text
from huarong.puzzle import Board, InputError, Piece, Puzzle
from huarong.puzzle.limits import check_size
from huarong.web.play import pictures
from huarong.web.questions import Draft, Patch


def review(draft: Draft) -> dict[str, object]:
    puzzle = _puzzle_of(draft)
    text = problem = None
    if not draft.pieces:
        problem = "draw a piece"
    elif not draft.goal:
        problem = "give a piece a goal"
    else:
        try:
            # The reader knows what makes a puzzle sound, and names the cause when it is not.
            parse(native.write(puzzle), "native")
            text = to_text(puzzle)
        except InputError as error:
            problem = error.cause
    return {"puzzle": text, "problem": problem, **pictures(puzzle)}


def _puzzle_of(draft: Draft) -> Puzzle:
    check_size(draft.height, draft.width)
    floor = {(row, col) for row in range(draft.height) for col in range(draft.width)}
    taken = [*draft.walls, *(cell for piece in draft.pieces for cell in piece.cells)]
    wanted = [cell for place in draft.goal for cell in place.cells]
    if not floor.issuperset(taken + wanted + draft.gates):
        raise InputError("a cell lies off the board")
    if len(set(taken)) < len(taken) or set(draft.walls) & set(draft.gates):
        raise InputError("two things stand on one cell")
    walls, gates = frozenset(draft.walls), frozenset(draft.gates)
    board = Board(draft.height, draft.width, _pieces(draft.pieces), walls, gates)
    return Puzzle(board, _pieces(draft.goal), draft.axis, draft.match_shape)


def _pieces(patches: list[Patch]) -> tuple[Piece, ...]:
    return tuple(Piece.covering(patch.label, set(patch.cells)) for patch in patches)
