"""`huarong batch` beside the bare solves, and on two cores beside one."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import ours
from bench.boards import standard_layouts
from bench.options import Options
from bench.processes import run_program
from bench.report import Line, Row, Target, duration, speed_up
from bench.timing import Run, Side, race, timed

ROUNDS = 3
BOARDS = 10_000


def run(options: Options) -> Iterator[Line]:
    lines = ["".join(board.rows) for board in islice(standard_layouts(seed=1), BOARDS)]
    ours.solve(lines[0])  # imports are no part of the bare solves

    def bare() -> Run:
        return timed(lambda: tuple(ours.solve(line).length for line in lines))

    with TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        file.write_text("\n".join(lines) + "\n")
        sides: dict[str, Side] = {
            "bare": bare,
            "one": partial(_batch, file, jobs=1),
            "two": partial(_batch, file, jobs=2),
        }
        time = race("the batch", sides, options.rounds(ROUNDS))
    yield Row(
        f"`batch` of {BOARDS:,} random 4x5 layouts, one job, whole process",
        duration(time["one"]),
        f"bare solves {duration(time['bare'])}",
        time["one"] / time["bare"],
        Target(1.2, at_most=True),
    )
    yield speed_up("the same, two jobs", time["two"], "one job", time["one"], Target(1.7))


def _batch(file: Path, jobs: int) -> Run:
    command = ours.command("batch", str(file), "--json", "--jobs", str(jobs))
    finished = run_program(command, exits=(0, 1))  # some layouts are unsolvable
    results = map(json.loads, finished.output.splitlines())
    return Run(tuple(result.get("length") for result in results), finished.seconds)
