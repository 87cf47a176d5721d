"""`huarong solve`: search, then print or save the result."""

import sys
from collections.abc import Callable
from itertools import count
from typing import Any

import click

from huarong.cli.faults import EXIT_CODES, finish
from huarong.cli.options import (
    OneOf,
    Reading,
    cluster_at,
    json_option,
    limit_options,
    max_disk_option,
    metric_option,
    puzzle_argument,
    users_file_options,
    weight_option,
)
from huarong.cli.output import (
    print_boards,
    print_json,
    say,
    screen_width,
    tell_assumed,
    tell_left_out,
    to_json,
    warn,
    working,
)
from huarong.cli.saving import (
    SOLUTION_EXTENSIONS,
    SOLUTION_FORMS,
    check_form,
    check_target,
    course_form,
    file_option,
    form_of,
    is_stdout,
    save,
    solution_in_form,
)
from huarong.formats import load, move_list
from huarong.heuristics.specification import from_course
from huarong.puzzle import InputError, Puzzle
from huarong.render.panel import Panel, steps
from huarong.render.words import effort, iterations, numbered, printable, verdict
from huarong.search.job import Expansion
from huarong.search.options import ALGORITHMS, ANYTIME_SECONDS
from huarong.search.result import Result, result_before
from huarong.search.solver import solve
lazy from huarong.heuristics.user.left_out import LeftOut, listing

TRACE_COLUMNS = ("g", "h", "f", "frontier")


def trace_length(text: str | int) -> int:
    if not str(text).isdecimal():
        raise ValueError(f"{text!r} is not a number of expansions; put --trace after the puzzle")
    return int(text)


def tracer(most: int, as_json: bool) -> Callable[[Expansion], bool]:
    """A callback that prints the first `most` expansions."""
    # Chosen now: during the search, `sys.stdout` leads to stderr.
    stream = sys.stderr if as_json else sys.stdout
    numbers = count(1)

    def print_expansion(expansion: Expansion) -> bool:
        number = next(numbers)
        if number > most:
            return False
        values = {"n": number} | {name: getattr(expansion, name) for name in TRACE_COLUMNS}
        if as_json:
            print(to_json({**values, "board": expansion.board.rows}), file=stream)
            return True
        if number == 1:
            print(*(f"{name:>8}" for name in values), " board", file=stream)
        board = printable("/".join(expansion.board.rows))
        print(*(f"{value:>8.8g}" for value in values.values()), f" {board}", file=stream)
        return True

    return print_expansion


