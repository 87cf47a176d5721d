"""The output of `grade`, and of `audit` and `check` on a folder: a row for each student."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from typing import Any, NoReturn, Protocol

import click

from huarong.cli.faults import BAD_INPUT, DISPROVEN, GAVE_UP, OK, finish
from huarong.cli.options import OneOf, check_one_form, cluster_at
from huarong.cli.output import say, to_json, warn, working
from huarong.formats.files import is_folder
from huarong.formats.solutions.claim import NOTATIONS
from huarong.formats.spreadsheet import byte_order_mark, csv_line
from huarong.heuristics.user.left_out import LeftOut
from huarong.render.words import count, table
lazy from huarong.classroom.audit import Audited, audit_class
lazy from huarong.classroom.check import Checked, check_class
lazy from huarong.heuristics.specification import BUILT_INS
lazy from huarong.lab.verdict import Verdict
lazy from huarong.puzzle import Puzzle
lazy from huarong.render.reports.audits import caveats, coverage
lazy from huarong.space.sets import ScopeLike


class HasJson(Protocol):
    def to_json(self) -> dict[str, object]: ...


type Record = list[tuple[str, object]]
"""A row of CSV, each cell with its column's name."""


def mark_class[Row: HasJson](
    mark: Callable[..., Generator[Row]],
    record: Callable[[Row], Record],
    print_table: Callable[[list[Row]], None],
    *,
    as_json: bool,
    as_csv: bool,
    scheduler: str | None,
    noun: str = "submission",
    **options: Any,
) -> list[Row]:
    """Call `mark` with the options, and print its rows.

    JSON and CSV are printed as the rows arrive. A table is printed at the end, even after Ctrl-C.
    """
    check_one_form(as_json, as_csv)
    done: list[Row] = []
    output, is_streamed = sys.stdout, as_json or as_csv
    try:
        with (
            cluster_at(scheduler) as cluster,
            closing(mark(executor=cluster, tell=warn, **options)) as rows,
            working(shown=not (is_streamed and output.isatty())) as display,
        ):
            for row in rows:
                if as_json:
                    output.write(to_json(row.to_json()) + "\n")
                elif as_csv:
                    head, cells = zip(*record(row), strict=True)
                    output.write("" if done else byte_order_mark(output) + csv_line(head))
                    output.write(csv_line(cells))
                output.flush()
                done.append(row)
                display.update(f"{count(len(done), noun)} done")
    finally:
        if done and not is_streamed:
            print_table(done)
    return done


AUDIT_COLUMNS = """
    file function status admissible overestimates consistent inconsistent_edges goal_aware
    dominates above_baseline below_baseline mean_h counterexample on metric reason error
    baseline left_out submission
"""
CHECK_COLUMNS = """
    file legal length optimal best metric step fault reason error assumed passed_over wasted
    submission unreadable remaining
"""
WORST_FIRST = (BAD_INPUT, GAVE_UP, DISPROVEN, OK)

one_option = click.option("--one", is_flag=True, help="Treat the folder as one student's work.")
notation_option = click.option(
    "--notation",
    type=OneOf("notation", NOTATIONS),
    metavar="NAME",
    help=f"Allow only this notation, in only its stated meaning: {', '.join(NOTATIONS)}.",
)


def named_folder(spelling: str) -> tuple[str, str | None] | None:
    """The parts of `FOLDER` or `FOLDER:FUNCTION`, or None if it names no folder."""
    folder, _, function = spelling.rpartition(":")
    if is_folder(spelling) and spelling.lower() not in BUILT_INS:
        return spelling, None
    return (folder, function or None) if is_folder(folder) else None


def audit_folder(folder: str, on: ScopeLike, **options: Any) -> NoReturn:
    mark = partial(audit_class, folder, on)
    done = mark_class(mark, partial(record_of, AUDIT_COLUMNS), _report_audits, **options)
    _finish(map(_audit_code, done))


def _audit_code(row: Audited) -> int:
    if row.audit is None or row.audit.admissible is None:
        return BAD_INPUT if row.error else GAVE_UP
    return OK if row.audit.admissible else DISPROVEN


