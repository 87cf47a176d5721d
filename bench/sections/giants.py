"""Puzzles too large to prove: the lengths that `anytime` reaches in a given time."""

from collections.abc import Iterator
from time import perf_counter

import huarong
from bench.options import Options
from bench.report import Line, Row, Target, duration
from bench.timing import Failed
from huarong.lab.check import check_moves
from huarong.runtime.limits import Limits

SECONDS, QUICK_SECONDS = 30, 0.5
# The length that each must reach, and the aim, in moves; under `rule: axis`, in slides.
GIANTS: dict[str, tuple[int, int | None]] = {
    "gnome-shark": (65, None),
    "gnome-pelopones": (59, None),
    "gnome-transeuropa": (47, None),
    "gnome-lodzianka": (21, None),
    "gnome-american-pie": (68, None),
    "climb-15-d46": (194, 132),
    "climb-pro-24": (320, 227),
    "rush-12x12": (100, 30),
}


def run(options: Options) -> Iterator[Line]:
    texts, notes = options.choose(list(GIANTS))
    yield from notes
    for name, text in texts.items():
        puzzle = huarong.parse(text)
        for seed in range(options.seeds):
            result, found = anytime(puzzle, SECONDS, seed, options)
            length, work = len(result.moves), f"`{name}`, seed {seed}"
            proof = "proven" if result.optimal else f"at least {result.lower_bound}"
            ours = f"{length} after {duration(found[length])}; {proof}"
            yield Row(work, ours, "", length, at_most(*GIANTS[name]) if name in GIANTS else None)


def at_most(must: int, aim: int | None) -> Target:
    return Target(must, aim, "{:,.0f}", at_most=True)


def anytime(
    puzzle: huarong.Puzzle, seconds: float, seed: int, options: Options
) -> tuple[huarong.Result, dict[int, float]]:
    """The result, which the referee has passed, and when each length was reached."""
    found: dict[int, float] = {}
    metric = "slide" if puzzle.axis else "move"
    began = perf_counter()
    result = huarong.solve(
        puzzle,
        algo="anytime",
        metric=metric,
        seed=seed,
        timeout=QUICK_SECONDS if options.quick else seconds,
        on_solution=lambda moves: found.setdefault(len(moves), perf_counter() - began),
    )
    verdict = check_moves(puzzle, result.moves, metric, Limits(), None)
    if not verdict.legal:
        raise Failed(f"anytime gave no sound solution to\n{puzzle.start}")
    return result, found
