"""The loop that A*, greedy and depth-first search share. They differ in how they rank a node."""

from math import ceil

import cython

from huarong.puzzle import Move
from huarong.search.job import Job

if not cython.compiled:
    from huarong.engine.machine import Index
    from huarong.search.frontier import Frontier
    from huarong.search.graph import UNREACHED, Graph


def best_first(job: Job, g_weight: Index, reopens: bool) -> list[Move] | None:
    """Expand the node with the least `g_weight * g + h`, until one is a goal."""
    graph = Graph(job)
    frontier = Frontier(job.watch.budget)
    frontier.push(0, -1, 0, graph.h[0], graph.h[0])
    highest_rank: float = 0
    try:
        while frontier.size:
            node = frontier.pop()
            position, g = frontier.position[node], frontier.g[node]
            if g > graph.g[position]:
                continue  # a shorter way here was found while this node waited
            highest_rank = max(highest_rank, frontier.rank[node])
            if graph.is_goal(position):
                if reopens:
                    job.effort.below_last_layer = graph.count_below(g)
                return graph.moves_through(positions_to(node, frontier))
            for index in range(graph.expand(position, frontier.size)):
                child = graph.children[index]
                if g + 1 < graph.g[child] if reopens else graph.g[child] == UNREACHED:
                    graph.g[child] = g + 1
                    h = graph.h[child]
                    frontier.push(child, node, g + 1, h, g_weight * (g + 1) + h)
        return None
    finally:
        graph.tally()
        if reopens:
            job.effort.lower_bound = ceil(min(highest_rank, UNREACHED))


def positions_to(node: Index, frontier: Frontier) -> list[int]:
    positions = []
    while node != -1:
        positions.append(frontier.position[node])
        node = frontier.parent[node]
    return positions[::-1]
