"""What HTTP adds to the library, on loopback over a connection that is kept alive."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

import huarong
from bench import ours
from bench.options import Options
from bench.report import Line, Row, Target, duration
from bench.sections.tiles import random_puzzles
from bench.timing import Failed, Side, expect, race, timed

ROUNDS, LONG_ROUNDS = 201, 7
MEMORY = 2 << 30


def run(options: Options) -> Iterator[Line]:
    rounds, long_rounds = options.rounds(ROUNDS), options.rounds(LONG_ROUNDS)
    with _server() as connection:
        ask = partial(_ask, connection)

        def solves(text: str, metric: str) -> dict[str, Side]:
            return {
                "HTTP": lambda: timed(lambda: ask("solve", puzzle=text, metric=metric)["length"]),
                "library": ours.cold(text, metric=metric, max_memory=MEMORY),
            }

        time = _warm_race("a solve over HTTP", solves(ours.CLASSIC, "move"), rounds)
        yield _added("a solve of classic over HTTP", time, "library", milliseconds=5)
        hints: dict[str, Side] = {
            "HTTP": lambda: timed(lambda: ask("hint", puzzle=ours.CLASSIC, metric="move")),
            "empty request": lambda: timed(lambda: ask("health")),
        }
        time = _warm_race("a hint", hints, rounds, agree=False)
        yield _added("a hint on an explored puzzle", time, "empty request", milliseconds=1)

        audits: dict[str, Side] = {
            "HTTP": lambda: timed(lambda: ask("audit", heuristic="gap", on="standard")["states"]),
            "library": lambda: timed(
                lambda: huarong.audit("gap", on="standard", max_memory=MEMORY).states
            ),
        }
        [fifteen] = random_puzzles(4, 4, gap=15, count=1)
        for work, sides, times in (
            ("a solve of `rush-20`", solves(options.puzzles["rush-20"], "slide"), rounds),
            ("a random fifteen puzzle, warm,", solves(fifteen, "step"), long_rounds),
            ("a solve of `climb-12`", solves(options.puzzles["climb-12"], "move"), long_rounds),
            ("`audit gap` on `standard`", audits, long_rounds),
        ):
            time = _warm_race(work, sides, times)
            library = f"library {duration(time['library'])}"
            yield Row(f"{work} over HTTP", duration(time["HTTP"]), library)


def _warm_race(
    what: str, sides: dict[str, Side], rounds: int, agree: bool = True
) -> dict[str, float]:
    """A first round loads the modules, stores the tiles' tables, and explores a hint's puzzle."""
    race(what, sides, 1, agree)
    return race(what, sides, rounds, agree)


def _ask(connection: HTTPConnection, route: str, **question: str) -> Any:
    if question:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/{route}", json.dumps(question).encode(), headers)
    else:
        connection.request("GET", f"/api/{route}")
    response = connection.getresponse()
    content = response.read()
    expect(f"the status of {route}", response.status, HTTPStatus.OK)
    return json.loads(content)


def _added(work: str, time: dict[str, float], base: str, milliseconds: float) -> Row:
    return Row(
        work,
        duration(time["HTTP"]),
        f"{base} {duration(time[base])}",
        (time["HTTP"] - time[base]) * 1000,
        Target(milliseconds, form="{:+.2f} ms", at_most=True),
    )


@contextmanager
def _server() -> Iterator[HTTPConnection]:
    limits = "--timeout", "10m", "--max-memory", str(MEMORY)
    command = ours.command("serve", "--port", "0", "--no-browser", "--json", *limits)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            if not server.stdout or not (line := server.stdout.readline()):
                raise Failed("`huarong serve` did not start")
            with closing(HTTPConnection(urlsplit(json.loads(line)["url"]).netloc)) as connection:
                yield connection
        finally:
            server.terminate()
