"""`huarong batch`: solve many puzzles, and write a line for each as they come."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, Unpack, cast

import click

from huarong.batch.rows import Csv, JsonLines, Line, Resumed, is_a_batch, resume
from huarong.batch.solving import Answer, settings_for, solve_in_chunks
from huarong.batch.sources import Item, files_in, items_of
from huarong.cli.faults import BAD_INPUT, GAVE_UP, OK, finish
from huarong.cli.options import (
    OneOf,
    check_one_form,
    cluster_at,
    format_option,
    goal_option,
    json_option,
    many_options,
    max_memory_option,
    metric_option,
    size_option,
    timeout_option,
    weight_option,
)
from huarong.cli.output import warn, working
from huarong.cli.saving import file_option, is_stdout
from huarong.formats.files import is_folder
from huarong.formats.spreadsheet import byte_order_mark
from huarong.puzzle import InputError
from huarong.render.words import assumptions, count, printable, verdict
from huarong.runtime import output_guard
from huarong.runtime.cache import announcement, stored_tables
from huarong.runtime.files import lock
from huarong.runtime.system import expand_wildcards
from huarong.search.options import ALGORITHMS, SearchOptions

STATUSES = {"solved": "solved", "unsolvable": "unsolvable", "gave_up": "given up", "error": "bad"}


@click.command("batch")
@click.argument("sources", nargs=-1, required=True, metavar="FILE...")
@format_option
@goal_option
@size_option
@metric_option
@click.option("--algo", type=OneOf("algorithm", ALGORITHMS), help="The search; see solve --help.")
@click.option("--heuristic", metavar="H", help="A built-in heuristic; see solve --help.")
@weight_option
@timeout_option
@max_memory_option
@file_option("-o", "--output", help="Write JSON Lines to this file, or CSV to a .csv.")
@click.option("--overwrite", is_flag=True, help="Replace the output file; do not continue it.")
@many_options
@json_option
def batch_command(
    *,
    sources: tuple[str, ...],
    format: str | None,
    goal: str | None,
    size: str | None,
    output: str | None,
    overwrite: bool,
    jobs: int | None,
    scheduler: str | None,
    as_csv: bool,
    as_json: bool,
    **search: Unpack[SearchOptions],
) -> None:
    """Solve many puzzles, with one line for each, in their order.

    FILE is a file of any number of puzzles, a folder of such files, a puzzle's name, a typed board,
    or - for standard input. The time and memory limits apply to each puzzle. If a run with -o is
    interrupted, the same command continues where it stopped.

    The exit code is 2 if any puzzle had an error, else 3 if any search gave up, else 0.

    \b
    Examples:
      huarong batch jams.txt
      huarong batch puzzles/ --metric move --csv
      huarong batch rush.txt -o solved.jsonl --scheduler tcp://HOST:8786
    """
    check_one_form(as_json, as_csv)
    sources = tuple(expand_wildcards(sources))
    settings = settings_for(format, goal, size, search)
    path = None if is_stdout(output) or output_guard.names_a_stream(str(output)) else output
    as_csv |= not as_json and str(path).lower().endswith(".csv")
    writer = (Csv if as_csv else JsonLines)(settings)
    items = items_of(sources, settings, skip=_own_output_among(sources) or path, tell=warn)
    in_words = not (as_json or as_csv or output not in (None, "-"))

    solve = partial(solve_in_chunks, settings=settings, jobs=jobs, may_fork=True)
    stored_before = {table.path for table in stored_tables()}
    prints_to_terminal = path is None and sys.stdout.isatty()
    with (
        cluster_at(scheduler) as cluster,
        _continued(path, writer, items, overwrite) as (file, done),
        working(shown=not prints_to_terminal) as display,
        closing(
            solve(done.items, to_row=_sentence if in_words else done.writer, executor=cluster)
        ) as chunks,
    ):
        tally = done.statuses
        if as_csv and not done.size:
            file.write(byte_order_mark(file) + done.writer.header)
        for chunk in chunks:
            statuses, texts = zip(*chunk, strict=True)
            file.write("".join(texts))
            file.flush()
            tally.update(statuses)
            display.update(_summary(tally))
    for table in stored_tables():  # Our workers print nothing themselves.
        if table.path not in stored_before:
            warn(announcement(table.path, table.bytes))
    if in_words or path or tally["error"] or tally["gave_up"]:
        warn(_summary(tally))
    finish(BAD_INPUT if tally["error"] else GAVE_UP if tally["gave_up"] else OK)


def _own_output_among(sources: Iterable[str]) -> str | None:
    """Our results may lie in a folder that we read. Any other input that is an output is refused.

    Rows are written before the last input is opened, so this cannot wait until then.
    """
    own = None
    for source in sources:
        if not is_folder(source):
            output_guard.note_later_input(source)
            continue
        for found in files_in(source):
            if isinstance(found, Path) and output_guard.output_at(found):
                with output_guard.unwatched(), found.open("rb") as file:
                    start = file.read(1000)
                if not (output_guard.is_new_output(found) or is_a_batch(start)):
                    output_guard.note_input(found)
                own = str(found)
    return own


@contextmanager
def _continued(
    path: str | None, writer: JsonLines, items: Iterator[Item], overwrite: bool
) -> Iterator[tuple[TextIO, Resumed]]:
    """Open and lock the output, cut off any half-written row, and say which items are done."""
    done = Resumed(writer, 0, Counter(), items)
    if path is None:
        yield sys.stdout, done
        return
    is_stream = Path(path).exists() and not Path(path).is_file()
    try:
        with Path(path).open("a" if is_stream else "a+", encoding="utf-8", newline="\n") as file:
            if not is_stream:
                lock(stored := cast(BinaryIO, file.buffer))
                done = done if overwrite else resume(stored, writer, items)
                stored.truncate(done.size)
                file.seek(0, os.SEEK_END)
            if done.statuses:
                warn(f"{path}: continuing after {count(done.statuses.total(), 'puzzle')}")
            yield file, done
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"{error.strerror or error}; the same command continues from here"
        raise InputError(cause, source=path) from None


def _sentence(item: Item, answer: Answer) -> Line:
    text = answer.error or ""
    if result := answer.result:
        name = result.puzzle.name
        text = f"{name}: {verdict(result)}" if name and item.line else verdict(result)
        text = " ".join([text, *assumptions(result.puzzle.assumed)])
    if not text.startswith(f"{item.source}:"):
        text = f"{item.source}:{item.line}: {text}" if item.line else f"{item.source}: {text}"
    return Line(answer.status, printable(text) + "\n")


def _summary(tally: Counter[str]) -> str:
    parts = [f"{tally[status]:,} {word}" for status, word in STATUSES.items() if tally[status]]
    return f"{count(tally.total(), 'puzzle')}: {', '.join(parts)}"
