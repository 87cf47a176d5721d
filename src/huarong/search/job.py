"""What a search is given, and its tally of effort, which is kept even if it gives up."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from huarong.engine.keys import Keys
from huarong.engine.tables import Tables
from huarong.engine.watch import Watch
from huarong.heuristics.base import Heuristic
from huarong.puzzle import Move
from huarong.search.trace import Expansion


class Effort:
    expanded = 0
    generated = 0
    positions = 0
    lower_bound = 0
    """No solution is shorter, provided that the heuristic is admissible."""
    below_last_layer: int | None = None


class Job(NamedTuple):
    tables: Tables
    start: Keys
    heuristic: Heuristic | None
    watch: Watch
    threads: int | None
    trace: Callable[[Expansion], object] | None
    effort: Effort


Search: TypeAlias = Callable[[Job], list[Move] | None]
"""Gives the moves, or None once it has proven that there are none."""
