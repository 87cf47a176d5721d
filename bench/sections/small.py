"""The 4x5 game, cold, beside dnomd343/klotski; and the command's start-up."""

import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from statistics import geometric_mean

import huarong
from bench import ours
from bench.options import Options
from bench.peers import py_klotski
from bench.peers.driver import driver
from bench.processes import run_program
from bench.report import Line, Row, Target, duration, speed_up
from bench.timing import Run, expect, race

ROUNDS = 21
LONG_SECONDS = 0.001
CLASSIC_STEPS = 116
WRITE_UPS = ("gap", "goal-blockers", "goal-occupied", "corridor", "adjacent")
ONE_MOVE_LEFT = "BCDE\nBCDE\nFFGH\nAA.I\nAA.J"


def run(options: Options) -> Iterator[Line]:
    rounds = options.rounds(ROUNDS)
    ours.solve(ours.CLASSIC)  # imports are no part of a cold solve
    if py_klotski.INSTALLED:
        yield from _layouts(options, rounds)
        yield from _a_star(rounds)
    else:
        yield py_klotski.SKIPPED
    yield _fixed_cost(rounds)
    yield _start_up(rounds)


def _layouts(options: Options, rounds: int) -> Iterator[Line]:
    with driver(options.klotski) if options.klotski else nullcontext() as native:
        times = {
            name: _race(name, text, code, native, rounds)
            for code, (name, text) in _by_code({"classic": ours.CLASSIC} | options.puzzles).items()
        }
    classic = times["classic"]
    long = {name: time for name, time in times.items() if time["py-klotski"] > LONG_SECONDS}
    short = {name: time for name, time in times.items() if name not in long}
    yield Row("classic", duration(classic["ours"]), f"py-klotski {duration(classic['py-klotski'])}")

    def mean(side: str) -> float:
        return geometric_mean(time[side] for time in long.values())

    work = f"{len(long)} layouts over 1 ms, geometric mean"
    yield speed_up(work, mean("ours"), "py-klotski", mean("py-klotski"), Target(4, 5))
    if options.klotski:
        yield speed_up(work, mean("ours"), "native klotski", mean("native"), Target(2))
    else:
        yield "Skipped the native build of klotski: no --klotski."

    name, worst = min(long.items(), key=lambda item: item[1]["py-klotski"] / item[1]["ours"])
    work = f"the worst of them, `{name}`"
    yield speed_up(work, worst["ours"], "py-klotski", worst["py-klotski"], Target(1))

    if short:
        name, worst = max(short.items(), key=lambda item: item[1]["ours"] - item[1]["py-klotski"])
        yield Row(
            f"the worst of {len(short)} shorter layouts, `{name}`",
            duration(worst["ours"]),
            f"py-klotski {duration(worst['py-klotski'])}",
            (worst["ours"] - worst["py-klotski"]) / classic["py-klotski"],
            Target(0.1, 0, "{:+.2f} classic solves", at_most=True),
        )


def _by_code(texts: dict[str, str]) -> dict[str, tuple[str, str]]:
    """The first name and text of each layout that the peer can take."""
    layouts: dict[str, tuple[str, str]] = {}
    for name, text in texts.items():
        if code := py_klotski.common_code(huarong.parse(text)):
            layouts.setdefault(code, (name, text))
    return layouts


def _race(
    name: str, text: str, code: str, native: Callable[[str], Run] | None, rounds: int
) -> dict[str, float]:
    sides = {"ours": ours.cold(text, metric="move"), "py-klotski": py_klotski.solver(code)}
    if native:
        sides["native"] = partial(native, code)
    return race(name, sides, rounds)


def _a_star(rounds: int) -> Iterator[Row]:
    """The write-ups count steps and the peer counts moves, so their lengths cannot be compared."""
    peer = py_klotski.solver(py_klotski.CLASSIC_CODE)
    for heuristic in WRITE_UPS:
        work = f"A* with `{heuristic}`, classic"
        search = ours.cold(ours.CLASSIC, metric="step", algo="astar", heuristic=heuristic)
        expect(f"the length from {work}", search().answer, CLASSIC_STEPS)
        time = race(work, {"ours": search, "peer": peer}, rounds, agree=False)
        yield speed_up(work, time["ours"], "py-klotski", time["peer"], Target(1.8, 2.5))


def _fixed_cost(rounds: int) -> Row:
    work = "fixed cost: a layout one move from its goal"
    seconds = race(work, {"ours": ours.cold(ONE_MOVE_LEFT, metric="move")}, rounds)["ours"]
    target = Target(0.5, form="{:.2f} ms", at_most=True)
    return Row(work, duration(seconds), "", seconds * 1000, target)


def _start_up(rounds: int) -> Row:
    def process(command: list[str]) -> Run:
        finished = run_program(command)
        return Run(finished.output, finished.seconds)

    work = "`huarong solve classic`, whole process"
    solve = partial(process, ours.command("solve", "classic"))
    idle = partial(process, [sys.executable, "-c", "pass"])
    expect(f"{CLASSIC_STEPS} in the output", str(CLASSIC_STEPS) in str(solve().answer), True)
    time = race(work, {"ours": solve, "idle": idle}, rounds, agree=False)
    return Row(
        work,
        duration(time["ours"]),
        f"`python -c pass` {duration(time['idle'])}",
        time["ours"] / time["idle"],
        Target(6, 4, at_most=True),
    )
