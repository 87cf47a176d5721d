"""`huarong check`: judge a solution, and draw its first bad or wasted step."""

from functools import partial
from typing import Any

import click

from huarong.cli.classes import check_folder, notation_option, one_option
from huarong.cli.faults import DISPROVEN, GAVE_UP, OK, finish
from huarong.cli.options import (
    Reading,
    json_option,
    limit_options,
    many_options,
    metric_option,
    puzzle_argument,
    refuse_options,
)
from huarong.cli.output import print_boards, print_json, say, tell_assumed, working
from huarong.formats import load
from huarong.formats.files import is_folder, name_of
from huarong.formats.solutions.reading import notation_for
from huarong.formats.solutions.text import read_solution
from huarong.lab.check import check, longest_text
from huarong.lab.verdict import Verdict
from huarong.puzzle import InputError
from huarong.render.reports.verdicts import explanation


@click.command("check")
@puzzle_argument
@click.argument("solution")
@metric_option
@notation_option
@click.option("--optimal", is_flag=True, help="Fail a legal solution if a shorter one exists.")
@limit_options
@click.option(
    "--answer", metavar="NAME", help="In each student's work, the file that holds the solution."
)
@one_option
@many_options
@json_option
def check_command(
    *,
    source: str,
    reading: Reading,
    solution: str,
    optimal: bool,
    jobs: int | None,
    scheduler: str | None,
    as_csv: bool,
    as_json: bool,
    **search: Any,
) -> None:
    """Say whether a solution is legal, finished and optimal.

    PUZZLE is a name, a file or a typed board. SOLUTION is a file, or - for standard input. It may
    hold grids, a list of moves, the output of `huarong solve`, a tile puzzle's directions (RD) or
    tiles (5 6), or Rush Hour moves (B-1 A+4). By default, its length is counted in the metric that
    it is written in.

    To mark a class, give a folder as SOLUTION: each student gets a row of one table. Only a folder
    takes --answer, --one, --jobs, --scheduler and --csv.

    Exits 1 if the solution is illegal or unfinished, and 3 if a limit is reached before that is
    known.

    \b
    Examples:
      huarong check puzzle.txt astar.txt --optimal
      huarong check puzzle.txt submissions/ --csv
      huarong solve classic --json | huarong check classic -
    """
    if source == solution == "-":
        raise click.UsageError("PUZZLE and SOLUTION cannot both be standard input.")
    puzzle = load(source, **reading)
    if solution != "-" and is_folder(solution):
        refuse_options("for one solution; a folder takes --jobs", threads=search.pop("threads"))
        tell_assumed(puzzle.assumed, aside=as_json or as_csv)
        judge = partial(exit_code, must_be_optimal=optimal)
        search |= {"jobs": jobs, "scheduler": scheduler}
        check_folder(puzzle, solution, judge, as_json=as_json, as_csv=as_csv, **search)
    refuse_options("for a folder of solutions", jobs=jobs, scheduler=scheduler, csv=as_csv)
    refuse_options("for a folder of solutions", answer=search.pop("answer"), one=search.pop("one"))
    search["notation"] = search["notation"] and notation_for(puzzle, search["notation"])
    text = read_solution(solution, longest_text(search["max_memory"]))
    with working() as display:
        try:
            verdict = check(puzzle, text, progress=display.search, **search)
        except InputError as error:
            raise InputError(error.cause, error.line, name_of(solution)) from None
    if as_json:
        print_json(verdict.to_json())
    else:
        notes, panels, reasons, conclusion = explanation(verdict, puzzle)
        for note in notes:
            say(note)
        print_boards(panels)
        say("\n".join([*reasons, conclusion]))
    finish(exit_code(verdict, must_be_optimal=optimal))


def exit_code(verdict: Verdict, *, must_be_optimal: bool) -> int:
    holds = verdict.legal and (verdict.optimal if must_be_optimal else True)
    return GAVE_UP if holds is None else OK if holds else DISPROVEN
