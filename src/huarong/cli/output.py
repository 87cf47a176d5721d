"""Printing: results on stdout, and all else on stderr. Control characters are spelt out."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from time import monotonic
lazy import json
lazy from datetime import timedelta
lazy from shutil import get_terminal_size

lazy import rich.progress
lazy from rich.console import Console

from huarong.cli.process import STDOUT, stdout_to_stderr
from huarong.formats.lines import decoded
from huarong.render.panel import Panel
from huarong.render.terminal import side_by_side
from huarong.render.words import assumptions, printable
from huarong.runtime import output_guard
from huarong.runtime.system import enable_escape_codes
lazy from huarong.engine import machine
lazy from huarong.heuristics.user.left_out import LeftOut
lazy from huarong.runtime.amounts import in_units
lazy from huarong.runtime.limits import Progress

PIPE_WIDTH = 80
LAYERS_AHEAD = 10  # for which a search on disk estimates its time
QUIET_SECONDS = 0.3
"""Work that ends sooner shows no progress, and never waits for rich to load."""


def prepare_streams() -> None:
    """Write UTF-8 to files and pipes, as our readers expect; spell out what a terminal lacks."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def say(text: str = "", end: str = "\n") -> None:
    print(_escaped(text), end=end)


def warn(text: str) -> None:
    print(_escaped(text), file=sys.stderr, flush=True)


def tell_assumed(assumed: Iterable[str], *, aside: bool = False) -> None:
    """Say what was assumed in reading a puzzle. With `aside`, say it on stderr."""
    for line in assumptions(assumed):
        warn(line) if aside else say(line)


def tell_left_out(statements: Sequence[LeftOut]) -> dict[str, object]:
    """Name the statements of a user's file that were not run. Gives what to add to the JSON."""
    for statement in statements:
        warn(f"Not run: {statement}.")
    return {"left_out": [statement._asdict() for statement in statements]} if statements else {}


def to_json(data: object) -> str:
    """One line of JSON, with infinity written as "inf"."""
    return json.dumps(_finite(data))


def print_json(data: object) -> None:
    print(to_json(data))


def print_boards(panels: Iterable[Panel]) -> None:
    """Draw the panels side by side, with an empty line below each row of them."""
    for row in side_by_side(panels, width=screen_width(), colour=_wants_colour()):
        print(row, end="\n\n")


def screen_width() -> int:
    if not sys.stdout.isatty():
        return PIPE_WIDTH
    return get_terminal_size().columns


def _wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or sys.stdout.encoding.lower() != "utf-8":
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return (is_terminal and enable_escape_codes(STDOUT)) or bool(os.environ.get("FORCE_COLOR"))


def _escaped(text: str) -> str:
    return "\n".join(map(printable, decoded(text).split("\n")))


def _finite(data: object) -> object:
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_finite(value) for value in data]
    return str(data) if isinstance(data, float) and not abs(data) < float("inf") else data


class Display:
    """One line that is redrawn as work goes on, and wiped when it ends."""

    def __init__(self, shown: bool) -> None:
        self._shown_from = monotonic() + QUIET_SECONDS if shown else float("inf")
        self._line: rich.progress.Progress | None = None

    def update(self, text: str, done: float = 0, total: float | None = None) -> None:
        """Show `text`, beside a bar if the `total` is known."""
        if monotonic() < self._shown_from:
            return
        if self._line is None:
            self._line = _rich_line(with_bar=total is not None)
            self._line.start()
        task = self._line.task_ids[0]
        self._line.update(task, description=printable(text), completed=done, total=total)

    def search(self, progress: Progress) -> None:
        """What to pass as `progress` to a search."""
        rate = progress.positions / max(progress.seconds, 1e-9)
        where = f"depth {progress.depth}"
        if progress.share is not None:
            where = f"bound {progress.depth}, {progress.share:.1%} done"
        if progress.best is not None:
            where = f"best {progress.best}, at least {progress.lower_bound}"
        if (layer := progress.last_layer) and layer.disk is not None:
            soon = timedelta(seconds=round(min(layer.seconds_for(LAYERS_AHEAD), 1e9)))
            self.update(
                f"{where}   layer {layer.size:,} (x{layer.growth:.2f})   "
                f"disk {in_units(layer.disk)}   next {LAYERS_AHEAD} in {soon}"
            )
            return
        self.update(
            f"{where}   {progress.positions:,} positions   {rate:,.0f} a second   "
            f"{progress.memory / 2**20:,.0f} MiB"
        )

    def close(self) -> None:
        if self._line is not None:
            self._line.stop()


@contextmanager
def working(*, shown: bool = True) -> Iterator[Display]:
    """Wrap a call that runs the engine. Meanwhile, what users' code prints goes to stderr."""
    _say_once_if_uncompiled()
    display = Display(shown and sys.stderr.isatty())
    try:
        with stdout_to_stderr():
            yield display
    finally:
        display.close()
        output_guard.check()


@cache
def _say_once_if_uncompiled() -> None:
    if not machine.COMPILED:
        warn("huarong is not compiled, so it runs about 100x slower; reinstall with a C compiler")


def _rich_line(with_bar: bool) -> rich.progress.Progress:
    columns = [
        rich.progress.SpinnerColumn("line"),
        rich.progress.TextColumn("{task.description}", markup=False),
    ]
    if with_bar:
        columns += [rich.progress.BarColumn(), rich.progress.TaskProgressColumn()]
    console = Console(stderr=True)
    line = rich.progress.Progress(*columns, console=console, transient=True, redirect_stdout=False)
    line.add_task("")
    return line
