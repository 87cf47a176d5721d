"""What a search reports of each expansion, when asked."""

from typing import NamedTuple

from huarong.puzzle import Board


class Expansion(NamedTuple):
    board: Board
    """Interchangeable pieces carry their labels in reading order."""
    g: int
    h: float
    f: float
    frontier: int
    """Nodes still waiting, once this one is taken."""
