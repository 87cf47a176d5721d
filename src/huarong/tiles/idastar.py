"""IDA* on tiles: depth-first probes under a rising bound on f = g + h, which store no position."""

from collections.abc import Callable, Generator
from contextlib import closing, nullcontext
from functools import partial, reduce
from itertools import count
from threading import get_ident

from huarong.engine.encoding import Encoding
from huarong.heuristics.base import Heuristic
from huarong.heuristics.specification import HeuristicSpec, as_spec
from huarong.puzzle import Board, InputError, Move
from huarong.runtime.limits import GaveUp
from huarong.search.job import Expansion, Job
from huarong.tiles.checkpoint import Checkpoint
from huarong.tiles.evaluation import DEEPEST
from huarong.tiles.grid import reversed_encoding, way_back
from huarong.tiles.probe import Branch, ProbeResult
from huarong.tiles.prober import Prober
from huarong.tiles.table_sizes import PatternsOfSize
lazy from huarong.runtime.executors import Cluster, as_executor, results_in_order, worker_memory
lazy from huarong.runtime.threads import start_threads
lazy from huarong.search import idastar

GROWTH = 6  # about how many times the nodes of one bound are those of the last
TRIAL_BELOW = 6  # The two ends are compared at a bound that is so much lower than the next.


def search(job: Job, heuristic: Heuristic) -> list[Move] | None:
    """The puzzle is solvable, since parity has not ruled it out."""
    statistics, spec = job.statistics, as_spec(job.options["heuristic"] or "")
    prober = _prober(job, spec, heuristic)
    puzzle, is_admissible = prober.puzzle, heuristic.is_admissible()
    checkpoint = Checkpoint(job.checkpoint, puzzle, spec.name, is_admissible, statistics)
    if checkpoint.is_backward:
        prober = _prober(job, spec, spec.bind(reversed_encoding(job.encoding), job.limits))
    subtrees, has_chosen_end = Subtrees(job, checkpoint), checkpoint.is_backward
    try:
        while True:
            expected = GROWTH * statistics.iterations[-1].generated if statistics.iterations else 0
            prober = _with_larger_tables(job, prober, expected)
            may_turn = not has_chosen_end and checkpoint.done is None
            if may_turn and (backward := _from_the_goal(job, prober, expected)):
                has_chosen_end, bound = True, checkpoint.bound - TRIAL_BELOW
                if _nodes_within(job, backward, bound) < _nodes_within(job, prober, bound):
                    prober, checkpoint.is_backward = backward, True
            if (h := prober.h_at_start()) > checkpoint.bound:
                checkpoint.begin(h)
            if checkpoint.bound >= DEEPEST:  # such as an infinite h, which bounds nothing
                return idastar.search(job, heuristic)
            statistics.raise_bound(checkpoint.bound)

            solution = subtrees.search(prober, expected)
            statistics.close_iteration(checkpoint.bound)
            if isinstance(prober.spec, PatternsOfSize):
                prober.spec.note(prober.puzzle.grid, statistics.iterations[-1].generated)
            if solution is not None:
                path = way_back(solution) if checkpoint.is_backward else solution
                return puzzle.moves(path, job.encoding)
            checkpoint.begin(checkpoint.least_cut)
    except BaseException:
        checkpoint.save()
        raise
    finally:
        statistics.positions = statistics.generated + 1


def _prober(job: Job, spec: HeuristicSpec, heuristic: Heuristic) -> Prober:
    before = job.limits.seconds
    try:
        prober = Prober(spec, heuristic, job.limits, job.statistics.weight)
    finally:
        job.statistics.build_seconds += job.limits.seconds - before
    if job.executor is not None and not prober.heuristic.is_incremental:
        raise InputError(f"a cluster can share manhattan and patterns, but not {spec.name}")
    if job.trace is not None:
        prober.trace = partial(_trace, job, prober)
    return prober


def _with_larger_tables(job: Job, prober: Prober, expected: int) -> Prober:
    """A prober with larger tables, if they are now worth building; or else the same."""
    if not isinstance(prober.spec, PatternsOfSize) or job.trace is not None:
        return prober
    larger = prober.spec.better(prober.puzzle.grid, expected, job.limits, job.executor)
    return (larger and _with_tables(job, larger, prober.heuristic.encoding)) or prober


def _from_the_goal(job: Job, prober: Prober, expected: int) -> Prober | None:
    """A prober that searches backward, if the next bound is long enough to repay its tables.

    The two ends' trees often differ several times in size, and keep about that ratio as they grow.
    """
    spec = prober.spec
    if not isinstance(spec, PatternsOfSize) or job.trace is not None or job.statistics.weight > 1:
        return None
    grid = prober.puzzle.grid._replace(gap=prober.puzzle.start.index(prober.puzzle.gap))
    if not spec.repays(grid, expected, job.limits, job.executor):
        return None
    return _with_tables(job, spec, reversed_encoding(job.encoding))


