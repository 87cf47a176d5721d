"""Searches of over a million positions, beside Knuth's solver and js2."""

import os
from collections.abc import Iterator

from bench import ours
from bench.options import Options
from bench.peers import js2, knuth
from bench.report import Line, Row, Target, duration, speed_up
from bench.timing import race

ROUNDS = 3
PUZZLES = ("layton-from-right-to-left", "climb-12")
CORES = os.cpu_count() or 1
THREADED_JS2 = f"js2 on {CORES} threads"


def run(options: Options) -> Iterator[Line]:
    if not options.knuth:
        yield "Skipped Knuth's solver: no --knuth."
    if not options.js2:
        yield "Skipped js2: no --js2."
    texts, notes = options.choose(PUZZLES)
    yield from notes
    for name, text in texts.items():
        yield from _puzzle(name, text, options)


def _puzzle(name: str, text: str, options: Options) -> Iterator[Line]:
    result = ours.solve(text, metric="move")
    peers = {}
    if options.knuth and knuth.fits(result.puzzle):
        peers["Knuth"] = knuth.solver(options.knuth, result)
    if options.js2 and js2.fits(result.puzzle):
        peers["js2"] = js2.solver(options.js2, result.puzzle, threads=1)
        peers[THREADED_JS2] = js2.solver(options.js2, result.puzzle, threads=CORES)
    sides = {
        "one thread": ours.cold(text, metric="move", threads=1),
        "default threads": ours.cold(text, metric="move"),
    }
    time = race(name, sides | peers, options.rounds(ROUNDS))

    for side, rivals, target in (
        ("one thread", peers.keys() - {THREADED_JS2}, Target(2)),
        ("default threads", set(peers), Target(11, 16)),
    ):
        work = f"`{name}`, {side}"
        if rivals:
            fastest = min(rivals, key=time.__getitem__)
            yield speed_up(work, time[side], fastest, time[fastest], target)
        else:
            yield Row(work, duration(time[side]))
    outcome = "unsolvable" if result.length is None else f"{result.length} moves"
    figures = [f"{peer} {duration(time[peer])}" for peer in peers]
    yield "; ".join([f"`{name}`: {outcome}, {result.positions:,} positions", *figures]) + "."
