"""Proofs of twenty-four puzzles, beside release 0.2.0: whole processes, with all tables stored."""

import json
from collections.abc import Iterator
from functools import partial

from bench.options import Options
from bench.peers.tiles import Tiles
from bench.processes import run_program
from bench.report import Line, Row, Target, duration, speed_up
from bench.sections.tiles import boards_in, empty_cache, solved
from bench.timing import Run, race
from huarong.runtime.limits import Limits
from huarong.tiles.collections import collections_of_size
from huarong.tiles.grid import TileGrid

# Those that took Korf and Felner from 1 to 4 billion nodes, and so take 0.2.0 about 10 s to 60 s.
NUMBERS = 1, 5, 13, 16, 22, 28, 30, 36, 37
EASIEST = 38


def run(options: Options) -> Iterator[Line]:
    if not (options.korf24 and options.release):
        yield "Skipped: it takes --korf24 and --release."
        return
    fifty, totals = boards_in(options.korf24, 25), {"ours": 0.0, "0.2.0": 0.0}
    with empty_cache():
        for gap in range(25):
            collections_of_size(TileGrid(5, 5, gap), 6).look_ups(Limits())
        solved([fifty[EASIEST - 1]])  # for the small tables
        for number in NUMBERS[: 1 if options.quick else None]:
            board, work = fifty[number - 1], f"Korf and Felner's {number}"
            sides = {
                "ours": partial(solved, [board]),
                "0.2.0": partial(_by, options.release, board),
            }
            time = race(work, sides, 1)
            totals = {side: totals[side] + time[side] for side in totals}
            yield Row(work, duration(time["ours"]), f"0.2.0 {duration(time['0.2.0'])}")
    yield speed_up("all of these", totals["ours"], "0.2.0", totals["0.2.0"], Target(2, 6))


def _by(program: str, board: Tiles) -> Run:
    command = [program, "solve", "-", "--goal=blank-first", "--json"]
    done = run_program(command, text=" ".join(map(str, board)))
    return Run((json.loads(done.output)["length"],), done.seconds)
