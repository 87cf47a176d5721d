"""A*: always expand the node with the least f = g + h.

g is the length of the shortest known way to a node, and h the heuristic's estimate of the rest.
If h never overestimates, the first goal to leave the frontier is a nearest one.
"""

import cython

from huarong.puzzle import Move
from huarong.search.job import Job

if not cython.compiled:
    from huarong.engine.machine import Index
    from huarong.heuristics.base import Heuristic
    from huarong.search.graph import NONE, START, Frontier, SearchGraph
    from huarong.search.statistics import Statistics


def search(job: Job, heuristic: Heuristic) -> list[Move] | None:
    statistics: Statistics = job.statistics
    graph = SearchGraph(job)
    graph.estimate_new_nodes(heuristic)
    frontier = Frontier(graph)
    frontier.push(START, graph.h[START])

    while frontier.size:
        nodes = frontier.pop_best()  # one node, a few that tie, or the batch that was asked for
        statistics.raise_bound(nodes.priority)

        goal = graph.first_goal(nodes)
        if goal != NONE:
            statistics.below_last_layer = count_below(graph, graph.g[goal])
            return graph.moves_to(goal)

        edges = graph.expand(nodes)
        statistics.count(nodes.count, edges.count)
        statistics.reopened += graph.close(nodes)
        graph.estimate_new_nodes(heuristic)

        for edge in range(edges.count):
            parent, child = edges.parent[edge], edges.child[edge]
            g = graph.g[parent] + 1
            # Even if it was expanded before: an inconsistent heuristic can take a node too early.
            if g < graph.g[child]:
                graph.g[child], graph.parent[child] = g, parent
                frontier.push(child, g + graph.h[child])

    return None  # Every position within reach has been expanded, and none is a goal.


def count_below(graph: SearchGraph, length: Index) -> Index:
    """The nodes with f below the solution's length, which A* expands however it breaks ties."""
    count: Index = 0
    for node in range(graph.keys.count):
        count += graph.g[node] + graph.h[node] < length
    return count
