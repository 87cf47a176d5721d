"""A*: expand the node with the least g + h."""

from huarong.puzzle import Move
from huarong.search.best_first import best_first
from huarong.search.job import Job


def search(job: Job) -> list[Move] | None:
    # An inconsistent heuristic can close a node too early, so a shorter way reopens it.
    return best_first(job, g_weight=1, reopens=True)
