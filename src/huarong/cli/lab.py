"""What the commands on whole spaces share: their options, limits, progress and plots."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from math import ceil
from pathlib import Path
from textwrap import fill
from typing import Any

import click
lazy from matplotlib.figure import Figure

from huarong.cli.faults import GAVE_UP, finish
from huarong.cli.options import (
    Reading,
    max_memory_option,
    metric_option,
    reading_options,
    timeout_option,
    together,
    users_file_options,
)
from huarong.cli.output import Display, print_json, warn, working
from huarong.cli.saving import file_option, save
from huarong.formats import load
from huarong.heuristics.specification import BUILT_INS
from huarong.puzzle import InputError, Puzzle
from huarong.render.words import table
from huarong.runtime.limits import GaveUp, Progress
from huarong.space.sets import SETS, ScopeLike, scope_of
lazy from huarong.batch.solving import settings_for
lazy from huarong.batch.sources import Item, Settings, items_of, placed, puzzle_in
lazy from huarong.render.reports.plots import distance_figure, figure_bytes
lazy from huarong.space.reach import reason_for

PLOT_KINDS = ("png", "svg", "pdf")


def plot_option(subject: str) -> Callable[[Any], Any]:
    return file_option(
        "--plot", help=f"Draw {subject} in this .png, .svg or .pdf file.", check=_check
    )


def save_plot(path: str, figure: Figure) -> None:
    save(path, figure_bytes(figure, _kind(path)))


def _check(path: str) -> None:
    if _kind(path) not in PLOT_KINDS:
        raise InputError("a plot's name must end in .png, .svg or .pdf", source=path)
    import_module("huarong.render.reports.plots")  # Without the `plot` extra, fail before the work.


def _kind(path: str) -> str:
    return Path(path).suffix.lower()[1:]


HEURISTICS = (
    "H is a heuristic: your own function as FILE.py:FUNCTION, a pattern database as"
    " pattern:PIECES, the greater of two as max(H,H), or one of these built-ins, which"
    " `huarong explain` describes:\n\n\b\n"
) + fill(", ".join(BUILT_INS), 76, break_on_hyphens=False)


def lengths(text: str) -> tuple[int, int | None]:
    """`50`, `50-60`, `50-` or `-60`."""
    found = re.fullmatch(r"(\d{0,9}) *(?:(-|–|\.\.|:|\+|to) *(\d{0,9}))?", text.strip())
    if not found or not (found[1] or found[3]):
        raise ValueError(f"{text!r} is not a length or a range, such as 50, 50-60 or 150-")
    least, most = int(found[1] or 1), int(found[3]) if found[3] else None
    if most is not None and most < least:
        raise ValueError(f"{text!r} runs downward; put the smaller length first")
    return least, most if found[2] else least


def lab_options(default_scope: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return together(
        click.option(
            "--on",
            multiple=True,
            default=[default_scope],
            show_default=True,
            metavar="SET|PUZZLE",
            help="The positions to check: a set of 4x5 layouts (standard, two-blank or all), or"
            " every position that a puzzle can reach.",
        ),
        reading_options,
        metric_option,
        click.option(
            "--baseline",
            metavar="H",
            help="The heuristic to compare with."
            "  [default: manhattan where that is admissible; else zero]",
        ),
        users_file_options,
        click.option(
            "--sweep/--no-sweep",
            default=None,
            help="Check every position that the puzzle can reach, or only hunt for a"
            " counterexample in a sample.  [default: sweep, unless there are too many]",
        ),
        click.option(
            "--samples",
            type=click.IntRange(min=1),
            metavar="N",
            help="About how many positions to check when not sweeping.  [default: 200,000]",
        ),
        timeout_option,
        max_memory_option,
        plot_option("the results"),
    )


def only_one(scopes: tuple[str, ...], taker: str) -> str:
    if len(scopes) > 1:
        raise click.UsageError(f"{taker} takes one --on, not {len(scopes)}.")
    return scopes[0]


def scope(on: str, reading: Reading) -> ScopeLike:
    """The set or puzzle that `on` names, read as the options say."""
    if set(reading.values()) == {None}:
        return on
    if on.lower() in SETS:
        raise click.UsageError(f"{on} is a set, and takes no --format, --pick, --goal or --size.")
    return load(on, **reading)


def puzzles_in(sources: Sequence[str], settings: Settings) -> Iterator[tuple[Item, Puzzle]]:
    for item in items_of(sources, settings):
        try:
            yield item, puzzle_in(item, settings)
        except InputError as error:
            raise placed(error, item) from None


def starts_in(sources: Sequence[str]) -> list[Puzzle]:
    """Among several, a puzzle with no name goes by its file, and its line if it shares the file."""
    found = list(puzzles_in(sources, settings_for(None, None, None, {})))
    if len(found) == 1:
        return [found[0][1]]
    sharing = Counter(source for source, _ in {(item.source, item.line) for item, _ in found})
    return [
        replace(puzzle, name=puzzle.name or source + f":{line}" * (sharing[source] > 1))
        for (source, line, _), puzzle in found
    ]


def bar(display: Display) -> Callable[[Progress], None]:
    return lambda now: display.update(f"{now.positions:,} positions", now.share or 0, 1)


pieces_argument = together(
    click.argument("source", metavar="[SET|PUZZLE]", default="standard"), reading_options
)
distance_plot_option = plot_option("how many positions lie at each distance")


def pieces_of(source: str, reading: Reading) -> str | Puzzle:
    """A set's name, or a puzzle."""
    name, puzzles, is_set = scope_of(scope(source, reading))
    return name if is_set else puzzles[0]


def assumed_of(pieces: str | Puzzle) -> tuple[str, ...]:
    return () if isinstance(pieces, str) else pieces.assumed


@contextmanager
def sweeping(as_json: bool) -> Iterator[Callable[[Progress], None]]:
    """`within_limits`, with a progress display. Yields the function to pass as `progress`."""
    with within_limits(as_json), working() as display:
        yield display.search


@contextmanager
def within_limits(as_json: bool) -> Iterator[None]:
    """At a limit, the command says so and ends."""
    try:
        yield
    except (GaveUp, MemoryError) as limit:
        if as_json:
            print_json({"status": "gave_up", "reason": reason_for(limit)})
        else:
            warn(f"Gave up: {reason_for(limit)}.")
        finish(GAVE_UP)


MOST_BARS = 16  # rows of a histogram
LONGEST_BAR = 40  # characters


def histogram(counts: Sequence[int], metric: str, noun: str) -> str:
    """The counts as a bar chart in text, with neighbouring distances taken together."""
    width = ceil(len(counts) / MOST_BARS)
    width = width if width < 5 else 5 * ceil(width / 5)
    spans = [range(len(counts))[first : first + width] for first in range(0, len(counts), width)]
    totals = [sum(counts[span.start : span.stop]) for span in spans]
    rows = [[f"{metric}s", noun, ""]]
    for span, total in zip(spans, totals, strict=True):
        name = f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0])
        rows.append([name, f"{total:,}", "#" * ceil(LONGEST_BAR * total / max(totals))])
    return table(rows, ">><")


def plot_distances(path: str, counts: Sequence[int], metric: str, start: int | None = None) -> None:
    if counts:
        save_plot(path, distance_figure(counts, metric, start))
    else:
        warn(f"{path}: not drawn, since no position is solvable")
