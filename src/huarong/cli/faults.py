"""The exit codes, and the one place where a failure becomes a message and an exit code."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn
lazy import traceback
lazy from copy import copy

import click

from huarong.cli.output import prepare_streams, warn
from huarong.cli.process import Terminated, was_interrupted
from huarong.puzzle import InputError
from huarong.runtime import output_guard
from huarong.runtime.system import is_broken_pipe

OK = 0
DISPROVEN = 1
"""The puzzle is proven unsolvable, or the claim fails."""
BAD_INPUT = 2
GAVE_UP = 3
CRASHED = 70
INTERRUPTED = 130
PIPE_CLOSED = 141

EXIT_CODES = {"solved": OK, "unsolvable": DISPROVEN, "gave_up": GAVE_UP}
EXTRAS = {
    "PIL": "plot",
    "matplotlib": "plot",
    "fastapi": "web",
    "pydantic": "web",
    "uvicorn": "web",
    "dask": "cluster",
    "distributed": "cluster",
}
"""The extra that installs each optional module."""


def finish(code: int) -> NoReturn:
    """End the command with this exit code."""
    raise click.exceptions.Exit(code)


class BaseCommand(click.Command):
    """Left to click or Python, Ctrl-C, a closed pipe and a crash would all exit 1: "unsolvable"."""

    def main(self, *args: Any, **settings: Any) -> Any:
        try:
            # click would expand wildcards on Windows even in quotes, as in --program "*.py".
            return super().main(*args, windows_expand_args=False, **settings)
        finally:
            output_guard.forget()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        output_guard.claim_stdout()
        refuse_repeats(self, args, None)
        return super().parse_args(ctx, args)

    def make_context(self, *args: Any, **settings: Any) -> click.Context:
        with _reporting_errors():
            prepare_streams()
            return super().make_context(*args, help_option_names=["-h", "--help"], **settings)

    def invoke(self, ctx: click.Context) -> object:
        with _reporting_errors():
            return super().invoke(ctx)


@contextmanager
def _reporting_errors() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            output_guard.check()
            sys.stdout.flush()  # A full disk may not show until now.
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        code, message = _explain(error)
        with suppress(OSError):
            if message:
                warn(message)
        _drop_unwritable_output()
        finish(code)


def _explain(error: BaseException) -> tuple[int, str]:
    match error:
        case InputError():
            return BAD_INPUT, str(error)
        case click.exceptions.NoArgsIsHelpError():
            return BAD_INPUT, error.format_message()
        case click.NoSuchOption(option_name=name) if not name.startswith("--"):
            advice = "If that is a board that starts with a gate, put -- before it."
            return BAD_INPUT, f"{error.format_message()}\n{advice}"
        case click.UsageError(ctx=click.Context(command_path=command)):
            return BAD_INPUT, f"{error.format_message()}\nSee '{command} --help'."
        case click.ClickException():
            return BAD_INPUT, error.format_message()
        case Terminated(code=code):
            return code, "terminated"
        case KeyboardInterrupt() | click.Abort():
            return INTERRUPTED, "interrupted"
        case OSError() if is_broken_pipe(error):
            return PIPE_CLOSED, ""
        case OSError(strerror=str(cause)):
            return BAD_INPUT, f"{error.filename}: {cause}" if error.filename else cause
        case MemoryError():
            return GAVE_UP, "gave up: out of memory"
        # Python has no type for these two failures, only the words.
        case RuntimeError() if "can't start new thread" in str(error):
            return GAVE_UP, "gave up: the system has no room for another thread"
        case ImportError() if "failed to map segment" in str(error):
            return GAVE_UP, "gave up: too little memory to load a library"
        case ModuleNotFoundError(name=str(name)) if extra := EXTRAS.get(name.partition(".")[0]):
            advice = f'in your clone of huarong, run: pip install ".[{extra}]"'
            return BAD_INPUT, f"this needs the {extra!r} extra; {advice}"
    if was_interrupted():  # A library that is loading may turn Ctrl-C into an error of its own.
        return INTERRUPTED, "interrupted"
    if os.environ.get("HUARONG_DEBUG"):
        return CRASHED, "".join(traceback.format_exception(error)).rstrip()
    return CRASHED, f"internal error: {error!r}\nThis is a bug. HUARONG_DEBUG=1 shows where."


def _drop_unwritable_output() -> None:
    # Python would try to write the output again on the way out, complain, and change the exit code.
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def refuse_repeats(command: click.Command, args: list[str], parent: click.Context | None) -> None:
    """Fail if an option that takes one value is given two that differ."""
    if sum(arg.startswith("-") for arg in args) < 2:
        return
    # Parse with copies that keep every value. The command's own parsing reports other errors.
    copies = [copy(param) for param in command.params if isinstance(param, click.Option)]
    singles = [option for option in copies if not (option.multiple or option.count)]
    for option in singles:
        option.multiple = True
    context = click.Context(command, parent, command.name, resilient_parsing=True)
    given, _, _ = click.Command(None, params=[*copies]).make_parser(context).parse_args([*args])
    for option in singles:
        values = given.get(option.name or "", [])
        if len(values) > 1:
            meant = [option.type(v, option, context) if isinstance(v, str) else v for v in values]
            if any(value != meant[0] for value in meant):
                raise click.UsageError(_repeat_message(option, values), context)


def _repeat_message(option: click.Option, values: list[object]) -> str:
    name = max(option.opts, key=len)
    if option.secondary_opts:
        return f"Choose one of {name} and {option.secondary_opts[0]}."
    listed = [repr(value) if isinstance(value, str) else "none" for value in dict.fromkeys(values)]
    return f"{name} takes one value, but is given {' and '.join(listed)}."
