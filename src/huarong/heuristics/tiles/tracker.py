"""Following a heuristic's value along the paths of the gap, a batch of moves at a time."""

from math import ceil

import cython

from huarong.engine.tiles.grid import TilePuzzle
from huarong.limits.memory import floats, ints

if not cython.compiled:
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.machine import Floats, Index, Ints
    from huarong.engine.tiles.nodes import BATCH, Moves, Nodes
    from huarong.heuristics.base import Heuristic
    from huarong.heuristics.piece_by_piece import PieceByPiece
    from huarong.heuristics.weighted import Weighted

DEEPEST = 1 << 11
"""No path is longer, and every greater estimate counts as this."""


def unweighted(heuristic: Heuristic) -> Heuristic:
    """A search on tiles follows the plain estimate, and applies any weight itself."""
    return cython.cast(Weighted, heuristic).plain if isinstance(heuristic, Weighted) else heuristic


class Tracker:
    """Each thread needs its own. This one suits any heuristic, and asks it afresh each time.

    Estimates are rounded up, since lengths are whole numbers.
    """

    def __init__(self, heuristic: Heuristic, puzzle: TilePuzzle) -> None:
        tile: Index
        self.heuristic, self.cells = heuristic, len(puzzle.start)
        self.span = 0
        """The words of notes that it keeps in each node."""
        self.first: Ints = ints(self.cells)
        """Each tile's first placement."""
        for slot in range(len(puzzle.slots)):
            tile = puzzle.slots[slot]
            self.first[tile] = heuristic.tables.first[slot]
        self.keys = Keys(heuristic.tables.key_words, heuristic.tables.budget, 4 * BATCH)
        self.values: Floats = floats(4 * BATCH)

    def begin(self, nodes: Nodes) -> Index:
        """The estimate for the first node, which has been set up anew."""
        self.keys.count = 0
        self.pack(nodes, 0, nodes.gap[0])
        self.heuristic.evaluate(self.keys, 0, 1, self.values)
        return ceil(min(self.values[0], DEEPEST))

    def rate(self, nodes: Nodes, moves: Moves) -> int:
        """Set each move's `h`."""
        with cython.gil:
            self.keys.count = 0
            for move in range(moves.count):
                self.pack(nodes, moves.node[move], moves.cell[move])
            self.heuristic.evaluate(self.keys, 0, moves.count, self.values)
            for move in range(moves.count):
                moves.h[move] = ceil(min(self.values[move], DEEPEST))
        return 0

    def update(self, children: Nodes, first: Index, moves: Moves) -> None:
        """The children from `first` on came of these moves, and still have their parents' notes."""

    def pack(self, nodes: Nodes, node: Index, moved: Index) -> None:
        """Add the engine's key for this node, with the tile on `moved` slid into the gap."""
        tables, gap = self.heuristic.tables, nodes.gap[node]
        at = self.keys.count * self.keys.width
        self.keys.count += 1
        for word in range(self.keys.width):
            self.keys.words[at + word] = 0
        for cell in range(self.cells):
            if cell != gap:
                tile = nodes.board[node * self.cells + cell]
                placement = self.first[tile] + (gap if cell == moved else cell)
                self.keys.words[at + tables.word[placement]] ^= tables.code[placement]


class CostTracker(Tracker):
    """For a sum over the tiles, such as Manhattan distance, of which a move changes one term."""

    def __init__(self, heuristic: PieceByPiece, puzzle: TilePuzzle) -> None:
        Tracker.__init__(self, heuristic, puzzle)
        self.costs: Ints = heuristic.costs

    def rate(self, nodes: Nodes, moves: Moves) -> int:
        for move in range(moves.count):
            node, first = moves.node[move], self.first[moves.tile[move]]
            change = self.costs[first + nodes.gap[node]] - self.costs[first + moves.cell[move]]
            moves.h[move] = nodes.h[node] + change
        return 0