def _with_tables(job: Job, spec: PatternsOfSize, encoding: Encoding) -> Prober | None:
    try:
        return _prober(job, spec, spec.bind(encoding, job.limits))
    except MemoryError:
        return None


def _nodes_within(job: Job, prober: Prober, bound: int) -> int:
    prober.poll = lambda _: job.limits.check(job.statistics.lower_bound, job.statistics.generated)
    return prober.probe(b"", bound).generated


def _trace(job: Job, prober: Prober, path: bytes, h: int) -> object:
    moves = prober.puzzle.moves(path, job.encoding)
    board = reduce(Board.after, moves, job.encoding.puzzle.start)
    return job.trace and job.trace(Expansion(board, len(path), h, len(path) + h, 0))


NODES_FOR_A_THREAD = 50_000  # in a subtree, on average
NODES_FOR_A_WORKER = 1_000_000
FEWEST, MOST = 16, 8192  # subtrees
MOST_SUBMITTED = 1024  # subtrees that wait for a worker


class Subtrees:
    """One iteration, cut into subtrees that threads or a cluster can share.

    Their results are taken in the order of a single depth-first search. So the solution and the
    counts are the same however the work is shared, and a checkpoint names the last subtree done.
    """

    def __init__(self, job: Job, checkpoint: Checkpoint) -> None:
        self.job, self.checkpoint = job, checkpoint
        self.generated = 0
        """In this run, with those of subtrees still under way."""
        self.share = 0.0
        self._owner, self._is_over = get_ident(), False

    def search(self, prober: Prober, expected: int) -> bytes | None:
        """The first solution within the checkpoint's bound. So many nodes are expected."""
        checkpoint, statistics = self.checkpoint, self.job.statistics
        prober.poll, self.share = self._poll, 0
        cluster = self.job.executor if expected > FEWEST * NODES_FOR_A_WORKER else None
        wanted = expected // (NODES_FOR_A_THREAD if cluster is None else NODES_FOR_A_WORKER)
        top = _split(prober, checkpoint.bound, 0 if prober.trace else min(wanted, MOST))
        # At once, since a run that continues this one may have a smaller top, and skip these cuts.
        checkpoint.least_cut = min(checkpoint.least_cut, top.least_cut)
        branches = [branch for branch in top.branches if not checkpoint.covers(branch.path)]
        with closing(self._outcomes(prober, branches, cluster)) as outcomes:
            for left, branch, outcome in zip(count(len(branches) - 1, -1), branches, outcomes):
                statistics.count(outcome.expanded, outcome.generated)
                if outcome.solution is not None:
                    statistics.count(branch.expanded, branch.generated)
                    return outcome.solution
                checkpoint.advance(branch.path, outcome.least_cut)
                self.share = 1 - left / len(top.branches)
                self._check()
        statistics.count(top.expanded, top.generated)
        return top.solution

    def _outcomes(
        self, prober: Prober, branches: list[Branch], cluster: Cluster | None
    ) -> Generator[ProbeResult]:
        bound, paths = self.checkpoint.bound, [branch.path for branch in branches]
        is_alone = (
            len(branches) < 2 or not prober.heuristic.is_incremental or self.job.limits.threads == 1
        )
        pool = None
        if cluster is None and not is_alone:
            pool = start_threads(self.job.limits.threads)
        if (workers := cluster or pool) is None:
            yield from (prober.probe(path, bound) for path in paths)
            return
        probe: Callable[[bytes, int], ProbeResult] = prober.probe
        if cluster is not None:
            probe = prober.remote(worker_memory(cluster, 1))
        executor, self._is_over = as_executor(workers), False
        futures = (executor.submit(probe, path, bound) for path in paths)
        outcomes = results_in_order(futures, MOST_SUBMITTED, cluster, self._check)
        with pool or nullcontext(), closing(outcomes):
            try:
                for outcome in outcomes:
                    self.generated += 0 if cluster is None else outcome.generated
                    yield outcome
            finally:
                self._is_over = True

    def _poll(self, generated: int) -> None:
        self.generated += generated
        if get_ident() == self._owner:
            self._check()
        elif self._is_over:
            raise GaveUp("the subtree is no longer wanted")

    def _check(self) -> None:
        self.job.limits.check(self.checkpoint.bound, self.generated, self.share)


def _split(prober: Prober, bound: int, wanted: int) -> ProbeResult:
    """The top of the tree, down to a depth with so many nodes in the bound, or to its widest."""
    top = prober.probe(b"", bound, horizon=0)
    for horizon in range(1, bound if wanted >= FEWEST else 0):
        deeper = prober.probe(b"", bound, horizon)
        if 2 * len(deeper.branches) <= len(top.branches):
            break
        top = deeper
        if len(top.branches) >= wanted:
            break
    return top
