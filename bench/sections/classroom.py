"""The lab on what a course brings to it: a vast space, a batched heuristic, arrays, `check`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import huarong
from bench import ours
from bench.options import Options
from bench.processes import run_program
from bench.report import Line, Row, Target, duration
from bench.timing import Run, expect, race, timed
from huarong.formats import move_list

ROUNDS = 5
HEURISTICS = """
import huarong

def tripled(board):
    homes = [(tile, divmod(int(tile.label) - 1, 4)) for tile in board.pieces]
    return 3 * sum(abs(tile.row - row) + abs(tile.col - col) for tile, (row, col) in homes)

def doubled_far_out(board):
    total = tripled(board) // 3
    return total if total < 35 else 2 * total

@huarong.batched
def manhattan(boards):
    row, col = divmod((boards.reshape(len(boards), -1) == 1).argmax(axis=1), 4)
    return 3 - row + abs(col - 1)
"""


def run(options: Options) -> Iterator[Line]:
    rounds = options.rounds(ROUNDS)
    with TemporaryDirectory() as folder:
        file = Path(folder, "mine.py")
        file.write_text(HEURISTICS)
        for name, fault in ("tripled", "everywhere"), ("doubled_far_out", "only from 35 steps"):
            yield _refutation(f"{file}:{name}", fault, rounds)
        yield _batched(f"{file}:manhattan", rounds)
    for name in "eight-puzzle", "climb-12":
        yield _arrays(name, rounds)
    yield from _checks(rounds)


def _checks(rounds: int) -> Iterator[Row]:
    """The whole of `check`, on a solution that first goes up and down a long one many times."""
    solved = huarong.solve("century", algo="dfs")
    undo = str.maketrans("UDLR", "DURL")
    back = [huarong.Move(m.piece, *m.end, m.path.translate(undo)) for m in solved.moves[::-1]]
    long = replace(solved, moves=(*solved.moves, *back) * 10 + solved.moves)
    texts = {
        "a move list": move_list(long.puzzle.start, long.moves),
        "drawn grids": "\n\n".join("\n".join(board.rows) for board in long.boards()),
    }
    for name, text in texts.items():
        work = f"`check` of {len(long.moves):,} moves as {name}, for each"
        expect("the length", huarong.check(long.puzzle, text).length, long.length)
        side = partial(timed, partial(huarong.check, long.puzzle, text))
        each = race(work, {"ours": side}, rounds)["ours"] / len(long.moves) * 1e6
        yield Row(work, f"{each:.1f} µs", "", each, Target(5, form="{:.1f} µs", at_most=True))


def _audit(heuristic: str, on: str, *keys: str) -> Run:
    finished = run_program(ours.command("audit", heuristic, "--on", on, "--json"), exits=(0, 1))
    verdict = json.loads(finished.output)
    return Run(tuple(verdict[key] for key in keys), finished.seconds)


def _refutation(heuristic: str, fault: str, rounds: int) -> Row:
    work = f"`audit` refutes, on the fifteen puzzle, a Python function that is wrong {fault}"

    def refute() -> Run:
        run = _audit(heuristic, "fifteen-puzzle", "admissible")
        expect(f"the verdict on {heuristic}", run.answer, (False,))
        return run

    seconds = race(work, {"ours": refute}, rounds)["ours"]
    return Row(work, duration(seconds), "", seconds, Target(2, None, "{:.2f} s", at_most=True))


def _batched(heuristic: str, rounds: int) -> Row:
    work = "`audit` of a batched Manhattan distance on `standard`"
    keys = "states", "overestimates", "mean_h"
    sides = {"ours": heuristic, "built-in": "manhattan"}
    time = race(
        work, {side: partial(_audit, h, "standard", *keys) for side, h in sides.items()}, rounds
    )
    peer, ratio = f"the built-in {duration(time['built-in'])}", time["ours"] / time["built-in"]
    return Row(work, duration(time["ours"]), peer, ratio, Target(3, at_most=True))


def _arrays(name: str, rounds: int) -> Row:
    space = huarong.explore(name)
    work = f"`Space.arrays()` of `{name}`, once explored: {space.states:,} positions"
    side = partial(timed, lambda: len(space.arrays().boards))
    seconds = race(work, {"ours": side}, rounds)["ours"]
    return Row(
        work, duration(seconds), "", space.states / seconds / 1e6, Target(5, None, "{:.0f}M/s")
    )
