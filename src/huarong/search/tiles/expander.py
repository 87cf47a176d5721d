"""From a batch of nodes to their children. A child is made only if its estimate is low enough."""

import cython

from huarong.engine.tiles.grid import TilePuzzle, neighbours
from huarong.limits.memory import Budget, ints

if not cython.compiled:
    from huarong.engine.machine import Index, Ints
    from huarong.engine.tiles.nodes import BATCH, Moves, Nodes
    from huarong.heuristics.tiles.tracker import Tracker

NO_CUT = 1 << 30


class Expander:
    """It serves one thread. Call `add_moves` for up to BATCH nodes, and then `make_children`.

    Its loops write every move down and count only those that they want, since a processor would
    guess an `if` wrong half of the time.
    """

    def __init__(
        self, puzzle: TilePuzzle, tracker: Tracker, automaton: Ints, weight: float = 1
    ) -> None:
        self.puzzle, self.tracker, self.automaton, self.weight = puzzle, tracker, automaton, weight
        self.neighbours: Ints = neighbours(puzzle.height, puzzle.width)
        self.moves = Moves()
        self.kept: Ints = ints(4 * BATCH)
        goal = list(range(tracker.cells))
        self.h_of_goal = self.set_up(self.new_nodes(Budget()), goal, puzzle.gap)

    def new_nodes(self, budget: Budget) -> Nodes:
        return Nodes(self.tracker.cells, self.tracker.span, budget)

    def plant(self, nodes: Nodes, path: bytes) -> None:
        """Make the end of this path the only node."""
        direction: Index
        board, gap = self.puzzle.after(path)
        nodes.h[0], nodes.state[0] = self.set_up(nodes, board, gap), 0
        for direction in path:
            nodes.state[0] = self.automaton[4 * nodes.state[0] + direction]

    def set_up(self, nodes: Nodes, board: list[Index], gap: Index) -> Index:
        nodes.count, nodes.gap[0], self.moves.count = 1, gap, 0
        for cell in range(nodes.cells):
            nodes.board[cell] = board[cell]
        return self.tracker.begin(nodes)

    def add_moves(self, nodes: Nodes, node: Index) -> None:
        """Those that stay on the board, and complete no duplicate path."""
        gap: Index = nodes.gap[node]
        state: Index = nodes.state[node]
        for direction in range(4):
            cell, move = self.neighbours[4 * gap + direction], self.moves.count
            self.moves.node[move], self.moves.direction[move] = node, direction
            self.moves.cell[move] = cell
            self.moves.count += (cell >= 0) & (self.automaton[4 * state + direction] >= 0)

    def make_children(self, nodes: Nodes, children: Nodes, most: Index) -> Index:
        """Append those whose weighed h is at most `most`, and return the least that is more."""
        for move in range(self.moves.count):
            at = self.moves.node[move] * nodes.cells + self.moves.cell[move]
            self.moves.tile[move] = nodes.board[at]
        self.tracker.rate(nodes, self.moves)

        count: Index = 0
        least_cut: Index = NO_CUT
        for move in range(self.moves.count):
            h: Index = self.weighed(self.moves.h[move])
            self.kept[count] = move
            count += h <= most
            least_cut = min(least_cut, h + NO_CUT * (h <= most))

        if children.count + count > children.capacity:
            with cython.gil:
                children.grow(count)
        first = children.count
        for number in range(count):
            self.make_child(nodes, self.kept[number], children, first + number)
        children.count += count
        self.tracker.update(children, first, self.moves)
        self.moves.count = 0
        return least_cut

    def make_child(self, nodes: Nodes, move: Index, children: Nodes, child: Index) -> None:
        cells, span = nodes.cells, nodes.span
        node: Index = self.moves.node[move]
        for at in range(cells):
            children.board[child * cells + at] = nodes.board[node * cells + at]
        for at in range(span):
            children.notes[child * span + at] = nodes.notes[node * span + at]
        gap, cell, direction = nodes.gap[node], self.moves.cell[move], self.moves.direction[move]
        children.board[child * cells + gap] = self.moves.tile[move]
        children.board[child * cells + cell] = nodes.board[node * cells + gap]
        children.gap[child], children.h[child] = cell, self.moves.h[move]
        children.state[child] = self.automaton[4 * nodes.state[node] + direction]
        children.origin[child], children.move[child] = 4 * node + direction, move

    def weighed(self, h: Index) -> Index:
        whole: Index = int(self.weight * h)
        return whole
