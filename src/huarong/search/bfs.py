"""Breadth-first search: expand every position at one depth before any at the next.

It takes three shortcuts. It stores one of each pair of mirror images. Where the goal is one
position, it searches from there too until the two searches meet. And where layers grow fast, it
tries the goal pieces' moves before the rest, which spares it the last and largest layer.

Once a layer is large, `buckets/` goes on with the same search.
"""

from contextlib import ExitStack

import cython

from huarong.engine.mirror import find_mirror
from huarong.engine.replay import replay
from huarong.puzzle import Move
from huarong.search.job import Expansion, Job

if not cython.compiled:
    from huarong.engine.breadth_first import BreadthFirst, is_growing_fast
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index
    from huarong.engine.successors import SuccessorGenerator
    from huarong.search.statistics import Statistics

WORTH_A_CHECK, LAYERS_TO_A_CHECK = 1 << 9, 16  # words in a layer; smaller ones take microseconds
WORTH_THREADS = 1 << 13  # smaller layers are done before threads could share them out
LARGE_LAYER = 1 << 19  # positions, from which buckets are quicker than one table
ROOM_TO_GROW = 16  # times a layer's size, that the memory limit must allow for its tables


def search(job: Job) -> list[Move] | None:
    encoding, puzzle = job.encoding, job.encoding.puzzle
    # A trace is for comparing with the textbook, so it gets no shortcuts.
    is_plain = job.trace is not None
    successors = SuccessorGenerator(encoding, None if is_plain else find_mirror(encoding))
    sides = [BreadthFirst(successors, job.start, job.limits)]
    if puzzle.has_one_goal_position and not is_plain:
        sides.append(BreadthFirst(successors, encoding.pack(puzzle.goal), job.limits))
    try:
        with ExitStack() as threads:
            halves = spread(job, successors, sides, threads)
    finally:
        for side in sides:
            job.statistics.count(*side.effort())
            job.statistics.positions += side.positions
    if not halves:
        return None
    path = Keys(encoding.key_words, job.limits.budget)
    path.extend_backward(halves[0])
    for half in halves[1:]:
        path.extend(half, 1, len(half))
    return replay(successors, job.start, path)


def spread(
    job: Job, successors: SuccessorGenerator, sides: list[BreadthFirst], threads: ExitStack
) -> list[Keys]:
    """Grow the smaller side until it finds a goal or the other side, or dies out.

    Returns a path from there back to each end, or none at all.
    """
    side: BreadthFirst = sides[0]
    other: BreadthFirst = sides[len(sides) - 1]
    statistics: Statistics = job.statistics
    check, trace = job.limits.check, job.trace
    affordable = job.limits.budget.most // (ROOM_TO_GROW * 8 * job.start.width * len(sides))
    large: Index = min(LARGE_LAYER, affordable) if job.checkpoint is None else 0
    worth_a_check: Index = WORTH_A_CHECK // job.start.width if trace is None else 0
    is_shared: bool = False
    depth: Index = 0
    while (found := side.find_goal() if side is other else side.find_meeting(other)) is None:
        if side.size == 0:
            return []
        statistics.raise_bound(depth + 1)
        if other.size < side.size:
            side, other = other, side
        if WORTH_THREADS <= side.size < large and not is_shared and trace is None:
            is_shared = True
            share_out(job, sides, threads)
        may_look_ahead: bool = side is other and job.trace is None
        if may_look_ahead and is_growing_fast(side.size_before, side.size):
            found = side.find_goal_ahead(job.limits)
            if found is not None:
                break
        if side.size >= large and trace is None:
            from huarong.search.buckets.search import BucketSearch

            threads.close()
            return BucketSearch(job).finish(successors, sides)

        while side.has_work():
            if side.size >= worth_a_check or depth % LAYERS_TO_A_CHECK == 0:
                check(depth, side.positions + (0 if side is other else other.positions))
            if trace is None:
                side.expand_some()
            else:
                board, waiting = side.next_up()
                if trace(Expansion(board, depth, 0, depth, waiting)) is False:
                    trace = None
                side.expand_one()
        side.close_layer()
        depth += 1
    return [side.archive.walk_back(found, side.depth) for side in sides]


def share_out(job: Job, sides: list[BreadthFirst], threads: ExitStack) -> None:
    from huarong.runtime.threads import THREAD_MEMORY, start_threads

    affordable = job.limits.budget.most // (len(sides) * THREAD_MEMORY)
    if pool := start_threads(min(job.limits.threads, affordable) - 1):
        threads.enter_context(pool)
        for side in sides:
            side.share_out(pool, 1 + pool.count)
