"""What HTTP adds to a solve and to a hint, on loopback over a connection that is kept alive."""

import json
import socket
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from time import monotonic, sleep
from typing import Any

from bench import ours
from bench.options import Options
from bench.report import Line, Row, Target, duration
from bench.timing import Failed, Side, expect, race, timed

ROUNDS = 201
LOOPBACK = "127.0.0.1"
START_SECONDS = 30
CLASSIC = json.dumps({"puzzle": ours.CLASSIC, "metric": "move"}).encode()


def run(options: Options) -> Iterator[Line]:
    rounds = options.rounds(ROUNDS)
    with _server() as connection:

        def request(path: str, body: bytes | None = None) -> Any:
            headers = {"Content-Type": "application/json"} if body else {}
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            content = response.read()
            expect(f"the status of {path}", response.status, HTTPStatus.OK)
            return json.loads(content)

        solves: dict[str, Side] = {
            "HTTP": lambda: timed(lambda: request("/api/solve", CLASSIC)["length"]),
            "library": ours.cold(ours.CLASSIC, metric="move"),
        }
        hints: dict[str, Side] = {
            "HTTP": lambda: timed(lambda: request("/api/hint", CLASSIC)),
            "empty request": lambda: timed(lambda: request("/api/health")),
        }
        for side in *solves.values(), *hints.values():
            side()  # loads both solvers, and has the server explore the puzzle
        time = race("a solve over HTTP", solves, rounds)
        yield _added("a solve of classic over HTTP", time, "library", milliseconds=5)
        time = race("a hint", hints, rounds, agree=False)
        yield _added("a hint on an explored puzzle", time, "empty request", milliseconds=1)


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
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    command = ours.command("serve", "--port", str(port), "--no-browser")
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as server,
        closing(HTTPConnection(LOOPBACK, port)) as connection,
    ):
        try:
            deadline = monotonic() + START_SECONDS
            while not _connects(connection):
                if server.poll() is not None or monotonic() > deadline:
                    raise Failed("`huarong serve` did not start")
                sleep(0.1)
            yield connection
        finally:
            server.terminate()


def _connects(connection: HTTPConnection) -> bool:
    try:
        connection.connect()
    except ConnectionRefusedError:
        return False
    return True
