"""Boards as other tools print them: in frames, as lists, and as spreadsheets with blank cells."""

import re

from huarong.formats.text.headers import header
from huarong.formats.text.lines import EMPTY, SEPARATORS, Line, words_of
from huarong.puzzle import InputError

_RULE = re.compile(r"\+[-=+]+\+|\|( *(:?--+:?|:-:?|-:) *\|)+")
_FRAMED = re.compile(r"\|++[^|].*\|")
_LIST = re.compile(r"\[([^][ ,]*+[ ,][^][]*+)\]|\(([^(),]*+,[^()]*+)\)")
_BRACKETS = "[](), "
_DELIMITER = re.compile("[,;\t]")
_PADDED_TITLE = re.compile("[^,;\t]{5,}[,;\t]+")
_BLANK_CELL = re.compile(r"[^,;\t](, ?,|; ?;|\t\t)|^[,;]")
_ADVICE = "write . in every empty cell"


def _empty_mark(lines: list[Line]) -> str:
    """A 2022 course board is known as one only with 0 for its empty cells."""
    marks = re.sub(r"[\s,;|+=:-]", "", "".join(line for _, line in lines[-5:]))
    return "0" if marks.isdecimal() and "7" in marks else "."


def unwrapped(lines: list[Line]) -> list[Line]:
    """The rows without the bars, brackets or quotes around them."""
    barred = [line for _, line in lines if "|" in line and not header(line)]
    if barred and all(map(_FRAMED.fullmatch, barred)):
        lines = _unframed(lines)
    if any(line[0] in "[(" and _LIST.search(line) for _, line in lines):
        lines = [(number, line) for number, line in lines if line.strip(_BRACKETS)]
    return [(number, row) for number, line in lines for row in _unlisted(line)]


def _unframed(lines: list[Line]) -> list[Line]:
    """A Markdown table, or a box. Rules take up no line, or they would cut the grid in two."""
    rows: list[Line] = []
    first = 0  # where the rows of this table start
    empty = _empty_mark(lines)
    for number, line in lines:
        if _RULE.fullmatch(line):
            rows[first:] = [(above + 1, row) for above, row in rows[first:]]
            if line[0] == "|" and len(rows) == first + 1 and not rows[first][1].strip(empty + " "):
                del rows[first]  # Markdown demands a heading, which is left empty.
            continue
        if rows and number > rows[-1][0] + 1:
            first = len(rows)
        if _FRAMED.fullmatch(line):
            cells = [cell.strip() or empty for cell in line[1:-1].split("|")]
            rows.append((number, " ".join(cells)))
        else:
            rows.append((number, line))
            first = len(rows)
    return rows


def _unlisted(line: str) -> list[str]:
    """A row as a program prints it, `['a', 'b']` or `(1, 2)`; or a list of such rows."""
    if line[0] == line[-1] == '"' and line.count('"') == 2 and line[1:-1].strip():
        line = line[1:-1].strip()
    rows = [square + round for square, round in _LIST.findall(line)] if line[0] in "[(" else []
    if not rows or not all(map(words_of, rows)) or _LIST.sub("", line).strip(_BRACKETS):
        return [line]
    return [re.sub("'([^', ]+)'", r"\1", row).strip() for row in rows]


def with_blanks_filled(lines: list[Line]) -> list[Line]:
    """A spreadsheet with no mark for an empty cell has left those cells blank.

    A row or a column that is blank throughout may be cells or only spacing, so that is refused.
    """
    rows = {
        number: [cell.strip().replace('""', "") for cell in _DELIMITER.split(line)]
        for number, line in lines
        if _DELIMITER.search(line) and not (header(line) or _PADDED_TITLE.fullmatch(line))
    }
    grid = list(rows.values())
    if len(set(map(len, grid))) != 1 or all(map(all, grid)):
        return lines
    marks = {cell for _, line in lines for cell in words_of(line)}
    # Rows of numbers often end in a comma.
    ends_rows = all(all(row[:-1]) and not row[-1] for row in grid) and grid[-1][-2].isdecimal()
    if len(grid) == 1 or marks.intersection([*EMPTY, "-1"]) or ends_rows:
        return lines
    gaps = max(rows) - min(rows) + 1 - len(rows)
    starts_blank = lines[0][0] == min(rows) > 1
    if gaps + (gaps and starts_blank) > 1 or not all(map(any, zip(*grid, strict=True))):
        raise InputError(
            "a cell of this row is left blank, and so is a whole row or column, which may be "
            f"part of the board or not; {_ADVICE}",
            next(number for number, row in rows.items() if not all(row)),
        )
    empty = _empty_mark(lines)
    filled = {number: ",".join(cell or empty for cell in row) for number, row in rows.items()}
    return [(number, filled.get(number, line)) for number, line in lines]


def refuse_blank_cells(lines: list[Line]) -> None:
    """For a grid that is ragged: a cell left blank is the likely cause."""
    for number, line in lines:
        if _BLANK_CELL.search(line.rstrip(SEPARATORS)):
            raise InputError(f"a cell of this row is left blank; {_ADVICE}", number)
