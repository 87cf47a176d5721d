"""`huarong solve`."""

import click

from huarong.cli.faults import EXIT_CODES, finish
from huarong.cli.options import json_option, limit_options, metric_option, puzzle_argument
from huarong.cli.output import print_json, say
from huarong.cli.progress import working
from huarong.formats import load
from huarong.search.solver import solve


@click.command("solve")
@puzzle_argument
@metric_option
@click.option("--algo")
@click.option("--heuristic")
@limit_options
@json_option
def solve_command(source, format, pick, as_json, **how) -> None:
    """Find a shortest solution, or prove that there is none."""
    puzzle = load(source, format, pick=pick)
    with working() as display:
        result = solve(puzzle, progress=display.search, **how)
    if as_json:
        print_json(result.to_json())
    else:
        say(f"{result.status} {result.length}")
    finish(EXIT_CODES[result.status])
