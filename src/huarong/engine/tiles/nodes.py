"""The nodes of a search on tiles, and a batch of moves from them. Each field is an array."""

import cython

from huarong.limits.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.machine import Index, Ints, Words

BATCH = 64  # nodes whose moves are rated together, so that their waits for memory overlap


class Nodes:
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
