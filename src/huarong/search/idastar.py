"""IDA*: depth-first probes under a rising bound on g + h.

Sliding pieces reach one position in a great many ways, so it keeps a transposition table: a probe
enters a position only by the shortest way known, and only once.
"""

from math import ceil, inf

import cython

from huarong.engine.memory import ints
from huarong.puzzle import Move
from huarong.search.job import Job

if not cython.compiled:
    from huarong.engine.machine import Index, Ints
    from huarong.search.graph import UNREACHED, Graph


def search(job: Job) -> list[Move] | None:
    deepening = Deepening(job)
    graph = deepening.graph
    bound: float = graph.h[0]
    try:
        while True:
            # Lengths are whole numbers, so a fraction would only cost another probe.
            bound = ceil(bound) if bound < inf else inf
            job.effort.lower_bound = int(min(bound, UNREACHED))
            goal = deepening.probe(bound)
            if goal >= 0:
                return graph.moves_to(goal)
            if not deepening.was_cut:
                return None
            bound = deepening.least_cut
    finally:
        graph.tally()


class Deepening:
    def __init__(self, job: Job) -> None:
        self.graph = Graph(job)
        self.budget = job.watch.budget
        self.stack: Ints = ints(64)
        """Pairs of a position and its g."""
        self.visited: Ints = ints(64)
        """The last probe that queued each position."""
        self.top = self.iteration = 0

    def probe(self, bound: float) -> Index:
        """The number of a goal within the bound, or -1."""
        graph = self.graph
        reopens: bool = bound < inf
        self.iteration += 1
        self.was_cut, self.least_cut = False, inf
        self.push(0, 0, 0)
        while self.top:
            self.top -= 2
            position, g = self.stack[self.top], self.stack[self.top + 1]
            if g > graph.g[position]:
                continue
            if g + graph.h[position] > bound:
                self.was_cut, self.least_cut = True, min(self.least_cut, g + graph.h[position])
                continue
            if graph.is_goal(position):
                return position
            graph.take(position, self.top // 2)
            count = graph.expand()
            if len(self.visited) < graph.seen.count:
                self.visited = self.budget.more_ints(self.visited, graph.seen.capacity)
            for index in range(count):
                child = graph.children[index]
                if self.visited[child] != self.iteration:
                    if g + 1 <= graph.g[child] or not reopens:
                        self.push(child, position, g + 1)
                elif g + 1 < graph.g[child] and reopens:
                    self.push(child, position, g + 1)
        return -1

    def push(self, position: Index, parent: Index, g: Index) -> None:
        if self.top == len(self.stack):
            self.stack = self.budget.more_ints(self.stack, 2 * self.top)
        self.stack[self.top], self.stack[self.top + 1] = position, g
        self.top += 2
        self.graph.g[position], self.graph.parent[position] = g, parent
        self.visited[position] = self.iteration
