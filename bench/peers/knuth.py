"""Knuth's sliding.w, a breadth-first search between two whole positions."""

import re
from random import Random

from bench.boards import packed
from bench.processes import run_program
from bench.timing import Failed, Run, Side
from huarong.puzzle import Board, Piece, Puzzle
from huarong.search.result import Result

_NAMES = "123456789abcdef"
_ANY_PATH, _LENGTH_ONLY = "2", "-1"


def fits(puzzle: Puzzle) -> bool:
    kinds = set(map(puzzle.kind, puzzle.start.pieces))
    return not (puzzle.axis or puzzle.start.gates) and len(kinds) <= len(_NAMES)


def solver(program: str, ours: Result) -> Side:
    """It takes no partial goal, so it is sent to the position where our solution ends."""
    text = _describe(ours.puzzle, _stop(ours))

    def side() -> Run:
        finished = run_program([program, _ANY_PATH, _LENGTH_ONLY], text=text)
        if "maxmoves" in finished.output:
            raise Failed("Knuth's solver reached its limit on moves")
        depth = int(re.findall(r"\*\*\* Distance (\d+):", finished.output)[-1])
        solved = "Solution!" in finished.output or depth == 0
        return Run(depth if solved else None, finished.seconds)

    return side


def _stop(ours: Result) -> Board:
    """Where there is no solution, any position that meets the goal is as far out of reach."""
    if ours.status == "solved":
        return list(ours.boards())[-1]
    puzzle = ours.puzzle
    loose, placed = list(puzzle.start.pieces), []
    for place in puzzle.goal:
        piece = next(piece for piece in loose if puzzle.kind(piece) == puzzle.kind(place))
        loose.remove(piece)
        placed.append(piece.at(place.row, place.col))
    stop = packed(puzzle.start.with_pieces(tuple(placed)), loose, Random(0))
    if stop is None:
        raise Failed("no position meets this goal, so Knuth's solver cannot be given one")
    return stop


def _describe(puzzle: Puzzle, stop: Board) -> str:
    start = puzzle.start
    examples = {puzzle.kind(piece): piece for piece in start.pieces}
    names = dict(zip(examples, _NAMES, strict=False))

    def position(board: Board) -> str:
        marks = dict.fromkeys(board.blanks, "0") | dict.fromkeys(board.walls, "x")
        marks |= {piece.cells[0]: names[puzzle.kind(piece)] for piece in board.pieces}
        return "".join(marks[cell] for cell in sorted(marks))

    kinds = [f"{names[kind]} = {_pattern(piece)}" for kind, piece in examples.items()]
    size = f"{start.height} x {start.width}"
    return "\n".join([size, *kinds, position(start), position(stop), ""])


def _pattern(piece: Piece) -> str:
    return "/".join(
        "".join("01"[(row, col) in piece.shape] for col in range(piece.width))
        for row in range(piece.height)
    )
