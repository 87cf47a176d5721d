"""Text as numbered lines, a line as cells, and rows as rectangles."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from huarong.puzzle import InputError
from huarong.puzzle.errors import counted
from huarong.puzzle.validation import check_size

type Line = tuple[int, str]
"""A line that is not blank, with its number."""

type Row = tuple[int, Sequence[str]]
"""A line's number and its cells."""

type Grid = list[Row]

type Size = tuple[int, int]
"""Rows and columns."""

MAX_TEXT = 1_000_000
"""The most characters that one puzzle may take. A file of many puzzles has no limit."""

EMPTY = (".", "0", "_", "@", "·", "空")
"""The marks of an empty cell."""

MARKS = frozenset([*EMPTY, "#", "-"])
"""What is never a label: an empty cell, a wall and a gate."""

BLANK = "\ufff0"
"""Stands for a cell with nothing in it, until the mark of an empty cell is known."""

LABEL = re.compile(r"""[^][()|/:"`]|\w[\w'+-]*+""")
"""One character, or letters and digits. Brackets, quotes, bars, slashes and colons are not."""

SEPARATORS = " \t,;"
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(meant) for typed, meant in zip("\xa0\u3000、。│┃║", "  ,.|||", strict=True)
}
"""What a Chinese keyboard types, or a drawn box has, in place of ASCII."""


def numbered(lines: Iterable[str], first: int = 1) -> Iterator[Line]:
    """A spreadsheet's empty row is blank too, and so is a fence."""
    above = ""
    for number, line in enumerate(lines, first):
        plain = line if line.isascii() else line.lstrip("\ufeff").translate(_PLAIN)
        bare = plain.strip()
        if bare.strip(SEPARATORS) and not (bare[0] in "`~" and is_fence(bare)):
            if "\t" in bare:  # an outer tab may stand beside a blank cell
                bare = plain.strip(" \r\n")
            elif len(bare) == 1 and bare.isalpha():  # only its place tells a lone mark's column
                bare = " " * (_indent(plain) - _indent(above)) + bare
            yield number, bare
            above = plain


def is_fence(line: str) -> bool:
    """Such a line opens or closes a pasted code block."""
    return bool(re.fullmatch("(```|~~~) ?[a-z]*", line.strip()))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def unfolded(lines: list[Line]) -> list[Line]:
    """In a puzzle of one line, `/` stands for a line break."""
    if len(lines) == 1 and "/" in lines[0][1]:
        return list(numbered(lines[0][1].split("/"), lines[0][0]))
    return lines


def cells_of(line: str) -> Sequence[str]:
    """The words of a line that has separators; otherwise its characters."""
    if not (" " in line or "," in line or ";" in line or "\t" in line):
        return line
    words = words_of(line)
    if len(words) == 1:
        return words[0]
    # Beside wide characters, a space only pads the narrow `.` to their width.
    if not line.isascii() and any(len(word) > 1 and "." in word for word in words):
        return "".join(words)
    return words


def words_of(line: str) -> list[str]:
    """Spreadsheets may quote a cell, and write the number 7 as 7.0."""
    words = line.replace(",", " ").replace(";", " ").split()
    if '"' in line:
        words = [re.sub('^"(.*)"$', r"\1", word) for word in words if word != '""']
    if ".0" in line and len(words) > 1:
        words = [re.sub(r"^(-?\d+)\.0$", r"\1", word) for word in words]
    return words


def integer(word: str) -> int | None:
    digits = word.removeprefix("-")
    return int(word) if digits.isdecimal() and len(digits) < 10 else None


def integers(line: str) -> list[int] | None:
    """The numbers of a line that holds nothing else."""
    numbers = [integer(word) for word in words_of(line.replace("−", "-"))]
    return None if None in numbers else [number or 0 for number in numbers]


def size_given(size: Size | str | None) -> Size | None:
    """From `2x3` or `(2, 3)`."""
    if size is None:
        return None
    if not (found := re.fullmatch(r"\W*([1-9]\d{0,3})\W*[xX×,*]\W*([1-9]\d{0,3})\W*", str(size))):
        raise InputError(f"a size is ROWSxCOLS, such as 2x3, not {size!r}")
    return int(found[1]), int(found[2])


def decoded(argument: str) -> str:
    """An ASCII locale leaves Chinese undecoded. A path needs it so; names and boards do not."""
    if argument.isascii():
        return argument
    return re.sub(
        "[\udc80-\udcff]+",
        lambda run: run[0].encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape"),
        argument,
    )


def check_text(lines: Sequence[Line]) -> None:
    """Refuse what is not text. Bytes that were not UTF-8 arrive here as lone surrogates."""
    if any("\0" in line for _, line in lines):
        raise InputError("this is binary data; save it as plain text, in UTF-8")
    for number, line in lines:
        if line.isprintable():
            continue
        if re.search("[\ud800-\udfff]", line):
            raise InputError("this line is not UTF-8 text; save the file as UTF-8", number)
        if found := re.search("[\1-\10\12-\37\177-\237\u200b\u2028-\u202e\u2066-\u2069]", line):
            raise InputError(f"remove the invisible character U+{ord(found[0]):04X}", number)


def pages(text: str) -> Iterator[tuple[int, list[str]]]:
    """Some lines at a time, with the first's number: all at once take many times the memory.
    A page ends at a blank line if one is near, so that it cuts no grid."""
    first = 1
    for page in re.finditer(r"(?s).{1,16384}(?:.{0,999}?\n *\r?\n|[^\r\n]*+\r?\n?)", text):
        lines = page[0].splitlines()
        yield first, lines
        first += len(lines)


def check_puzzle_text(lines: list[Line]) -> None:
    text = " ".join([line for _, line in lines])
    if not text.isprintable():
        check_text(lines)
    if len(text) >= MAX_TEXT:
        raise InputError(f"this is too long for a puzzle; the limit is {MAX_TEXT:,} characters")


def is_start_and_goal(grids: list[Grid]) -> bool:
    """Are the grids two rectangles of one size, with their rows all spaced or all run together?"""
    return (
        len(grids) == 2
        and len(grids[0]) == len(grids[1])
        and len({(len(cells), type(cells)) for grid in grids for _, cells in grid}) == 1
    )


def size_of(grid: Grid) -> tuple[int, int]:
    """The height and width, once it is sure that the grid is a rectangle within the limits."""
    widths = [len(cells) for _, cells in grid]
    width = widths[0]
    if widths.count(width) != len(widths):
        width, _ = Counter(widths).most_common(1)[0]
        number, cells = next(row for row in grid if len(row[1]) != width)
        others = "below" if number == grid[0][0] else "above"
        raise InputError(
            f"this row has {counted(len(cells), 'cell')}, but the rows {others} have {width}"
            + "; write . in every empty cell" * any(isinstance(row, list) for _, row in grid),
            number,
        )
    check_size(len(grid), width, line=grid[0][0])
    return len(grid), width


def folded(row: Row, width: int) -> Grid:
    """The cells of one line, cut into rows."""
    line, cells = row
    return [(line, cells[at : at + width]) for at in range(0, len(cells), width)]


def side_of(count: int) -> int:
    """The side of a square of this many cells, or 0."""
    return isqrt(count) if count >= 4 and isqrt(count) ** 2 == count else 0


def is_rectangle(grid: Grid) -> bool:
    return len(grid) > 1 < len(grid[0][1]) and len({len(cells) for _, cells in grid}) == 1
