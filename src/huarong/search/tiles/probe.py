"""One depth-first probe of IDA* on tiles.

It expands a batch of nodes of one depth at a time, and goes down into their children before it
takes the next. So it meets the nodes of each depth in the textbook's order, only some of them
sooner; and the effort that it reports leaves out what it did ahead of its turn.
"""

from collections.abc import Callable
from typing import NamedTuple

import cython

from huarong.heuristics.tiles.tracker import DEEPEST
from huarong.limits.memory import Budget, ints

if not cython.compiled:
    from huarong.engine.machine import Index, Ints
    from huarong.engine.tiles.nodes import BATCH, Nodes
    from huarong.search.tiles.expander import Expander

NONE = -1
BETWEEN_PULSES = 1 << 15  # nodes generated


class Branch(NamedTuple):
    """A path that is left for another probe, and the effort of this one when it got there."""

    path: bytes
    expanded: int
    generated: int


class Outcome(NamedTuple):
    solution: bytes | None
    least_cut: int
    """The least f beyond the bound."""
    expanded: int
    generated: int
    branches: list[Branch]


class Probe:
    """`pulse` is told now and then of the nodes generated since its last call, and may raise to
    stop the probe. `trace` gets each expansion's path and h until it says False. While it does,
    or if the heuristic `is_slow`, the nodes are taken one at a time, with a pulse for each."""

    def __init__(
        self,
        expander: Expander,
        pulse: Callable[[int], object],
        trace: Callable[[bytes, int], object] | None,
        is_slow: bool,
    ) -> None:
        self.expander, self.pulse, self.trace, self.is_slow = expander, pulse, trace, is_slow
        self.batch = 1 if is_slow or trace is not None else BATCH
        self.nodes: Nodes = expander.new_nodes(Budget())
        """A stack: the root, its children, those of the batch that is being searched, and so on."""
        self.batch_end: Ints = ints(DEEPEST)
        self.batch_moves: Ints = ints(DEEPEST)
        """For the batch at each depth."""

    def run(self, path: bytes, bound: Index, horizon: Index = NONE) -> Outcome:
        """Search below this path. A path that reaches the depth `horizon` becomes a branch."""
        self.path, self.bound, self.horizon, self.least_cut = path, bound, horizon, DEEPEST
        self.expanded = self.generated = self.reported = 0
        self.branches: list[Branch] = []
        self.expander.plant(self.nodes, path)
        g: Index = len(path)
        with cython.nogil:
            goal = self.search(0, 1, g)
        self.pulse(self.generated - self.reported)
        if goal == NONE:
            return Outcome(None, self.least_cut, self.expanded, self.generated, self.branches)
        solution, expanded, generated = self.branch_at(goal)
        return Outcome(solution, self.least_cut, expanded, generated, self.branches)

    def search(self, first: Index, end: Index, g: Index) -> Index:
        """The first goal within the bound, among these nodes of depth g or below them."""
        goal = self.nodes.first_goal(first, end, self.expander.h_of_goal)
        while first < goal:
            stop = min(first + self.batch, goal)
            self.nodes.count = end
            self.expand(first, stop, g)
            deeper = self.search(end, self.nodes.count, g + 1)
            if deeper != NONE:
                return deeper
            first = stop
        return NONE if goal == end else goal

    def expand(self, first: Index, stop: Index, g: Index) -> int:
        """Stack those of their children that are within the bound."""
        if g == self.horizon:
            with cython.gil:
                for node in range(first, stop):
                    self.branches.append(self.branch_at(node))
            return 0
        if self.batch == 1 or self.generated > self.reported + BETWEEN_PULSES:
            with cython.gil:
                self.report(first)
        for node in range(first, stop):
            self.expander.add_moves(self.nodes, node)
        self.batch_end[g], self.batch_moves[g] = stop, self.expander.moves.count
        self.expanded += stop - first
        self.generated += self.expander.moves.count
        cut = self.expander.make_children(self.nodes, self.nodes, self.bound - g - 1)
        self.least_cut = min(self.least_cut, g + 1 + cut)
        return 0

    def branch_at(self, node: Index) -> Branch:
        """The path to a node, and the effort that a search with no batches has spent by then."""
        line: list[Index] = []
        while node:
            line.append(node)
            node = self.nodes.origin[node] // 4
        path, expanded, generated = bytearray(self.path), self.expanded, self.generated
        for node in reversed(line):
            expanded -= self.batch_end[len(path)] - 1 - self.nodes.origin[node] // 4
            generated -= self.batch_moves[len(path)] - 1 - self.nodes.move[node]
            path.append(self.nodes.origin[node] % 4)
        return Branch(bytes(path), expanded, generated)

    def report(self, node: Index) -> None:
        h = self.expander.weighed(self.nodes.h[node])
        if self.trace is not None and self.trace(self.branch_at(node).path, h) is False:
            self.trace, self.batch = None, 1 if self.is_slow else BATCH
        self.pulse(self.generated - self.reported)
        self.reported = self.generated
