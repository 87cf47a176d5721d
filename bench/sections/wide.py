"""Boards of tiles that are too large to prove: the steps that `anytime` takes, beside DeepCubeA's.

Each solve trains its own network, within its time.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import huarong
from bench.options import Options
from bench.report import Line, Row, duration
from bench.sections.giants import anytime, at_most
from bench.sections.tiles import boards_in, random_puzzles


class Suite(NamedTuple):
    name: str
    goal: str
    seconds: int
    beside: str
    must: int
    aim: int


# By their cells. DeepCubeA's totals are those that forestagostinelli/DeepCubeA publishes.
SUITES = {
    25: Suite("Korf and Felner's fifty", "blank-first", 2, "the optima, 5,039", 5150, 5060),
    36: Suite("DeepCubeA's ten 6x6", "ordered", 10, "DeepCubeA, 1,264", 1295, 1263),
    49: Suite("DeepCubeA's ten 7x7", "ordered", 20, "DeepCubeA, 2,488", 2612, 2487),
}
RANDOM_BOARDS = {10: 2, 16: 10}  # seconds, for each side


def run(options: Options) -> Iterator[Line]:
    if not options.korf24:
        yield "Skipped the twenty-four puzzle: no --korf24."
    if not options.deepcubea:
        yield "Skipped the 6x6 and 7x7 boards: no --deepcubea."
    for seed in range(options.seeds):
        if options.korf24:
            yield _total(options.korf24, 25, seed, options)
        for file in options.deepcubea:
            yield _total(file, 49 if boards_in(file, 49) else 36, seed, options)
    for side, seconds in RANDOM_BOARDS.items():
        puzzle = huarong.parse(random_puzzles(side, side, side * side - 1, 1)[0])
        result, found = anytime(puzzle, seconds, 0, options)
        ours = (
            f"{len(result.moves):,} steps; a first solution after {duration(min(found.values()))}"
        )
        ratio = len(result.moves) / huarong.estimate("manhattan", puzzle)
        yield Row(f"a random {side}x{side} in {seconds} s", ours, f"{ratio:.2f} times Manhattan")


def _total(file: Path, cells: int, seed: int, options: Options) -> Row:
    suite, boards = SUITES[cells], boards_in(file, cells)
    puzzles = [huarong.parse(" ".join(map(str, board)), goal=suite.goal) for board in boards]
    total = sum(len(anytime(one, suite.seconds, seed, options)[0].moves) for one in puzzles)
    work = f"{suite.name}, {suite.seconds} s each, seed {seed}"
    return Row(work, f"{total:,} steps", suite.beside, total, at_most(suite.must, suite.aim))
