"""Moves, and the three ways to count them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from huarong.puzzle.piece import Cell

type Metric = Literal["step", "slide", "move"]
"""What counts as one: a piece going one cell, any distance in a line, or along any path."""

METRICS: tuple[Metric, ...] = ("step", "slide", "move")
DIRECTIONS: dict[str, Cell] = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
WAY_NAMES = {"U": "up", "D": "down", "L": "left", "R": "right"}
PIECE_RULES = {"horizontal": "LR", "vertical": "UD", "pinned": ""}
"""The rules that a piece may have of its own, and the directions that each leaves it."""


class Move(NamedTuple):
    """The piece with this label at (`row`, `col`) follows `path`, spelt in U, D, L and R."""

    piece: str
    row: int
    col: int
    path: str

    @property
    def end(self) -> Cell:
        count = self.path.count
        return self.row + count("D") - count("U"), self.col + count("R") - count("L")

    def to_json(self) -> dict[str, object]:
        return {"piece": self.piece, "from": [self.row, self.col], "path": self.path}


def units(moves: Iterable[Move], metric: Metric) -> list[Move]:
    """The same steps, grouped so that each counts as one."""
    grouped: list[Move] = []
    for label, row, col, path in moves:
        for way in path:
            step = Move(label, row, col, way)
            last = grouped[-1] if grouped and metric != "step" else None
            goes_on = last and (last.piece, last.end) == (label, (row, col))
            if last and goes_on and (metric == "move" or last.path[-1] == way):
                grouped[-1] = last._replace(path=last.path + way)
            else:
                grouped.append(step)
            row, col = step.end
    return grouped
