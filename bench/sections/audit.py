"""Whole-process audits, counted in py-klotski's solves of the classic layout."""

import inspect
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import ours
from bench.boards import standard_layouts
from bench.options import Options
from bench.peers import py_klotski
from bench.processes import run_program
from bench.report import Line, Row, Target, duration, within_a_gib
from bench.timing import Run, expect, race, timed
from huarong.puzzle import Board

ROUNDS = 3
STANDARD_LAYOUTS = 363_480
SOLVES = "{:,.0f} solves"


def mine(board: Board) -> int:
    """The Manhattan distance, as a user would write it."""
    big = next(piece for piece in board.pieces if piece.height == piece.width == 2)
    return (3 - big.row) + abs(big.col - 1)


def run(options: Options) -> Iterator[Line]:
    if not py_klotski.INSTALLED:
        yield py_klotski.SKIPPED
    rounds = options.rounds(ROUNDS)
    yield from _audit(
        "`audit gap` on `standard`",
        ["gap"],
        {"states": STANDARD_LAYOUTS, "overestimates": 0},
        Target(40, 20, SOLVES, at_most=True),
        rounds,
    )
    yield from _audit(
        "`audit gap` on `all`",
        ["gap", "--on", "all"],
        {"states": 29_334_498, "overestimates": 47_406},
        Target(1100, 500, SOLVES, at_most=True),
        rounds,
    )
    own = _own_time()
    with TemporaryDirectory() as folder:
        file = Path(folder, "mine.py")
        file.write_text(inspect.getsource(mine))
        yield from _audit(
            f"`audit` of a Python function on `standard`, beyond its own {duration(own)}",
            [f"{file}:mine"],
            {"states": STANDARD_LAYOUTS, "above_baseline": 0, "below_baseline": 0},
            Target(600, 200, SOLVES, at_most=True),
            rounds,
            own,
        )


def _audit(
    work: str,
    arguments: list[str],
    right: dict[str, int],
    target: Target,
    rounds: int,
    own: float = 0.0,
) -> Iterator[Row]:
    command = ours.command("audit", *arguments, "--json")
    peaks = []

    def audit() -> Run:
        finished = run_program(command, exits=(0, 1), watches_memory=True)
        verdict = json.loads(finished.output)
        expect(f"the verdict of {work}", {key: verdict[key] for key in right}, right)
        peaks.append(finished.peak)
        return Run(None, finished.seconds - own)

    if py_klotski.INSTALLED:
        time = race(work, {"ours": audit, "peer": _classic_solve}, rounds)
        peer = f"py-klotski {duration(time['peer'])}"
        yield Row(work, duration(time["ours"]), peer, time["ours"] / time["peer"], target)
    else:
        yield Row(work, duration(race(work, {"ours": audit}, rounds)["ours"]))
    yield within_a_gib("the same", max(peaks))


def _classic_solve() -> Run:
    """One solve is too short to time beside an audit, so this is the median of many."""
    solve = py_klotski.solver(py_klotski.CLASSIC_CODE)
    return Run(None, median(solve().seconds for _ in range(51)))


def _own_time() -> float:
    """What `mine` itself takes for as many boards as `standard` has."""
    sample = list(islice(standard_layouts(seed=1), 1000))
    boards = sample * (STANDARD_LAYOUTS // len(sample))
    return timed(lambda: sum(map(mine, boards))).seconds
