"""The `huarong` command, which loads only the subcommand that is asked for."""

from importlib import import_module

import click

from huarong.cli.faults import BaseCommand, refuse_repeats
from huarong.cli.process import enable_gc
from huarong.puzzle import choose

# The command NAME is the function NAME_command in huarong/cli/commands/NAME.py.
COMMANDS = (
    "solve",
    "show",
    "list",
    "estimate",
    "explain",
    "audit",
    "compare",
    "fit",
    "check",
    "score",
    "grade",
    "explore",
    "census",
    "generate",
    "design",
    "batch",
    "cache",
    "serve",
)


class LazyGroup(BaseCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = choose("command", cmd_name, COMMANDS)
        command: click.Command = getattr(
            import_module(f"huarong.cli.commands.{name}"), f"{name}_command"
        )
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            refuse_repeats(command, rest, ctx)
        return name, command, rest


@click.group("huarong", cls=LazyGroup)
@click.version_option(package_name="huarong", message="huarong %(version)s")
def main() -> None:
    """Solve Hua Rong Dao and other sliding-block puzzles optimally, and test A* heuristics.

    \b
    Examples:
      huarong solve classic
      huarong solve puzzle.txt --metric move --boards
      huarong audit mine.py:estimate
      huarong fit -o best.py
      huarong COMMAND --help

    \b
    Exit codes:
        0  solved, or what was checked is right
        1  proven unsolvable, or what was checked is wrong
        2  bad input, a file that cannot be written, or a missing package
        3  gave up at a limit of time, memory or disk
       70  a bug in huarong; HUARONG_DEBUG=1 shows where
      130  stopped by Ctrl-C (143 by kill, 129 by a closed terminal)
      141  the output pipe was closed, as by `head`
    """
    enable_gc()
