"""Xuth/js2, a breadth-first search over sorted, compressed layers. It counts by `move`."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.processes import run_program
from bench.timing import Run, Side
from huarong.puzzle import Cell, Puzzle


def fits(puzzle: Puzzle) -> bool:
    return not (puzzle.axis or puzzle.start.gates) and puzzle.places_to_fill == len(puzzle.goal)


def solver(program: str, puzzle: Puzzle, threads: int) -> Side:
    """Its own buffer sizes are left alone: they keep 2 GB of positions off the disk."""
    text = "\n".join([*_describe(puzzle), f"numthreads: {threads}", ""])

    def side() -> Run:
        with TemporaryDirectory() as folder:
            Path(folder, "puzzle.txt").write_text(text)
            finished = run_program([program, "puzzle.txt"], folder=folder)
        depth = int(re.findall(r"level: (\d+)", finished.output)[-1])
        return Run(depth if "found win" in finished.output else None, finished.seconds)

    return side


def _describe(puzzle: Puzzle) -> Iterator[str]:
    board = puzzle.start
    kinds = list(dict.fromkeys(map(puzzle.kind, board.pieces)))
    yield f"xsize: {board.width}"
    yield f"ysize: {board.height}"
    for wall in sorted(board.walls):
        yield f"wall: {_point(wall)}"
    for number, (shape, _) in enumerate(kinds, 1):
        # A piece is placed, and its cells are measured, from its first cell.
        offsets = [_point((row, col - shape[0][1])) for row, col in shape]
        yield f"piece: {number} {' '.join(offsets)}"
    for keyword, pieces in ("put", board.pieces), ("win", puzzle.goal):
        for piece in pieces:
            yield f"{keyword}: {kinds.index(puzzle.kind(piece)) + 1} {_point(piece.cells[0])}"


def _point(cell: Cell) -> str:
    row, col = cell
    return f"({col},{row})"
