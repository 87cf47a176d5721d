"""`huarong score`: check many pairs of puzzle and answer, and sum them up."""

from functools import partial
from statistics import fmean
from typing import Any

import click

from huarong.cli.classes import mark_class, notation_option, record_of
from huarong.cli.faults import BAD_INPUT, GAVE_UP, OK, finish
from huarong.cli.options import (
    goal_option,
    json_option,
    many_options,
    max_memory_option,
    metric_option,
    size_option,
    timeout_option,
)
from huarong.cli.output import say
from huarong.lab.scoring import ScoredAnswer, score
from huarong.render.reports.verdicts import conclusion
from huarong.render.words import count, table

COLUMNS = """
    number id progress legal length optimal best remaining metric step fault reason error
    unreadable notation assumed passed_over version
"""


@click.command("score")
@click.argument("file")
@metric_option
@notation_option
@goal_option
@size_option
@timeout_option
@max_memory_option
@many_options
@json_option
def score_command(*, file: str, **options: Any) -> None:
    """Check many pairs of puzzle and answer, with partial credit.

    FILE is JSON Lines or CSV, or - for standard input. Each row has a `puzzle`, an `answer` and
    perhaps an `id`. The time and memory limits apply to each row.

    A wrong or unreadable answer is a result. The exit code is 2 if any other part of a row is bad,
    else 3 if a limit left any row without a score, else 0.

    \b
    Examples:
      huarong score answers.jsonl --notation directions
      huarong score answers.csv --csv > scores.csv
    """
    mark, record = partial(score, file), partial(record_of, COLUMNS)
    done = mark_class(mark, record, _report, noun="pair", **options)
    if any(row.error and not row.unreadable for row in done):
        finish(BAD_INPUT)
    finish(GAVE_UP if any(row.progress is None for row in done) else OK)


def _report(done: list[ScoredAnswer]) -> None:
    say(table([["pair", "progress", "verdict"], *map(_cells, done)], "<><"), end="\n\n")
    legal = [row.verdict for row in done if row.verdict and row.verdict.legal]
    optimal = sum(bool(verdict.optimal) for verdict in legal)
    say(f"{len(legal):,} of {count(len(done), 'answer')} right, {optimal:,} optimal.")
    if shares := [row.progress for row in done if row.progress is not None]:
        say(f"The mean progress of {count(len(shares), 'answer')} is {fmean(shares):.1%}.")


def _cells(row: ScoredAnswer) -> list[str]:
    if row.verdict:
        words = [conclusion(row.verdict), *(f"Assumed: {each}." for each in row.verdict.assumed)]
        words += [f"Passed over {line}." for line in row.verdict.passed_over]
    else:
        words = ["Unreadable:" if row.unreadable else "Error:", str(row.error).splitlines()[0]]
    progress = "?" if row.progress is None else f"{row.progress:.0%}"
    return [str(row.number if row.id is None else row.id), progress, " ".join(words)]
