"""Depth-first search: expand the deepest node. Each position is queued once."""

from huarong.puzzle import Move
from huarong.search.best_first import best_first
from huarong.search.job import Job


def search(job: Job) -> list[Move] | None:
    return best_first(job, g_weight=-1, reopens=False)
