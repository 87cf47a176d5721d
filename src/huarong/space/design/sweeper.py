"""Sweeping drafts, with a memory of the latest: many alterations lead back to a known space."""

from contextlib import suppress
from threading import local

from huarong.engine.encoding.tables import Tables
from huarong.engine.layers.sweep import Sweep
from huarong.limits.watch import Watch
from huarong.puzzle import InputError
from huarong.space.allowance import Allowance
from huarong.space.design.brief import Brief
from huarong.space.design.workshop import Draft, Workshop

MOST_KEPT = 1_000_000  # words of keys
OVERHEAD = 1500  # A sweep's tables take about as much memory as so many keys.

_this_thread = local()


class Sweeper:
    """What it remembers saves time, and changes no result."""

    def __init__(self, brief: Brief) -> None:
        self.workshop = Workshop(brief)
        self._watch = Watch()
        self._kept: dict[tuple[int, ...], dict[Draft, Sweep]] = {}
        self._size = 0

    def sweep(self, draft: Draft, most_positions: int) -> Sweep:
        """Its positions are numbered as this very draft leads to them. Raises TooMany."""
        inventory = self.workshop.inventory(draft)
        sweep = self._kept.get(inventory, {}).get(draft)
        if sweep is not None and len(sweep) <= most_positions:
            return sweep
        tables = Tables(self.workshop.puzzle(draft), self.workshop.brief.metric, self._watch.budget)
        sweep = Sweep(tables, Allowance(most_positions, self._watch))
        if sweep.solvable:
            if self._size > MOST_KEPT:
                self._kept, self._size = {}, 0
            self._kept.setdefault(inventory, {})[draft] = sweep
            self._size += (OVERHEAD + len(sweep)) * tables.key_words
        return sweep

    def recall(self, draft: Draft) -> Sweep | None:
        """A sweep that came upon this draft, if one is kept."""
        for sweep in self._kept.get(self.workshop.inventory(draft), {}).values():
            with suppress(InputError):  # a wall parts the lane
                if sweep.keys.find(sweep.tables.pack(self.workshop.pieces(draft)), 0) >= 0:
                    return sweep
        return None


def sweeper_for(brief: Brief) -> Sweeper:
    """Each thread keeps its own from one stage of a climb to the next."""
    sweeper: Sweeper | None = getattr(_this_thread, "sweeper", None)
    if sweeper is None or sweeper.workshop.brief != brief:
        sweeper = _this_thread.sweeper = Sweeper(brief)
    return sweeper
