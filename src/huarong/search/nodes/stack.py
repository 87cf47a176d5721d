"""The frontier of a depth-first search."""

import cython

from huarong.limits.memory import ints

if not cython.compiled:
    from huarong.engine.machine import Index, Ints
    from huarong.search.nodes.search_graph import Nodes, SearchGraph


class Stack:
    def __init__(self, graph: SearchGraph) -> None:
        self.graph = graph
        self.entries: Ints = ints(64)
        """Pairs of a node and the g that it had."""
        self.size = 0

    def push(self, node: Index) -> int:
        if 2 * self.size == len(self.entries):
            self.entries = self.graph.budget.more_ints(self.entries, 4 * self.size)
        self.entries[2 * self.size], self.entries[2 * self.size + 1] = node, self.graph.g[node]
        self.size += 1
        return 0

    def pop(self) -> Nodes:
        """The newest node; or none, if a shorter way to it was found while it waited."""
        self.size -= 1
        node, g = self.entries[2 * self.size], self.entries[2 * self.size + 1]
        nodes = self.graph.taken
        nodes.number[0], nodes.priority = node, g + self.graph.h[node]
        self.graph.take(g == self.graph.g[node], self.size)
        return nodes
