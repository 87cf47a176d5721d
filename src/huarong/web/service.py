"""What one server keeps between requests."""

from huarong.web.estimates import Estimates
from huarong.web.hints import Hints
from huarong.web.limits import Limits
from huarong.web.workers import Workers

CLERKS = 2


class Service:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.hints = Hints(limits)
        self.estimates = Estimates(limits)
        self.searchers = Workers(limits.searches, limits.wait_seconds)
        self.clerks = Workers(CLERKS, limits.seconds)
        """For drawing and converting, which go on while every searcher is busy."""