def _report_audits(done: list[Audited]) -> None:
    head = ["file", "function", "admissible", "consistent", "dominates", "mean h", "note"]
    say(table([head, *map(_audit_cells, done)], "<<<<<><"), end="\n\n")
    audits, total = [row.audit for row in done if row.audit], count(len(done), "submission")
    for line in caveats(*audits):
        say(line)
    verdicts = [audit.admissible for audit in audits]
    if None in verdicts:
        say(f"{verdicts.count(False):,} of {total} refuted; the space is too large to prove any.")
    else:
        where = f" on the {coverage(audits[0])}" if audits else ""
        say(f"{verdicts.count(True):,} of {total} admissible{where}.")


def check_folder(
    puzzle: Puzzle, folder: str, exit_code: Callable[[Verdict], int], **options: Any
) -> NoReturn:
    mark = partial(check_class, puzzle, folder)
    done = mark_class(mark, partial(record_of, CHECK_COLUMNS), _report_checks, **options)
    _finish([exit_code(row.verdict) if row.verdict else BAD_INPUT for row in done])


def _report_checks(done: list[Checked]) -> None:
    head = ["file", "legal", "length", "optimal", "note"]
    say(table([head, *map(_check_cells, done)], "<<><<"), end="\n\n")
    legal = [row.verdict for row in done if row.verdict and row.verdict.legal]
    optimal = sum(bool(verdict.optimal) for verdict in legal)
    say(f"{len(legal):,} of {count(len(done), 'submission')} legal, {optimal:,} optimal.")


def record_of(columns: str, row: HasJson) -> Record:
    fields = row.to_json()
    return [(key, _flat(fields.get(key))) for key in columns.split()]


def _flat(value: object) -> object:
    if isinstance(value, list):
        return "; ".join(item if isinstance(item, str) else str(LeftOut(**item)) for item in value)
    return value.get("board", value.get("number")) if isinstance(value, dict) else value


def _audit_cells(row: Audited) -> list[str]:
    names, audit = [row.file, row.function or "-"], row.audit
    if audit is None:
        return [*names, "?", "?", "?", "?", _failure_note(row.error, row.reason)]
    note = row.reason or ""
    if found := audit.counterexample:
        shown = found.to_json()
        note = f"h is {shown['h']} but the distance is {shown['true']} on {shown['board']}"
    claims = map(_yes_or_no, (audit.admissible, audit.consistent, audit.dominates))
    return [*names, *claims, "-" if audit.mean_h is None else f"{audit.mean_h:.2f}", note]


def _check_cells(row: Checked) -> list[str]:
    verdict = row.verdict
    if row.unreadable:
        return [row.file, "?", "?", "?", f"unreadable: {str(row.error).splitlines()[0]}"]
    if verdict is None:
        return [row.file, "?", "?", "?", _failure_note(row.error, None)]
    note = verdict.fault or _failure_note(None, verdict.reason)
    if verdict.legal and verdict.optimal is False:
        note = f"{count(verdict.best or 0, verdict.metric)} will do"
    if verdict.remaining:
        note += f"; {count(verdict.remaining, verdict.metric)} to go"
    if verdict.wasted:
        note += f"; {verdict.metric} {verdict.wasted.number} is the first wasted"
    remarks = [f"assumed: {phrase}" for phrase in verdict.assumed]
    remarks += [f"passed over {line}" for line in verdict.passed_over]
    note = "; ".join(filter(None, [note, *remarks]))
    length = "-" if verdict.length is None else f"{verdict.length:,}"
    return [row.file, _yes_or_no(verdict.legal), length, _yes_or_no(verdict.optimal), note]


def _failure_note(error: str | None, reason: str | None) -> str:
    return f"error: {error.splitlines()[0]}" if error else f"gave up: {reason}" if reason else ""


def _yes_or_no(claim: bool | None) -> str:
    return "?" if claim is None else "yes" if claim else "no"


def _finish(codes: Iterable[int]) -> NoReturn:
    finish(min(codes, key=WORST_FIRST.index))
