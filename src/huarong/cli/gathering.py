"""A class's rows, as JSON Lines, CSV or a report. Ctrl-C loses none that is done."""

import sys
from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from huarong.batch.spreadsheet import byte_order_mark, csv_line
from huarong.cli.output import to_json
from huarong.cli.progress import working
from huarong.render.plain import count


class HasJson(Protocol):
    def to_json(self) -> object: ...


Row = TypeVar("Row", bound=HasJson)
Record = list[tuple[str, object]]
"""A row of CSV, each cell with its column's name."""


def gather(
    rows: Iterable[Row],
    noun: str,
    as_json: bool,
    as_csv: bool,
    record: Callable[[Row], Record],
    report: Callable[[list[Row]], None],
) -> list[Row]:
    done: list[Row] = []
    output, is_streamed = sys.stdout, as_json or as_csv
    try:
        with working(shown=not (is_streamed and output.isatty())) as display:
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
            report(done)
    return done
