"""Sharing out the tiles among patterns. A tile is known by the cell where it belongs."""

from functools import cache
from typing import TypeAlias

from huarong.engine.tiles.grid import neighbours
from huarong.heuristics.tiles.symmetry import symmetries

Partition: TypeAlias = list[frozenset[int]]

# Where the gap is at the dot, these do better than `compact_partition`. All but the first and the
# last are those of Korf and Felner (2002), or of Felner, Korf and Hanan (2004), or one tile short.
DRAWN = {
    (4, 4, 5): [".AAA AABB CCBB CCCB"],
    (4, 4, 6): [".ABB AABB AABB ACCC"],
    (4, 4, 7): [".AAA AAAA BBBB BBBC"],
    (4, 4, 8): [".AAA AAAA BBBB BBBB"],
    (5, 5, 6): [".ABBB AABBB AAACC DDDCC DDDCC", "AAABB AAABB DD.BB DDCCC DDCCC"],
}


@cache
def partition(height: int, width: int, gap: int, size: int) -> Partition:
    """Patterns of at most `size` tiles."""
    for drawing in DRAWN.get((height, width, size), ()):
        marks = drawing.replace(" ", "")
        for symmetry in symmetries(height, width):
            if symmetry.cells[marks.index(".")] == gap:
                cells = list(zip(symmetry.cells, marks, strict=True))
                names = sorted(set(marks) - {"."})
                return [frozenset(cell for cell, mark in cells if mark == name) for name in names]
    return compact_partition(height, width, gap, size)


def crosswise_partition(height: int, width: int, gap: int, size: int) -> Partition:
    """The compact one of the transposed board, whose patches lean the other way."""
    patterns = compact_partition(width, height, gap % width * height + gap // width, size)
    return [frozenset(cell % height * width + cell // height for cell in one) for one in patterns]


def compact_partition(height: int, width: int, gap: int, size: int) -> Partition:
    """Tiles whose places are close hinder each other most, so each pattern is a compact patch.

    The first grows around the gap, where the last moves are made, and each other from a corner of
    what is left.
    """
    beside = neighbours(height, width)
    left = set(range(height * width)) - {gap}

    def touching(cell: int, others: set[int]) -> int:
        return sum(other in others for other in beside[4 * cell : 4 * cell + 4])

    def apart(cell: int, other: int) -> int:
        return abs(cell // width - other // width) + abs(cell % width - other % width)

    patterns: Partition = []
    while left:
        corner = min(left, key=lambda cell: (touching(cell, left), apart(cell, gap), cell))
        seed = corner if patterns else gap
        patch = {seed}
        while left - patch and len(patch - {gap}) < size:
            patch.add(
                max(
                    left - patch,
                    key=lambda cell: (
                        apart(cell, seed) == 1 and seed == gap,
                        touching(cell, patch),
                        -touching(cell, left - patch),
                        -apart(cell, seed),
                        cell,
                    ),
                )
            )
        left -= patch
        patterns.append(frozenset(patch - {gap}))
    return patterns