@click.command("solve")
@puzzle_argument
@metric_option
@click.option(
    "--algo",
    type=OneOf("algorithm", ALGORITHMS),
    help="The search algorithm. anytime looks for ever shorter solutions, for"
    f" {ANYTIME_SECONDS} s unless you set a limit.  [default: the fastest that proves its solution"
    " shortest; astar with --heuristic]",
)
@click.option(
    "--heuristic",
    metavar="H",
    help="The heuristic: a built-in such as manhattan, your own as FILE.py:FUNCTION,"
    " pattern:PIECES, or max(H,H). Under anytime, it ranks the beam."
    " `huarong audit --help` lists the built-ins.",
)
@users_file_options
@weight_option
@click.option(
    "--batch",
    type=int,
    metavar="N",
    help="For astar: expand the N best nodes at a time, as suits a neural network.",
)
@click.option("--seed", type=int, metavar="N", help="For anytime: the seed of its random choices.")
@click.option(
    "--work",
    type=int,
    metavar="N",
    help="For anytime: stop after about N positions. Every run then gives the same result.",
)
@limit_options
@click.option(
    "--checkpoint",
    metavar="FOLDER",
    help="Keep the search on disk in this folder, and continue from it next time. It then needs"
    " little memory. For numbered tiles, name a file.",
)
@max_disk_option
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Search on a Dask cluster, such as tcp://HOST:8786. The workers must share the"
    " checkpoint's folder.",
)
@click.option("--boards", is_flag=True, help="Draw the board after every move.")
@click.option(
    "--trace",
    type=trace_length,
    is_flag=False,
    flag_value=sys.maxsize,
    metavar="[N]",
    help="Print every position that is expanded, or the first N. Put --trace after PUZZLE."
    " With --json, the trace goes to stderr as JSON Lines.",
)
@file_option(
    "-o",
    "--output",
    help="Write the solution to a .txt (the moves), .json, .svg, .png or .gif file.",
)
@click.option(
    "--to",
    type=OneOf("output form", SOLUTION_FORMS),
    metavar="FORM",
    help=f"Write the solution as {', '.join(SOLUTION_FORMS)}.  [default: by FILE's extension]",
)
@click.option(
    "--sheet", is_flag=True, help="In an SVG, draw the boards side by side, not animated."
)
@json_option
def solve_command(
    *,
    source: str,
    reading: Reading,
    course: str | None,
    adapter: str | None,
    main: str | None,
    scheduler: str | None,
    boards: bool,
    trace: int | None,
    output: str | None,
    to: str | None,
    sheet: bool,
    as_json: bool,
    **search: Any,
) -> None:
    """Find a shortest solution, or prove that there is none.

    PUZZLE is a file, a name from `huarong list`, a board typed with / between its rows, or - for
    standard input.

    If the search reaches a limit, or you press Ctrl-C, the best solution so far is printed. The
    exit code is 1 if the puzzle is proven unsolvable, and 3 if the search gives up.

    \b
    Examples:
      huarong solve classic
      huarong solve BAAC/BAAC/DEEF/DGHF/I..J --metric move --boards
      huarong solve classic --heuristic manhattan --trace 10
      huarong solve classic -o classic.gif
      huarong solve classic --metric move --to words
      huarong solve big.txt --algo anytime --timeout 30
      huarong solve big.txt --timeout 10m --max-memory 2G --json
      huarong solve climb-15-d47 --checkpoint run --max-memory 200M
    """
    puzzle = load(source, **reading)
    if course or adapter or main:
        if search["heuristic"] is None:
            raise click.UsageError(
                "--course, --adapter and --main need --heuristic FILE.py:FUNCTION."
            )
        search["heuristic"] = from_course(search["heuristic"], course, main=main, adapter=adapter)
    form = _form(output, to, sheet, puzzle, search["metric"])
    prints_file = form is not None and is_stdout(output)
    if prints_file and (as_json or boards or trace is not None):
        raise click.UsageError("With --json, --boards or --trace, name a file with -o.")
    if form:
        check_target(output, form)

    search["trace"] = None if trace is None else tracer(trace, as_json)
    left_out: list[LeftOut] = []
    failure: BaseException | None = None
    with cluster_at(scheduler) as cluster, working(shown=trace is None) as display:
        try:
            result = _solve(puzzle, left_out, executor=cluster, progress=display.search, **search)
        except KeyboardInterrupt as stop:
            if (so_far := result_before(stop)) is None:
                raise
            result, failure = so_far, stop
    notes = tell_left_out(left_out)

    try:
        if form:
            _write(result, form, sheet, output)
    except InputError as error:  # The moves are printed instead, so that the search is not lost.
        form, failure = None, error
    if as_json:
        print_json(result.to_json() | notes)
    elif prints_file:
        tell_assumed(puzzle.assumed, aside=True)
    else:
        if trace is not None:
            say()
        _report(result, boards, moves=form is None)
    if failure is not None:
        raise failure
    finish(EXIT_CODES[result.status])


def _solve(puzzle: Puzzle, left_out: list[LeftOut], **search: Any) -> Result:
    """The statements of the user's file that were not run are added to `left_out`."""
    if search["heuristic"] is None:
        return solve(puzzle, **search)
    with listing(left_out):
        return solve(puzzle, **search)


def _write(result: Result, form: str, sheet: bool, output: str | None) -> None:
    data = solution_in_form(result, form, sheet)
    if data is not None:
        save(output, data)
    elif not is_stdout(output):
        warn(f"{output}: not written, since no solution was found")
    if is_stdout(output) and (data is None or result.is_unproven):
        warn(verdict(result))


def _form(
    output: str | None, to: str | None, sheet: bool, puzzle: Puzzle, metric: str | None
) -> str | None:
    """The form in which the solution is to be written; None if it is only reported."""
    form = to or (None if output is None else form_of(output, SOLUTION_EXTENSIONS, "moves"))
    if sheet and form not in ("svg", "png"):
        raise click.UsageError("--sheet needs -o FILE.svg or -o FILE.png.")
    if form == "course":
        form = course_form(puzzle)
    if form:
        check_form(puzzle, form, metric)
    return form


def _report(result: Result, boards: bool, moves: bool) -> None:
    """The verdict comes last, where a long solution cannot push it off the screen."""
    puzzle, shown = result.puzzle, result.with_best()
    if puzzle.name:
        say(puzzle.name, end="\n\n")
    if boards:
        print_boards(steps(shown))
    elif moves:
        print_boards([Panel(puzzle.start, puzzle)])
        if shown.moves:
            lines = move_list(puzzle.start, shown.moves).splitlines()
            say(numbered(lines, screen_width()), end="\n\n")
    tell_assumed(puzzle.assumed)
    if result.iterations:
        say(iterations(result), end="\n\n")
    say(verdict(result))
    say(effort(result))
