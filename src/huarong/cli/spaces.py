"""What `explore`, `census` and `generate` share: limits, and the spread of distances."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil

import click

from huarong.cli.faults import GAVE_UP, finish
from huarong.cli.lab import scope
from huarong.cli.options import Reading, reading_options, together
from huarong.cli.output import print_json, warn
from huarong.cli.plots import plot_option, save_plot
from huarong.cli.progress import working
from huarong.limits.watch import GaveUp, Progress
from huarong.puzzle import Puzzle
from huarong.render.plain import table
from huarong.space.scope import scope_of

MOST_BARS = 16
LONGEST_BAR = 40

pieces_argument = together(
    click.argument("source", metavar="[SET|PUZZLE]", default="standard"), reading_options
)
distance_plot_option = plot_option("the count at each distance")


def pieces_of(source: str, reading: Reading) -> str | Puzzle:
    """A set's name, or a puzzle."""
    name, puzzles, is_set = scope_of(scope(source, reading))
    return name if is_set else puzzles[0]


def assumed_of(pieces: str | Puzzle) -> tuple[str, ...]:
    return () if isinstance(pieces, str) else pieces.assumed


@contextmanager
def sweeping(as_json: bool) -> Iterator[Callable[[Progress], None]]:
    """Gives what to pass as `progress`."""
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


def reason_for(limit: GaveUp | MemoryError) -> str:
    too_many = "the positions need more memory than they may take"
    return str(limit) if isinstance(limit, GaveUp) else too_many


def spread(counts: Sequence[int], metric: str, noun: str) -> str:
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
    from huarong.render.reports.distance_plot import distance_figure

    if counts:
        save_plot(path, distance_figure(counts, metric, start))
    else:
        warn(f"{path}: not drawn, since no position is solvable")
