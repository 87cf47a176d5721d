"""A limit that is counted in positions, not timed, so that it falls alike on every machine."""

from huarong.limits.watch import GaveUp, Watch


class TooMany(GaveUp):
    pass


class Allowance(Watch):
    """Stops a search that holds more than `most` positions. The `outer` watch's limits hold too.

    Where the outcome may vary, it can also stop once that watch shows so many `seconds`.
    """

    def __init__(self, most: int, outer: Watch, seconds: float | None = None) -> None:
        self.budget, self._most, self._outer, self._until = outer.budget, most, outer, seconds

    def check(self, depth: int, positions: int, share: float | None = None) -> None:
        self._outer.check(depth, positions)
        if positions > self._most or (self._until and self._outer.seconds > self._until):
            raise TooMany(f"this takes a search of more than {positions - 1:,} positions")
