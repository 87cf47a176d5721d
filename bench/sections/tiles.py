"""Numbered tiles, beside slidy and Clausecker's solver. Every figure is a whole process.

*Cold* runs begin with an empty cache folder; *warm* ones with the tables that a cold run left.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import huarong
from bench import ours
from bench.options import Options
from bench.peers import tiles as peers
from bench.peers.tiles import Tiles
from bench.processes import run_program
from bench.report import Line, Row, Target, duration, speed_up
from bench.timing import Run, race
from huarong.puzzle.tiles import has_wrong_parity

ROUNDS = 7
EIGHTY_STEPS = 15, 10, 8, 12, 11, 14, 9, 13, 2, 6, 5, 1, 3, 7, 4, 0
FOUR = 38, 40, 25, 44
SIXES = "pattern:1,5,6,10,11,12,.+2,3,4,7,8,9,.+13,14,18,19,23,24,.+15,16,17,20,21,22,."
FIFTEEN = {
    "5-5-5": "pattern:1,2,3,4,5,.+6,7,10,11,15,.+8,9,12,13,14,.",
    "6-6-3": "pattern:1,4,5,8,9,12,.+2,3,6,7,10,11,.+13,14,15,.",
    "7-8": "pattern:1,2,3,4,5,6,7,.+8,9,10,11,12,13,14,15,.",
}
# Rows, columns, the goal's gap, and how many boards.
OTHERS = (3, 5, 14, 20), (2, 8, 15, 5), (4, 5, 19, 3), (3, 5, 7, 20), (4, 4, 5, 20)


def run(options: Options) -> Iterator[Line]:
    if options.korf100 and options.slidy:
        yield from _fifteen(boards_in(options.korf100, 16), options.slidy, options)
    else:
        yield "Skipped the fifteen puzzle: it takes --korf100 and --slidy."
    if options.korf24:
        yield from _twenty_four(boards_in(options.korf24, 25), options)
    else:
        yield "Skipped the twenty-four puzzle: no --korf24."
    for height, width, gap, count in OTHERS:
        texts = random_puzzles(height, width, gap, 1 if options.quick else count)
        with empty_cache():
            rows, seconds = _huarong("batch", "-", text="\n".join(texts))
        work = f"{len(rows)} random {height}x{width} with the gap bound for cell {gap}, cold"
        yield Row(
            f"{work}; mean length {mean(row['length'] for row in rows):.0f}", duration(seconds)
        )
    if options.long:
        yield from _node_counts()


def _fifteen(hundred: list[Tiles], slidy: str, options: Options) -> Iterator[Line]:
    rounds = options.rounds(ROUNDS)
    with empty_cache():
        solved(hundred, "batch")
        sides = {
            "cold": partial(_cold, hundred, "batch"),
            "warm": partial(solved, hundred, "batch"),
            "slidy": partial(peers.slidy, slidy, hundred),
        }
        time = race("Korf's hundred", sides, rounds)
    yield speed_up("Korf's hundred, cold", time["cold"], "slidy", time["slidy"], Target(5, 10))
    yield speed_up("the same, warm", time["warm"], "slidy", time["slidy"], Target(7, 20))
    for work, board, target, times in (
        ("Korf's first, cold", hundred[0], Target(1 / 3, 1), 3 * rounds),
        ("the 80-step position, cold", EIGHTY_STEPS, Target(6, 20), 1),
    ):
        sides = {"ours": partial(_cold, [board]), "slidy": partial(peers.slidy, slidy, [board])}
        time = race(work, sides, times)
        yield speed_up(work, time["ours"], "slidy", time["slidy"], target)


def _twenty_four(fifty: list[Tiles], options: Options) -> Iterator[Line]:
    four = [fifty[number - 1] for number in FOUR]
    with empty_cache():
        one_step = [1, 0, *range(2, 25)]
        building = solved([one_step], "solve", "--algo", "idastar", "--heuristic", SIXES).seconds
        sides = {
            "one thread": partial(solved, four, "solve", "--threads", "1"),
            "every core": partial(solved, four, "solve"),
        }
        for number, command in enumerate(options.clausecker):
            sides[f"peer {number}"] = partial(peers.clausecker, command, four)
        time = race("the four twenty-four puzzles", sides, 1)
    theirs = [seconds for side, seconds in time.items() if side.startswith("peer")]
    for side, target in ("one thread", Target(2, 10)), ("every core", Target(4, 10)):
        work = f"Korf and Felner's {', '.join(map(str, FOUR))}, warm, {side}"
        if theirs:
            yield speed_up(work, time[side], "Clausecker's quickest", min(theirs), target)
        else:
            yield Row(work, duration(time[side]))
    work = "the 6-6-6-6 tables, every core"
    if options.clausecker_build:
        with TemporaryDirectory() as folder:
            peer = peers.clausecker_tables(options.clausecker_build, folder)
        yield speed_up(work, building, "Clausecker's one set", peer, Target(4, 10))
    else:
        yield Row(work, duration(building))


def _node_counts() -> Iterator[Line]:
    texts = "\n".join(random_puzzles(4, 4, 0, 1000))
    for name, heuristic in FIFTEEN.items():
        with empty_cache():
            rows, _ = _huarong(
                "batch", "-", "--algo=idastar", f"--heuristic={heuristic}", text=texts
            )
        nodes = mean(row["generated"] for row in rows)
        yield Row(f"1,000 random fifteen puzzles under {name}, mean nodes", f"{nodes:,.0f}")


@contextmanager
def empty_cache() -> Iterator[None]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, HUARONG_CACHE=folder):
        yield


def _cold(boards: Sequence[Tiles], *how: str) -> Run:
    with empty_cache():
        return solved(boards, *how)


def solved(boards: Sequence[Tiles], command: str = "solve", *how: str) -> Run:
    """`batch` takes them all at once, and `solve` one after another."""
    lines = [" ".join(map(str, board)) for board in boards]
    texts = ["\n".join(lines)] if command == "batch" else lines
    runs = [_huarong(command, "-", "--goal=blank-first", *how, text=text) for text in texts]
    lengths = [row["length"] for rows, _ in runs for row in rows if row["optimal"]]
    return Run(tuple(lengths), sum(seconds for _, seconds in runs))


def _huarong(*arguments: str, text: str) -> tuple[list[dict[str, int]], float]:
    done = run_program(ours.command(*arguments, "--json"), text=text)
    return list(map(json.loads, done.output.splitlines())), done.seconds


def boards_in(file: Path, cells: int) -> list[Tiles]:
    rows = map(str.split, file.read_text("utf-8-sig").replace(",", " ").splitlines())
    return [list(map(int, row[-cells:])) for row in rows if len(row) >= cells]


def random_puzzles(height: int, width: int, gap: int, count: int) -> list[str]:
    def grid(cells: list[int]) -> str:
        rows = (cells[first : first + width] for first in range(0, len(cells), width))
        return "/".join(" ".join(map(str, row)) for row in rows)

    random, goal = Random(2027), [*range(1, gap + 1), 0, *range(gap + 1, height * width)]
    texts: list[str] = []
    while len(texts) < count:
        text = f"{grid(random.sample(goal, len(goal)))}//{grid(goal)}"
        if not has_wrong_parity(huarong.parse(text)):
            texts.append(text)
    return texts
