"""`-o` and `--to`: where a result goes, and in which form. Both are checked before the work."""

# Importing pathlib would slow the start of every command.
# ruff: noqa: PTH110, PTH112, PTH113, PTH122

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib import import_module
from typing import IO, Any

import click

from huarong import formats
from huarong.cli.output import to_json
from huarong.puzzle import InputError, Puzzle
from huarong.runtime import output_guard
from huarong.runtime.files import writing_atomically
lazy from huarong.formats.spreadsheet import byte_order_mark
lazy from huarong.render.pictures import picture
lazy from huarong.search.result import Result

PICTURES = {".svg": "svg", ".png": "png", ".gif": "gif"}
TEXT_EXTENSIONS = ("", ".txt", ".out", ".sol", ".moves")
COURSE_FORMS = ("csc384-2022", "csc384-2023", "csc384-2024")
SHORT_FORMS = {
    "words": "in_words",
    "directions": "gap_directions",
    "tiles": "tiles_moved",
    "cars": "car_moves",
}
"""Sentences and short notations, each with its writer in `huarong.formats`."""
SOLUTION_FORMS = ("moves", *SHORT_FORMS, "json", "course", *COURSE_FORMS, *PICTURES.values())
SOLUTION_EXTENSIONS = {".json": "json", **PICTURES}


def file_option(
    *names: str, help: str, check: Callable[[str], None] | None = None
) -> Callable[[Any], Any]:
    """An option that names a file to write. The file is claimed, and given to any `check`,
    before the command reads anything."""

    def claim(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
        if path is not None and not is_stdout(path):
            claim_output(path)
        if path is not None and check:
            check(path)
        return path

    return click.option(*names, metavar="FILE", callback=claim, help=help)


def form_of(path: str | None, forms: Mapping[str, str], text_form: str) -> str:
    """What the extension of `path` asks for; `forms` is keyed by extension."""
    extension = os.path.splitext(path or "")[1].lower()
    if extension in TEXT_EXTENSIONS:
        return text_form
    if extension not in forms:
        advice = f"end the name in {', '.join(forms)} or .txt, or use --to"
        raise InputError(f"cannot tell what to write; {advice}", source=path)
    return forms[extension]


def is_stdout(path: str | None) -> bool:
    return path is None or path == "-"


class _DryRun(Exception):
    """Abandons a file that was opened only to see that it can be written."""


def claim_output(path: str) -> None:
    """Fail now if `path` cannot be written, and later if it is read as an input."""
    if not path:
        raise InputError("the output file's name is empty")
    output_guard.claim(path)
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        return  # Opening a pipe to try it would end its reader.
    with suppress(_DryRun), writing_atomically(path):
        raise _DryRun


def check_target(path: str | None, form: str) -> None:
    """Fail now if this `form` cannot be made, or cannot go to `path`."""
    if form in ("png", "gif"):
        import_module("huarong.render.raster")  # This fails without the `plot` extra.
        if is_stdout(path) and sys.stdout.isatty():
            raise InputError(f"a {form.upper()} cannot be printed; name a file with -o")


def writing(path: str | None, *, binary: bool = False) -> AbstractContextManager[IO[Any]]:
    """Standard output, or a file that appears once it is whole."""
    output_guard.check()
    if path is None or is_stdout(path):
        return nullcontext(sys.stdout.buffer if binary else sys.stdout)
    assert output_guard.is_claimed(path), "an output comes from `file_option` or `claim_output`"
    return writing_atomically(path, binary=binary)


def save(path: str | None, data: str | bytes, *, is_csv: bool = False) -> None:
    with writing(path, binary=isinstance(data, bytes)) as file:
        if is_csv:
            file.write(byte_order_mark(file))
        file.write(data)


@contextmanager
def printed_if_unsaved(text: str) -> Iterator[None]:
    """Print `text` if saving fails, so that a full disk does not lose long work."""
    try:
        yield
    except InputError:
        print(text, end="")
        raise


def course_form(puzzle: Puzzle, otherwise: str = "csc384-2023") -> str:
    """The course format that the puzzle came in, if it came in one."""
    return puzzle.format if puzzle.format in COURSE_FORMS else otherwise


def check_form(puzzle: Puzzle, form: str, metric: str | None = None) -> None:
    """Fail now, and not after the search, if this form could not hold the solution."""
    if form in SHORT_FORMS:
        getattr(formats, SHORT_FORMS[form])(puzzle, ())
    elif form in COURSE_FORMS:
        if puzzle.format not in COURSE_FORMS:
            formats.write(puzzle, form if puzzle.is_hua_rong_dao else "csc384-2024")
        if puzzle.metric(metric) != "step":
            raise InputError("a course file counts steps; leave out --metric")


def solution_in_form(result: Result, form: str, sheet: bool = False) -> str | bytes | None:
    """None if this form has no way to say how the search ended."""
    if form == "json":
        return to_json(result.to_json()) + "\n"
    result = result.with_best()
    if result.status == "gave_up":
        return None
    if result.status == "unsolvable":
        return None if form in PICTURES.values() else formats.course_solution(None, COURSE_FORMS[0])
    comment = "# This solution is not proven optimal.\n" if result.is_unproven else ""
    if form == "moves":
        return comment + formats.move_list(result.puzzle.start, result.moves)
    if form in SHORT_FORMS:
        return comment + str(getattr(formats, SHORT_FORMS[form])(result.puzzle, result.moves))
    if form in COURSE_FORMS:  # A course's graders take no comment.
        return formats.course_solution(result.boards(), form)
    return picture(result, form, sheet=sheet)
