"""Time and peak memory for a position, as searches grow."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

import psutil

from bench import ours
from bench.options import Options
from bench.processes import high_water
from bench.report import MIB, Line, Row, Target, duration

# Cost depends on a puzzle's pieces too, so only one family is compared across sizes.
FAMILY = ("climb-12-two-singles", "climb-12", "climb-15-d45-two-singles")
PUZZLES = (*FAMILY, "hi-fi-supercompo", "mini-climb-pro")
LONG_PUZZLES = ("climb-15-d47",)
LEAN_FROM = 5_000_000
LEAN = Target(6, 3, "{:.1f} bytes", at_most=True)
LEVEL = Target(1.5, at_most=True)


class Search(NamedTuple):
    positions: int
    seconds: float
    peak: int
    """Bytes above the idle process."""


def run(options: Options) -> Iterator[Line]:
    texts, notes = options.choose(PUZZLES + LONG_PUZZLES * options.long)
    yield from notes
    searches = []
    for name, text in texts.items():
        # A new process for each, since a peak is never forgotten.
        with ProcessPoolExecutor(1, get_context("spawn")) as child:
            search = child.submit(_measure, text).result()
        if name in FAMILY or options.only:
            searches.append(search)
        yield Row(
            f"`{name}`, {search.positions:,} positions",
            f"{duration(search.seconds)}, {search.peak / MIB:,.0f} MiB; "
            f"{_nanoseconds(search):.0f} ns and {_bytes(search):.1f} bytes a position",
            figure=_bytes(search),
            target=LEAN if search.positions >= LEAN_FROM else None,
        )
    if len(searches) > 1:
        least, most = min(searches), max(searches)
        for what, unit, cost in ("time", "ns", _nanoseconds), ("memory", "bytes", _bytes):
            yield Row(
                f"{what} for a position, largest against smallest of one family",
                f"{cost(most):.1f} {unit}",
                f"{cost(least):.1f} {unit}",
                cost(most) / cost(least),
                LEVEL,
            )


def _measure(text: str) -> Search:
    ours.solve(ours.CLASSIC)  # the idle process has loaded the solver
    process = psutil.Process()
    idle = process.memory_info().rss
    result = ours.solve(text, metric="move")
    return Search(result.positions, result.seconds, max(high_water(process) - idle, 1))


def _nanoseconds(search: Search) -> float:
    return search.seconds * 1e9 / search.positions


def _bytes(search: Search) -> float:
    return search.peak / search.positions
