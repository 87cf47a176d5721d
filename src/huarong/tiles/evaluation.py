"""Incremental evaluation: a heuristic's value along the paths of the gap, a batch at a time."""

from math import ceil

import cython

from huarong.runtime.limits import Limits
from huarong.runtime.memory import Budget, floats, ints, words
from huarong.tiles.grid import TilePuzzle

if not cython.compiled:
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Floats, Index, Ints, Words
    from huarong.heuristics.base import Heuristic
    from huarong.heuristics.linear_conflict import LinearConflict, apart
    from huarong.heuristics.piece_by_piece import PieceByPiece

BATCH = 64  # nodes whose moves are rated together, so that their waits for memory overlap


class TileNodes:
    """A growing list. A node has `cells` entries of `board`, `span` of `notes`, and one of the
    other fields."""

    def __init__(self, cells: Index, span: Index, budget: Budget) -> None:
        self.cells, self.span, self.budget = cells, span, budget
        self.count = self.capacity = 0
        self.board: Ints = ints(0)
        """The tile on each cell."""
        self.notes: Words = words(0)
        """What the heuristic keeps, to follow the next move."""
        self.gap: Ints = ints(0)
        self.h: Ints = ints(0)
        self.state: Ints = ints(0)
        """Of the automaton that refuses duplicate paths."""
        self.origin: Ints = ints(0)
        """Four times the parent, plus the direction from there."""
        self.move: Ints = ints(0)
        """Which move of its batch made it."""
        self.grow(4 * BATCH)

    def grow(self, extra: Index) -> None:
        budget, capacity = self.budget, max(self.count + extra, 2 * self.capacity)
        self.board = budget.more_ints(self.board, capacity * self.cells)
        self.notes = budget.more_words(self.notes, capacity * self.span)
        self.gap = budget.more_ints(self.gap, capacity)
        self.h = budget.more_ints(self.h, capacity)
        self.state = budget.more_ints(self.state, capacity)
        self.origin = budget.more_ints(self.origin, capacity)
        self.move = budget.more_ints(self.move, capacity)
        self.capacity = capacity

    def first_goal(self, start: Index, stop: Index, h_of_goal: Index) -> Index:
        """Or `stop`, if none of these is the goal."""
        for node in range(start, stop):
            if self.h[node] == h_of_goal and self.is_goal(node):
                return node
        return stop

    def is_goal(self, node: Index) -> bool:
        cell: Index = 0
        while cell < self.cells and self.board[node * self.cells + cell] == cell:
            cell += 1
        return cell == self.cells


class Moves:
    """From each move's `node`, the gap goes in a `direction` to a `cell`, where a `tile` was."""

    def __init__(self) -> None:
        self.count = 0
        self.node: Ints = ints(4 * BATCH)
        self.direction: Ints = ints(4 * BATCH)
        self.cell: Ints = ints(4 * BATCH)
        self.tile: Ints = ints(4 * BATCH)
        self.h: Ints = ints(4 * BATCH)
        """The estimate after it."""


DEEPEST = 1 << 11
"""No path is longer, and every greater estimate counts as this."""


class Evaluation:
    """The base suits any heuristic, and asks it afresh each time. Each thread needs its own.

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
            self.first[tile] = heuristic.encoding.first[slot]
        self.keys = Keys(heuristic.encoding.key_words, heuristic.encoding.budget, 4 * BATCH)
        self.values: Floats = floats(4 * BATCH)

    def begin(self, nodes: TileNodes) -> Index:
        """The estimate for the first node, which has been set up anew."""
        self.keys.count = 0
        self.pack(nodes, 0, nodes.gap[0])
        self.heuristic.evaluate(self.keys, 0, 1, self.values)
        return ceil(min(self.values[0], DEEPEST))

    def rate(self, nodes: TileNodes, moves: Moves) -> int:
        """Set each move's `h`."""
        with cython.gil:
            self.keys.count = 0
            for move in range(moves.count):
                self.pack(nodes, moves.node[move], moves.cell[move])
            self.heuristic.evaluate(self.keys, 0, moves.count, self.values)
            for move in range(moves.count):
                moves.h[move] = ceil(min(self.values[move], DEEPEST))
        return 0

    def update(self, children: TileNodes, first: Index, moves: Moves) -> None:
        """The children from `first` on came of these moves, and still have their parents' notes."""

    def pack(self, nodes: TileNodes, node: Index, moved: Index) -> None:
        """Add the engine's key for this node, with the tile on `moved` slid into the gap."""
        encoding, gap = self.heuristic.encoding, nodes.gap[node]
        at = self.keys.count * self.keys.width
        self.keys.count += 1
        for word in range(self.keys.width):
            self.keys.words[at + word] = 0
        for cell in range(self.cells):
            if cell != gap:
                tile = nodes.board[node * self.cells + cell]
                placement = self.first[tile] + (gap if cell == moved else cell)
                self.keys.words[at + encoding.word[placement]] ^= encoding.code[placement]


class CostEvaluation(Evaluation):
    """For a sum over the tiles, such as Manhattan distance, of which a move changes one term."""

    def __init__(self, heuristic: PieceByPiece, puzzle: TilePuzzle) -> None:
        Evaluation.__init__(self, heuristic, puzzle)
        self.costs: Ints = heuristic.costs

    def rate(self, nodes: TileNodes, moves: Moves) -> int:
        for move in range(moves.count):
            node, first = moves.node[move], self.first[moves.tile[move]]
            change = self.costs[first + nodes.gap[node]] - self.costs[first + moves.cell[move]]
            moves.h[move] = nodes.h[node] + change
        return 0


class ConflictEvaluation(Evaluation):
    def __init__(self, heuristic: LinearConflict, puzzle: TilePuzzle) -> None:
        self.lines = LinearConflict(heuristic.encoding, Limits())  # with scratch space of its own
        Evaluation.__init__(self, self.lines, puzzle)

    def rate(self, nodes: TileNodes, moves: Moves) -> int:
        for move in range(moves.count):
            node, cell, tile = moves.node[move], moves.cell[move], moves.tile[move]
            if move == 0 or node != moves.node[move - 1]:
                for at in range(self.cells):
                    self.lines.board[at] = nodes.board[node * self.cells + at]
            gap = nodes.gap[node]
            is_vertical: bool = moves.direction[move] == 0 or moves.direction[move] == 3
            before = self.terms(tile, cell, gap, is_vertical)
            self.swap(cell, gap)
            after = self.terms(tile, gap, cell, is_vertical)
            self.swap(cell, gap)
            moves.h[move] = nodes.h[node] - before + after
        return 0

    def swap(self, cell: Index, other: Index) -> None:
        tile = self.lines.board[cell]
        self.lines.board[cell], self.lines.board[other] = self.lines.board[other], tile

    def terms(self, tile: Index, cell: Index, other: Index, is_vertical: bool) -> Index:
        """The part of the estimate that can change as this tile moves between the two cells.

        A tile that goes up or down keeps its order in its column, and counts in no row but its own.
        """
        home: Index = self.lines.home_row[tile] if is_vertical else self.lines.home_col[tile]
        width = self.lines.width
        here = cell // width if is_vertical else cell % width
        there = here + 1 if other > cell else here - 1
        if home != here and home != there:
            return apart(here, home)
        return (home != here) + 2 * self.lines.must_leave(home, is_vertical)
