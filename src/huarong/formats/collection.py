"""Files of several puzzles, cut apart as they stream by."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from huarong.formats import jams, registry
from huarong.formats.headers import KEYS, header
from huarong.formats.lines import MAX_TEXT, SEPARATORS, Line, cells_of, lines_of, numbered
from huarong.formats.sheet import Sheet
from huarong.puzzle import InputError
from huarong.puzzle.limits import MAX_SIDE

_HEAD = 3 * MAX_SIDE
"""This many lines tell what a file is: more than any one puzzle has."""

_ON_ONE_LINE = re.compile(
    r"(0x)?[0-9a-fA-F]{7,9}|[^\s,;:]{20}|(\d+[\s,;]+)?[^\s,;:]{36}([\s,;]+\d+)?|(?!.*://).*/.*/.*"
)


def split(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each puzzle of a file as its first line's number and its text, in constant memory.

    Nothing is refused here: a bad entry fails when it is parsed. An empty file is one bad entry.
    """
    for entry in entries(numbered(lines)):
        yield (entry[0][0] if entry else 1), text_of(entry)


def text_of(entry: list[Line]) -> str:
    gaps = (below[0] - above[0] for above, below in zip(entry[:1] + entry, entry, strict=False))
    return "".join("\n" * min(gap, 99) + line for gap, (_, line) in zip(gaps, entry, strict=True))


def entries(lines: Iterable[Line]) -> Iterator[list[Line]]:
    rest = iter(lines)
    head = list(islice(rest, _HEAD))
    if len(head) < 2:
        return iter([head])
    if jams.has_cars(head):
        return _jams(chain(head, rest))
    if (first := _start_of_list(head)) is not None:
        return ([line] for line in chain(head[first:], rest) if not _is_comment(line[1]))
    return _named(chain(head, rest))


def _is_comment(line: str) -> bool:
    return line.startswith(("# ", "// ")) and not _is_puzzle(line.replace("://", ""), 3)


def _is_puzzle(line: str, slashes: int = 0) -> bool:
    if len(line) < 7 or line.count("/") < slashes:
        return False
    if _ON_ONE_LINE.fullmatch(line.strip(SEPARATORS).strip('"')):
        return "/" not in line or not header(line) or "//" in line
    cells = cells_of(line)
    return len(cells) in (20, 36) and len("".join(cells)) == len(cells)


def _start_of_list(head: list[Line]) -> int | None:
    """Where the puzzles begin, if the file has one on each line."""
    if max([len(line) for _, line in head[-4:]]) < 7:
        return None
    found = [_is_puzzle(line) for _, line in head]
    if True not in found:
        return None
    first = found.index(True)
    body = [_is_puzzle(line) for _, line in head[first:] if not _is_comment(line)]
    above = [line for _, line in head[:first] if not _is_comment(line)]
    if len(above) > 3 or any(map(header, above)) or 2 * sum(body) < len(body) or _is_wide(head):
        return None
    # A line above that is about as long as a puzzle is a broken one, and no title.
    while first and _is_near(head[first - 1][1], head[first][1]):
        first -= 1
    return first


def _is_near(line: str, puzzle: str) -> bool:
    longest = [max(re.split(r"[\s,;]", text), key=len) for text in (line, puzzle)]
    return abs(len(longest[0]) - len(longest[1])) <= 2 and not (
        len(longest[0]) < 18 and re.search("[g-z]{2}|[G-Z]{2}", line)
    )


def _is_wide(head: list[Line]) -> bool:
    """Is it a start and a goal whose rows only happen to be as long as puzzles?"""
    try:
        grids = Sheet(head).grids
    except InputError:
        return False
    if len(grids) != 2 or len(grids[0]) != len(grids[1]):
        return False
    try:
        for _, line in head[-2 * len(grids[0]) :]:
            registry.read(Sheet(lines_of(line)))
    except InputError:
        return True
    return False


def _named(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A second `name:` starts a new puzzle, which takes the headers just above it along."""
    entry: list[Line] = []
    named, size = False, 0
    for line in lines:
        is_name = ":" in line[1] and (header(line[1]) or ("",))[0] == "name"
        if (is_name and named) or size > MAX_TEXT:
            cut = len(entry)
            while cut > 1 and _is_rule(entry[cut - 1]) and _touch(entry[cut - 1 :], line):
                cut -= 1
            yield entry[:cut]
            entry, size = entry[cut:], 0
        named |= is_name
        size += len(line[1]) + 1
        entry.append(line)
    yield entry


def _touch(above: list[Line], line: Line) -> bool:
    return above[0][0] + len(above) == line[0] and len(above) < len(KEYS)


def _is_rule(line: Line) -> bool:
    return (header(line[1]) or ("name",))[0] != "name"


def _jams(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A jam ends at its full stop or, where that was forgotten, before the next one's name."""
    entry: list[Line] = []
    has_car, size = False, 0
    for line in lines:
        if (has_car and jams.is_size(line[1])) or size > MAX_TEXT:
            cut = len(entry) - (not jams.is_car(entry[-1][1]))
            yield entry[:cut]
            entry, has_car, size = entry[cut:], False, 0
        entry.append(line)
        size += len(line[1]) + 1
        has_car = has_car or jams.is_car(line[1])
        if jams.is_end(line[1]):
            yield entry
            entry, has_car, size = [], False, 0
    if entry:
        yield entry
