"""The command line of the benchmark."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from bench.options import Options
from bench.report import Line, hardware, markdown
from bench.sections import (
    arrays,
    audit,
    batch,
    census,
    classroom,
    design,
    disk,
    fit,
    giants,
    grade,
    http,
    large,
    proofs,
    rush,
    scale,
    small,
    tiles,
    wide,
)
from bench.timing import Failed

SECTIONS: dict[str, Callable[[Options], Iterator[Line]]] = {
    "small": small.run,
    "rush": rush.run,
    "large": large.run,
    "tiles": tiles.run,
    "proofs": proofs.run,
    "wide": wide.run,
    "giants": giants.run,
    "scale": scale.run,
    "disk": disk.run,
    "arrays": arrays.run,
    "audit": audit.run,
    "fit": fit.run,
    "classroom": classroom.run,
    "census": census.run,
    "batch": batch.run,
    "grade": grade.run,
    "design": design.run,
    "http": http.run,
}
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
PROGRAM = click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True)


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option(
    "--puzzles",
    "puzzle_files",
    type=FILE,
    multiple=True,
    help='JSON Lines of {"name", "text"}, used with the catalogue. May be repeated.',
)
@click.option(
    "--only",
    metavar="NAME",
    multiple=True,
    help="A puzzle for `large`, `giants` or `scale`, in place of their choice. May be repeated.",
)
@click.option(
    "--long", is_flag=True, help="Add the puzzles that take minutes to `scale`, `disk` and `tiles`."
)
@click.option("--quick", is_flag=True, help="Time everything once: a check, not a measurement.")
@click.option("--knuth", type=PROGRAM, help="Knuth's sliding.w, compiled.")
@click.option("--js2", type=PROGRAM, help="Xuth/js2, compiled.")
@click.option(
    "--rush",
    type=PROGRAM,
    help="A driver for fogleman/rush. For each line of input, a 36-character board, it prints "
    "and flushes the line `SLIDES SECONDS`.",
)
@click.option(
    "--klotski",
    type=PROGRAM,
    help="A driver for a native build of dnomd343/klotski. For each line of input, a common code, "
    "it prints and flushes the line `MOVES SECONDS` (-1 if unsolvable). For the line "
    "`components` it floods all layouts with the library's own moves, and for `stored` it calls "
    "`cases()` on every group; for both it prints `COMPONENTS SECONDS`.",
)
@click.option(
    "--slidy",
    type=PROGRAM,
    help="A driver for the 4x4 solver of benwh1/slidy. It builds its tables, and for each line of "
    "input, 16 tiles bound for the ordered goal, prints a line that starts with the length.",
)
@click.option(
    "--clausecker",
    metavar="COMMAND",
    multiple=True,
    help="The pdbsearch of clausecker/24puzzle with its arguments, its tables built. May be "
    "repeated with other settings; the quickest counts.",
)
@click.option(
    "--clausecker-build",
    metavar="COMMAND",
    help="The same, to build one 6-6-6-6 set on every core in the empty {folder}.",
)
@click.option("--korf100", type=FILE, help="Korf's hundred fifteen puzzles, one to a line.")
@click.option("--korf24", type=FILE, help="Korf and Felner's fifty twenty-four puzzles, likewise.")
@click.option(
    "--deepcubea",
    type=FILE,
    multiple=True,
    help="The first ten of DeepCubeA's 6x6 or 7x7 test boards, likewise. May be repeated.",
)
@click.option(
    "--deepcubea-clone",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A clone of forestagostinelli/DeepCubeA, for `arrays`.",
)
@click.option("--release", type=PROGRAM, help="The `huarong` of release 0.2.0, for `proofs`.")
@click.option(
    "--seeds", type=click.IntRange(1), default=1, help="How many `giants` and `wide` try."
)
def main(sections: tuple[str, ...], **settings: Any) -> None:
    """Time huarong beside its peers, and print the targets as Markdown. By default, all sections.

    A peer that is not given, or py-klotski if it is not installed, is skipped. The exit code
    is 1 if a program fails or two answers differ; a missed target is only reported.
    """
    options = Options(**settings)
    click.echo(hardware())
    failed = []
    for name in sections or SECTIONS:
        click.echo(f"\n## {name}\n")
        lines: list[Line] = []
        try:
            lines.extend(SECTIONS[name](options))
        except Failed as failure:
            lines.append(f"**Failed:** {failure}")
            failed.append(name)
        click.echo(markdown(lines))
    if failed:
        raise click.ClickException(f"these sections failed: {', '.join(failed)}")


if __name__ == "__main__":
    main(prog_name="python -m bench")
