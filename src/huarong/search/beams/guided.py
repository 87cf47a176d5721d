"""Beam search under any heuristic, which rates the children of a whole layer in one call."""

from math import inf

import cython

from huarong.search.job import Job

if not cython.compiled:
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index
    from huarong.heuristics.base import Heuristic
    from huarong.search.beams.evaluator import WorkMeter
    from huarong.search.graph import START, UNREACHED, Frontier, SearchGraph

MOST_IDLE_LAYERS = 300  # with no lower estimate, before it gives up


def guided_beam(job: Job, heuristic: Heuristic, longest: Index, meter: WorkMeter) -> Keys | None:
    """A solution of at most `longest` moves. The beam's width is the job's `batch`."""
    graph = SearchGraph(job)
    graph.estimate_new_nodes(heuristic)
    layer = Frontier(graph)
    layer.push(START, graph.h[START])
    record: float = inf
    last_record: Index = 0

    for depth in range(longest):
        if not layer.size or depth > last_record + MOST_IDLE_LAYERS:
            break
        nodes, known = layer.pop(graph.batch, inf), graph.keys.count
        if nodes.priority < record:
            record, last_record = nodes.priority, depth
        edges = graph.expand(nodes)
        meter.spend(nodes.count, edges.count, nodes.width)
        graph.estimate_new_nodes(heuristic)

        layer = Frontier(graph)
        for edge in range(edges.count):
            child = edges.child[edge]
            if graph.g[child] == UNREACHED:
                graph.g[child], graph.parent[child] = depth + 1, edges.parent[edge]
                layer.push(child, graph.h[child])
        goal = graph.successors.parents.next_goal(graph.keys, known, graph.keys.count)
        if goal < graph.keys.count:
            return graph.path_to(goal)
    return None
