"""Is all that a puzzle can reach few enough to sweep? Finding out must not fill the memory."""

from huarong.engine.encoding.key_set import KeySet
from huarong.engine.encoding.tables import Tables
from huarong.engine.layers.spread import Spread
from huarong.engine.moves.move_table import quickest
from huarong.engine.moves.mover import Mover
from huarong.limits.available import available_memory
from huarong.limits.memory import SHARE_OF_AVAILABLE
from huarong.limits.watch import GaveUp, Watch
from huarong.puzzle.tiles import is_tile_rectangle
from huarong.space.sampling import Sampler

# In words of keys.
FEW = 1 << 16
MANY = 1 << 19
MOST = 25_000_000
# With more arrangements than this, a start that reaches MANY is taken to reach too many.
BOUNDLESS = 1e13


def is_sweepable(tables: Tables, watch: Watch, bytes_each: int, seconds: float | None) -> bool:
    """The caller will need `bytes_each` for a position, beside the sweep's own."""
    words, budget = tables.key_words, watch.budget
    if _ends_within(FEW // words, tables, watch, None):
        return True
    room = budget.limit or SHARE_OF_AVAILABLE * available_memory()
    # At its peak, a sweep has each key in two hash sets, the first of which has room to spare.
    most = int(min(MOST / words, room / (20 * words + 15 + bytes_each)))
    arrangements = Sampler(tables).size().arrangements
    if is_tile_rectangle(tables.puzzle):
        return arrangements / 2 <= most
    if arrangements > BOUNDLESS:
        most = min(most, MANY // words)
    # Where large pieces seldom fit, the estimate is often far too low, and so it settles nothing.
    return _ends_within(most, tables, watch, seconds)


def _ends_within(most: int, tables: Tables, watch: Watch, seconds: float | None) -> bool:
    keys = KeySet(tables.key_words, watch.budget)
    keys.add(tables.pack(tables.puzzle.start.pieces), 0, 1)
    try:
        Spread(keys, 0, _Fence(watch, most, seconds), [quickest(Mover(tables))]).finish()
    except (_Crossed, MemoryError):
        return False
    return True


class _Crossed(GaveUp):
    pass


class _Fence(Watch):
    """It stops a search in the middle of a layer, since one may be many times the last."""

    def __init__(self, watch: Watch, most: int, seconds: float | None) -> None:
        super().__init__()
        self._watch, self._most, self._seconds = watch, most, seconds

    def check(self, depth: int, positions: int, share: float | None = None) -> None:
        self._watch.check(depth, positions)
        if positions > self._most or (self._seconds and self.seconds > self._seconds):
            raise _Crossed
