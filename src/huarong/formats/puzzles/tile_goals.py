"""The three usual goals of numbered tiles."""

from huarong.formats.puzzles.layout import Goal
from huarong.puzzle import SINGLE, Board, Cell, Piece, Puzzle
from huarong.puzzle.tiles import has_wrong_parity

NAMES = ("ordered", "blank-first", "spiral")


def has_numbered_tiles(board: Board) -> bool:
    """Are its pieces the single tiles 1 to N, on every cell but one?"""
    numbers = set(map(str, range(1, board.height * board.width)))
    singles = {piece.label for piece in board.pieces if piece.shape == SINGLE}
    return singles == numbers and len(board.pieces) == len(numbers) and len(board.blanks) == 1


def places(name: str, height: int, width: int) -> tuple[Piece, ...]:
    cells = [(row, col) for row in range(height) for col in range(width)]
    if name == "spiral":
        cells = _clockwise(height, width)
    cells = cells[1:] if name == "blank-first" else cells[:-1]
    tiles = [Piece(str(tile), *cell, 1, 1, SINGLE) for tile, cell in enumerate(cells, 1)]
    return tuple(sorted(tiles, key=lambda tile: tile[1:3]))


def _clockwise(height: int, width: int) -> list[Cell]:
    """Take the top row, turn the rest to the left, and repeat."""
    rows = [[(row, col) for col in range(width)] for row in range(height)]
    cells: list[Cell] = []
    while rows:
        cells += rows.pop(0)
        rows = [list(column) for column in zip(*rows, strict=True)][::-1]
    return cells


def assumed_goal(name: str, board: Board) -> Goal:
    """Where it cannot be reached, the author has most likely meant one that can."""

    def is_within_reach(name: str) -> bool:
        return not has_wrong_parity(Puzzle(board, places(name, board.height, board.width)))

    goal = board.with_pieces(places(name, board.height, board.width))
    assumed = f"the goal is {name}" + f", {'/'.join(goal.rows)}" * (len(goal.pieces) < 16)
    if not is_within_reach(name):
        others = [f"--goal {other}" for other in NAMES if other != name and is_within_reach(other)]
        assumed += f"; it cannot be reached, but {' or '.join(others)} can" if others else ""
    return Goal(goal.pieces, (assumed,))
