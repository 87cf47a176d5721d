"""Proofs that a puzzle is unsolvable which need no search."""

from math import inf

from huarong.engine.keys import Keys
from huarong.engine.tables import Tables
from huarong.heuristics.base import Heuristic
from huarong.puzzle import SINGLE, Puzzle


def why_impossible(tables: Tables) -> str | None:
    if sum([min(len(g.goals), len(g.pieces)) for g in tables.groups]) < tables.places_to_fill:
        return "a goal piece could not reach its place even on an empty board"
    if not tables.puzzle.has_one_goal_position:
        return None
    cells = [cell for place in tables.puzzle.goal for cell in place.cells]
    if len(set(cells)) < len(cells):
        return "two of the goal's places overlap"
    if is_tile_puzzle(tables.puzzle) and _has_wrong_parity(tables.puzzle):
        return "the start and the goal differ in parity"
    return None


def why_hopeless(admissible: Heuristic, start: Keys) -> str | None:
    if admissible.value_of(start) == inf:
        return "the heuristic never overestimates, and is infinite here"
    return None


def is_tile_puzzle(puzzle: Puzzle) -> bool:
    """Like the fifteen puzzle: one empty cell, and single tiles that each have their own place."""
    pieces = puzzle.start.pieces
    return (
        puzzle.has_one_goal_position
        and len(puzzle.goal_kinds) == len(pieces)
        and all(piece.shape == SINGLE for piece in pieces)
        and len(puzzle.start.blanks) == 1
    )


def _has_wrong_parity(puzzle: Puzzle) -> bool:
    """A step swaps the empty cell with a tile and moves it by one, so the two parities agree."""
    start, goal = puzzle.start, puzzle.start.with_pieces(puzzle.goal)
    places = {puzzle.kind(place): (place.row, place.col) for place in goal.pieces}
    bound_for = {(tile.row, tile.col): places[puzzle.kind(tile)] for tile in start.pieces}
    bound_for[start.blanks[0]] = goal.blanks[0]
    swaps = 0
    while bound_for:
        first, cell = bound_for.popitem()
        while cell != first:
            cell = bound_for.pop(cell)
            swaps += 1
    return (swaps + sum(start.blanks[0]) + sum(goal.blanks[0])) % 2 == 1
