"""The outlines of shapes, measured in cells, with x to the right and y down."""

from collections.abc import Iterable
from typing import TypeAlias

from huarong.puzzle import Cell, Shape

Point: TypeAlias = tuple[float, float]


def label_spot(shape: Shape) -> Point:
    """The middle of the shape, or the cell nearest to it if the shape is not a rectangle."""
    x = sum(col for _, col in shape) / len(shape)
    y = sum(row for row, _ in shape) / len(shape)
    if len(shape) < (shape[-1][0] + 1) * (max(col for _, col in shape) + 1):
        y, x = min(shape, key=lambda cell: (cell[0] - y) ** 2 + (cell[1] - x) ** 2)
    return x + 0.5, y + 0.5
