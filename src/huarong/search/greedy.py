"""Greedy best-first search: expand the node that looks nearest to the goal."""

from huarong.puzzle import Move
from huarong.search.best_first import best_first
from huarong.search.job import Job


def search(job: Job) -> list[Move] | None:
    return best_first(job, g_weight=0, reopens=False)
