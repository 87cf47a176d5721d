"""The loop that A*, greedy and depth-first search share. They differ in how they rank a node."""

from math import ceil

import cython

from huarong.puzzle import Move
from huarong.search.job import Job

if not cython.compiled:
    from huarong.engine.machine import Index
    from huarong.search.frontier import Frontier
    from huarong.search.graph import UNREACHED, Graph

# Nodes that tie may be expanded in any order, and are far quicker to expand together. A* takes one
# more at a time for every so many expansions, so a short search is the textbook's to the letter.
EXPANSIONS_PER_TIE = 512


def best_first(job: Job, g_weight: Index, reopens: bool) -> list[Move] | None:
    """Expand the node with the least `g_weight * g + h`, until one is a goal."""
    graph = Graph(job)
    frontier = Frontier(job.watch.budget)
    frontier.push(0, 0, graph.h[0], graph.h[0])
    highest_rank: float = 0
    try:
        while frontier.size:
            node = frontier.pop()
            position, g, h = frontier.position[node], frontier.g[node], frontier.h[node]
            # A node is stale if a shorter way to its position was found while it waited.
            if g == graph.g[position]:
                highest_rank = max(highest_rank, frontier.rank[node])
                if graph.is_goal(position):
                    if reopens:
                        job.effort.below_last_layer = graph.count_below(g)
                    return graph.moves_to(position)
                graph.take(position, frontier.size)
            has_room: bool = graph.taken.count < graph.mover.batch
            may_take_more: bool = graph.taken.count * EXPANSIONS_PER_TIE <= graph.expanded
            if not (reopens and has_room and may_take_more and frontier.ties_with(g, h)):
                queue_children(graph, frontier, g + 1, g_weight, reopens)
        return None
    finally:
        graph.tally()
        if reopens:
            job.effort.lower_bound = ceil(min(highest_rank, UNREACHED))


def queue_children(
    graph: Graph, frontier: Frontier, g: Index, g_weight: Index, reopens: bool
) -> int:
    worse = g + 1 if reopens else UNREACHED
    for index in range(graph.expand()):
        child = graph.children[index]
        if graph.g[child] >= worse:
            graph.g[child], graph.parent[child] = g, graph.parent_of(index)
            frontier.push(child, g, graph.h[child], g_weight * g + graph.h[child])
    return 0
