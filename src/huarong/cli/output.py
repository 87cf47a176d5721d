"""Results go to stdout, and everything else to stderr. Neither obeys what users typed."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from huarong.formats.text.lines import decoded
from huarong.render.panel import Panel
from huarong.render.plain import printable
from huarong.render.text.terminal import abreast
from huarong.render.text.words import assumptions

if TYPE_CHECKING:
    from huarong.heuristics.user.left_out import LeftOut

PIPE_WIDTH = 80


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
    print(_harmless(text), end=end)


def warn(text: str) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def tell_assumed(assumed: Iterable[str], *, aside: bool = False) -> None:
    """Say what a puzzle's reader supplied; `aside`, where stdout is for a file or a program."""
    for line in assumptions(assumed):
        warn(line) if aside else say(line)


def tell_left_out(statements: "Sequence[LeftOut]") -> dict[str, object]:
    """Name the statements of a user's file that were not run. Gives what to add to the JSON."""
    for statement in statements:
        warn(f"Not run: {statement}.")
    return {"left_out": [statement._asdict() for statement in statements]} if statements else {}


def to_json(data: object) -> str:
    """One line of JSON, with infinity written as "inf"."""
    import json

    return json.dumps(_finite(data))


def print_json(data: object) -> None:
    print(to_json(data))


def print_boards(panels: Iterable[Panel]) -> None:
    """Draw the panels abreast, with an empty line below each row of them."""
    for row in abreast(panels, width=screen_width(), colour=_wants_colour()):
        print(row, end="\n\n")


def screen_width() -> int:
    if not sys.stdout.isatty():
        return PIPE_WIDTH
    from shutil import get_terminal_size

    return get_terminal_size().columns


def _wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or sys.stdout.encoding.lower() != "utf-8":
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


def _harmless(text: str) -> str:
    return "\n".join(map(printable, decoded(text).split("\n")))


def _finite(data: object) -> object:
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_finite(value) for value in data]
    return str(data) if isinstance(data, float) and not abs(data) < float("inf") else data
