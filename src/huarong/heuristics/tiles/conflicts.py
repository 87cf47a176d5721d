"""Linear conflict, followed a move at a time."""

import cython

from huarong.engine.tiles.grid import TilePuzzle
from huarong.limits.memory import ints
from huarong.limits.watch import Watch

if not cython.compiled:
    from huarong.engine.machine import Index, Ints
    from huarong.engine.tiles.nodes import Moves, Nodes
    from huarong.heuristics.linear_conflict import LinearConflict, apart
    from huarong.heuristics.tiles.tracker import Tracker


class ConflictTracker(Tracker):
    def __init__(self, heuristic: LinearConflict, puzzle: TilePuzzle) -> None:
        self.lines = LinearConflict(heuristic.tables, Watch())  # with scratch space of its own
        Tracker.__init__(self, self.lines, puzzle)
        self.board: Ints = ints(self.cells)

    def rate(self, nodes: Nodes, moves: Moves) -> int:
        for move in range(moves.count):
            node, cell, tile = moves.node[move], moves.cell[move], moves.tile[move]
            if move == 0 or node != moves.node[move - 1]:
                for at in range(self.cells):
                    self.board[at] = nodes.board[node * self.cells + at]
            gap = nodes.gap[node]
            is_vertical: bool = moves.direction[move] == 0 or moves.direction[move] == 3
            before = self.terms(tile, cell, gap, is_vertical)
            self.board[cell], self.board[gap] = self.board[gap], tile
            after = self.terms(tile, gap, cell, is_vertical)
            self.board[gap], self.board[cell] = self.board[cell], tile
            moves.h[move] = nodes.h[node] - before + after
        return 0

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
        if is_vertical:
            return (home != here) + 2 * self.lines.must_leave_row(self.board, home)
        return (home != here) + 2 * self.lines.must_leave_col(self.board, home)
