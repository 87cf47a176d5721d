"""The pieces' colours: Okabe and Ito's set, which the colour-blind can tell apart."""

from huarong.puzzle import SINGLE, Piece, Puzzle

FILLS = {
    "target": "#d55e00",
    "single": "#f0e442",
    "wide": "#009e73",
    "tall": "#56b4e9",
    "block": "#0072b2",
    "bent": "#cc79a7",
}
DARK_FILLS = ("target", "wide", "block")
"""The roles whose labels read better in white."""


def role(piece: Piece, puzzle: Puzzle | None) -> str:
    """What gives a piece its colour: being the one that the goal is about, or else its shape."""
    if puzzle and _is_target(piece, puzzle):
        return "target"
    if piece.shape == SINGLE:
        return "single"
    if len(piece.shape) < piece.height * piece.width:
        return "bent"
    return "wide" if piece.height == 1 else "tall" if piece.width == 1 else "block"


def _is_target(piece: Piece, puzzle: Puzzle) -> bool:
    # Where the goal places every piece, marking them all would tell nothing.
    some_are_free = puzzle.places_to_fill < len(puzzle.start.pieces)
    return some_are_free and puzzle.kind(piece) in puzzle.goal_kinds
