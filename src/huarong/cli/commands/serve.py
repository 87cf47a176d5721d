"""`huarong serve`: the page and the HTTP API."""

import sys
from threading import Thread
lazy import webbrowser

import click

from huarong.cli.options import json_option, users_file_options
from huarong.cli.output import print_json, say, warn
from huarong.heuristics.specification import UsersFile, from_course
from huarong.runtime.amounts import seconds, size
from huarong.web.limits import MIB, ServerLimits
lazy from huarong.web.app import Server


@click.command("serve")
@click.argument("heuristic", metavar="[FILE.py:FUNCTION]", required=False)
@users_file_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port; 0 takes any free one.  [default: 8460, or any free one if 8460 is taken]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen on this address. There is no login, so 0.0.0.0 lets in your whole"
    " network.  [default: 127.0.0.1]",
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="Also accept requests for this host name.",
)
@click.option(
    "--timeout",
    type=seconds,
    default=str(ServerLimits.seconds),
    metavar="SECONDS",
    help=f"The time limit of each search.  [default: {ServerLimits.seconds}]",
)
@click.option(
    "--max-memory",
    type=size,
    default=str(ServerLimits.memory),
    metavar="SIZE",
    help=f"The memory limit of each search.  [default: {ServerLimits.memory // MIB}M]",
)
@click.option(
    "--searches",
    type=click.IntRange(1, 64),
    default=ServerLimits.searches,
    metavar="N",
    help=f"How many searches may run at once.  [default: {ServerLimits.searches}]",
)
@json_option
def serve_command(
    heuristic: str | None,
    course: str | None,
    adapter: str | None,
    main: str | None,
    port: int | None,
    no_browser: bool,
    host: str,
    names: tuple[str, ...],
    timeout: float,
    max_memory: int,
    searches: int,
    as_json: bool,
) -> None:
    """Play, edit and study puzzles in a browser; serve the HTTP API.

    Name a heuristic of your own to study it in the Lab. It is loaded again whenever you save it.

    \b
    Examples:
      huarong serve
      huarong serve mine.py:estimate
      huarong serve --port 8000 --no-browser --timeout 2m
    """
    # An empty address, as from an unset variable, would mean every address.
    if not host.strip():
        raise click.BadParameter("the address is empty", param_hint="--host")
    yours = from_course(heuristic, course, main=main, adapter=adapter) if heuristic else None
    if not isinstance(yours, UsersFile | None) or (not yours and (course or adapter or main)):
        raise click.UsageError("Name your own heuristic as FILE.py:FUNCTION.")
    server = Server(host, port, names, ServerLimits(timeout, max_memory, searches), yours)
    if busy := server.service.busy_port:
        warn(f"Port {busy} is busy, so the page will lack the games that were saved at that port.")
    if as_json:
        print_json({"url": server.url})
    else:
        say(f"Serving on {server.url}  (Ctrl-C stops it)")
    sys.stdout.flush()
    if not no_browser:
        # Opening a text browser does not return until it is closed.
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
