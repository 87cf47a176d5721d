"""A solution as a move list, or in the short notation of its family of puzzles."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from huarong.puzzle import Board, InputError, Move, Puzzle
from huarong.puzzle.move import WAY_NAMES
from huarong.puzzle.tiles import is_tile_puzzle

OPPOSITE = str.maketrans("UDLR", "DURL")


def move_list(start: Board, moves: Iterable[Move]) -> str:
    """A label that several pieces share is followed by `@row,col`, counted from 0."""
    counts = Counter(piece.label for piece in start.pieces)
    return "".join(
        f"{label}@{row},{col} {path}\n" if counts[label] > 1 else f"{label} {path}\n"
        for label, row, col, path in moves
    )


def sentences(puzzle: Puzzle, moves: Iterable[Move]) -> Iterator[str]:
    """For someone whose own board may show no labels. Rows and columns count from 1."""
    pieces, are_tiles = {piece[:3]: piece for piece in puzzle.start.pieces}, is_tile_puzzle(puzzle)
    for move in moves:
        piece = pieces.pop(move[:3])
        pieces[move.piece, *move.end] = piece.at(*move.end)
        (row, col), runs = piece.first_cell(), groupby(move.path)
        way = ", then ".join(f"{WAY_NAMES[way]} {len(list(steps))}" for way, steps in runs)
        if are_tiles:
            yield f"Slide {move.piece} {WAY_NAMES[move.path]}."
        else:
            yield f"Slide {move.piece} (row {row + 1}, column {col + 1}) {way}."


def in_words(puzzle: Puzzle, moves: Iterable[Move]) -> str:
    return "".join(f"{n}. {words}\n" for n, words in enumerate(sentences(puzzle, moves), 1))


def gap_directions(puzzle: Puzzle, moves: Iterable[Move]) -> str:
    """The way that the gap goes at each step, as one word."""
    _require_tiles(puzzle, "directions")
    return "".join(move.path for move in moves).translate(OPPOSITE) + "\n"


def tiles_moved(puzzle: Puzzle, moves: Iterable[Move]) -> str:
    """The label of the tile that makes each step, on one line."""
    _require_tiles(puzzle, "tiles")
    if unfit := [p.label for p in puzzle.start.pieces if not p.label.isalnum()]:
        raise InputError(f"a list of tiles holds only letters and numbers, not {unfit[0]!r}")
    return " ".join(move.piece for move in moves for _ in move.path) + "\n"


def _require_tiles(puzzle: Puzzle, form: str) -> None:
    if not is_tile_puzzle(puzzle):
        raise InputError(
            f"only a puzzle of distinct tiles and one gap has a solution in {form}; "
            "a move list holds any"
        )


def car_moves(puzzle: Puzzle, moves: Iterable[Move]) -> str:
    """Michael Fogleman's notation, on one line. Right and down are positive."""
    if not has_cars(puzzle):
        raise InputError(
            "only a puzzle of straight cars under `rule: axis`, each with its own letter or "
            "number, has a solution in cars; a move list holds any"
        )
    slides = (
        f"{move.piece}{'+' if way in 'RD' else '-'}{len(list(steps))}"
        for move in moves
        for way, steps in groupby(move.path)
    )
    return " ".join(slides) + "\n"


def has_cars(puzzle: Puzzle) -> bool:
    """Does a label name one piece, and a sign one direction?"""
    cars = puzzle.start.pieces
    return (
        puzzle.axis
        and len({car.label for car in cars}) == len(cars)
        and all(car.label.isalnum() and len(puzzle.directions(car)) <= 2 for car in cars)
    )
