"""The positions that an audit or a census covers: a named set of 4x5 layouts, or a puzzle's."""

import os
from collections.abc import Callable
from functools import cache
from itertools import product
from math import comb, factorial
from typing import NamedTuple
lazy from difflib import get_close_matches

from huarong.puzzle import (
    SINGLE,
    SQUARE,
    TALL,
    WIDE,
    Board,
    Cell,
    InputError,
    Piece,
    Puzzle,
    Shape,
    choose,
)
lazy from huarong.formats import to_text
lazy from huarong.formats.reading import as_puzzle

HEIGHT, WIDTH = 5, 4
CELLS = frozenset(product(range(HEIGHT), range(WIDTH)))
ROOM = len(CELLS) - len(SQUARE)  # cells that the 2x2 leaves to the other pieces
GOAL = (Piece("A", 3, 1, 2, 2, SQUARE),)
LABELS = "ABCDEFGHIJKLMNO"

SETS: dict[str, Callable[[int, int], bool]] = {
    "standard": lambda dominoes, singles: (dominoes, singles) == (5, 4),
    "two-blank": lambda dominoes, singles: ROOM - 2 * dominoes - singles == 2,
    "all": lambda dominoes, singles: ROOM - 2 * dominoes - singles >= 2,
}
"""Which numbers of dominoes and singles belong to each set."""


def sets_with(puzzle: Puzzle) -> list[str]:
    shapes = [piece.shape for piece in puzzle.start.pieces]
    counts = shapes.count(WIDE) + shapes.count(TALL), shapes.count(SINGLE)
    return [name for name, belongs in SETS.items() if puzzle.is_traditional and belongs(*counts)]


def puzzles_of(name: str) -> list[Puzzle]:
    """One puzzle for each inventory of pieces, those with the most arrangements roughly first.

    The set is every arrangement of every one of them.
    """
    belongs = SETS[choose("set", name, SETS)]
    dominoes = range(ROOM // 2)
    inventories = [
        (wide, tall, singles)
        for wide, tall, singles in product(dominoes, dominoes, range(ROOM))
        if belongs(wide + tall, singles) and _large_pieces(wide, tall)
    ]
    inventories.sort(key=lambda inventory: _rough_size(*inventory), reverse=True)
    return [_puzzle(*inventory) for inventory in inventories]


def _rough_size(wide: int, tall: int, singles: int) -> float:
    """As if any order of the pieces and empty cells made a layout; each domino spoils some."""
    small = ROOM - 2 * (wide + tall)
    orders = factorial(1 + wide + tall + small) / factorial(wide) / factorial(tall)
    return orders / factorial(small) * comb(small, singles) * 0.7 ** (wide + tall)


def _puzzle(wide: int, tall: int, singles: int) -> Puzzle:
    large = _large_pieces(wide, tall)
    free = sorted(CELLS.difference(*large))
    covered = [*large, *[_cells(SINGLE, corner) for corner in free[:singles]]]
    pieces = tuple(map(Piece.covering, LABELS, covered, strict=False))
    return Puzzle(Board(HEIGHT, WIDTH, pieces), GOAL)


@cache
def _large_pieces(wide: int, tall: int) -> tuple[frozenset[Cell], ...]:
    """The cells of the 2x2 and of each domino; nothing if they do not fit."""
    shapes = (SQUARE, *[TALL] * tall, *[WIDE] * wide)
    return _lay(shapes, CELLS, ROOM - 2 * (wide + tall)) or ()


def _lay(
    shapes: tuple[Shape, ...], free: frozenset[Cell], spare: int
) -> tuple[frozenset[Cell], ...] | None:
    """Cover the first free cell with one of the shapes, or spend a spare cell to leave it."""
    if not shapes:
        return ()
    corner = min(free)
    for shape in dict.fromkeys(shapes):
        cells, index = _cells(shape, corner), shapes.index(shape)
        if cells <= free:
            rest = _lay(shapes[:index] + shapes[index + 1 :], free - cells, spare)
            if rest is not None:
                return (*rest[:index], cells, *rest[index:])
    return _lay(shapes, free - {corner}, spare - 1) if spare else None


def _cells(shape: Shape, corner: Cell) -> frozenset[Cell]:
    return frozenset([(corner[0] + row, corner[1] + col) for row, col in shape])


type ScopeLike = "str | os.PathLike[str] | Puzzle"


class Scope(NamedTuple):
    """A set covers every arrangement of each puzzle's pieces. A lone puzzle covers its reach."""

    name: str
    puzzles: list[Puzzle]
    is_set: bool


def scope_of(on: ScopeLike) -> Scope:
    if isinstance(on, str) and on.lower() in SETS:
        return Scope(on.lower(), puzzles_of(on), is_set=True)
    try:
        puzzle = as_puzzle(on)
    except InputError as error:
        nearest = get_close_matches(str(on).lower(), SETS, n=1, cutoff=0.8)
        if nearest and error.source is None:
            raise InputError(f"unknown set {on!r}; did you mean {nearest[0]!r}?") from None
        raise
    return Scope(puzzle.name or to_text(puzzle), [puzzle], is_set=False)
