"""The anytime search: a portfolio in which the attempts do most of the work.

It shares out work, counted in positions, and not time. So every run with one seed passes through
the same solutions, on any machine and with any number of threads.
"""

from contextlib import suppress

from huarong.heuristics.simple import Manhattan, Misplaced
from huarong.heuristics.specification import as_spec, usual_choice
from huarong.puzzle import Move
from huarong.runtime.limits import Check, DelegatedLimits, GaveUp, Limits
from huarong.search.job import Job
from huarong.search.plan import Search, make_plan
from huarong.search.portfolio import Portfolio

HEAD_START = 200_000  # of work, which proves a small puzzle before any attempt is made
WORK_OF_A_POSITION = 8  # that a proof stores, against one that a beam generates
SHARE_WHILE_UNSOLVED = 0.3  # of the attempts' work, that the proof gets until one succeeds
LEAST_SHARE = 0.05  # that it gets from then on
MOST_TILES_FOR_PATTERNS = 35  # beyond which no table would make a proof end


def search(job: Job) -> list[Move] | None:
    portfolio, statistics = WorkShare(job), job.statistics
    improver = portfolio.improver
    try:
        return portfolio.run(portfolio.prove, Limits(max_memory=portfolio.memory, threads=1))
    finally:
        statistics.count(improver.expanded, improver.generated)
        statistics.iterations, statistics.below_last_layer = [], None  # They are only the proof's.


class HeadStartOver(Exception):
    pass


class WorkShare(Portfolio):
    """The proof runs beside a round of attempts, and waits for it once it has had its share."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.memory = max(2, job.limits.budget.free()) // 2
        """For the proof, and as much again for the attempts."""
        self.proof_work, self.proof_may_do = 0, float(HEAD_START)

    def take_turn(self, depth: int, positions: int, share: float | None) -> None:
        self.proof_work = positions * (1 if self.is_tiles else WORK_OF_A_POSITION)
        self.poll()
        while self.proof_work > self.proof_may_do:
            self.next_round()

    def go_on_alone(self) -> None:
        self.memory *= 2
        while True:
            self.next_round()

    def next_round(self) -> None:
        improver, before = self.improver, self.improver.work
        if not improver.is_in_round:
            improver.begin_round(self.memory)
        improver.finish_round(self.poll)
        improver.begin_round(self.memory)
        self.proof_may_do += self.share_of_proof() * (improver.work - before)

    def share_of_proof(self) -> float:
        """The nearer the bounds are, the likelier it is that the proof will end."""
        bound, best = self.job.statistics.lower_bound, self.job.best.moves
        if best is None:
            return SHARE_WHILE_UNSOLVED
        return max(LEAST_SHARE, (bound / max(len(best), 1)) ** 4)

    def poll(self) -> None:
        self.stop_if_proven()
        work = self.proof_work + self.improver.work
        if (most := self.job.options.get("work")) and work >= most:
            raise GaveUp(f"the budget of {most:,} positions ran out")
        self.job.limits.check(self.job.statistics.lower_bound, work)

    def prove(self, job: Job) -> list[Move] | None:
        encoding, job = job.encoding, job._replace(options={})
        algo = "idastar" if self.is_tiles else None
        plan = make_plan(encoding.puzzle, {"metric": encoding.metric, "algo": algo})
        if plan.algo == "bfs":
            job.statistics.raise_bound(_bound_at_start(job))
            return plan.search(job)
        if not self.is_tiles or encoding.slots > MOST_TILES_FOR_PATTERNS:
            return self._prove_by(plan.search, usual_choice(encoding, True), job, self.take_turn)
        # Patterns take a while to build, so first try for a proof, and a solution, without them.
        with suppress(HeadStartOver):
            return self._prove_by(plan.search, "manhattan", job, self._check_head_start)
        self.improver.begin_round(self.memory)
        self.improver.finish_round(self.poll)
        return self._prove_by(plan.search, "pattern", job, self.take_turn)

    def _prove_by(self, search: Search, name: str, job: Job, check: Check) -> list[Move] | None:
        spec = as_spec(name)
        # Building tables does not count as the proof's work.
        heuristic = spec.bind(job.encoding, DelegatedLimits(job.limits, lambda *_: self.poll()))
        job.statistics.raise_bound(heuristic.value_at_start())
        job = job._replace(options={"heuristic": spec}, limits=DelegatedLimits(job.limits, check))
        return search(job, heuristic)

    def _check_head_start(self, depth: int, positions: int, share: float | None) -> None:
        self.poll()
        if positions > HEAD_START:
            raise HeadStartOver


def _bound_at_start(job: Job) -> float:
    """What a breadth-first search would be slow to reach where many pieces are far from home."""
    manhattan = Manhattan(job.encoding, job.limits)
    heuristic = manhattan if manhattan.is_admissible() else Misplaced(job.encoding, job.limits)
    return heuristic.value_at_start()
