"""Which notation a solution is in. Every line is then used, shown, a known caption, or refused."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice

from huarong.formats.lines import SEPARATORS, Line, numbered, words_of
from huarong.formats.solutions.claim import FIGURES, NOTATIONS, Claim, Step
from huarong.formats.solutions.grammar import (
    DIRECTION_WORD,
    ListedMove,
    Notation,
    TilesMoved,
    move_notation,
    notations_of,
)
from huarong.formats.solutions.grids import GridReader
from huarong.formats.solutions.text import Poll, lines_of
from huarong.puzzle import METRICS, InputError, Puzzle, choose

HEAD_LINES, HEAD_SIZE = 400, 100_000
"""The notation is told from this much, which holds three of the tallest boards."""

_HEADING = re.compile(r"[^\W\d](?:[^\W\d]| ){2,30}[:=]\s*+(?=.)")
"""What may stand before the moves on their line, such as `path_to_goal:`."""
_JSON = re.compile(r'\s*+((?:[^\s{[].*+\n\s*+){0,3})(?=\{\s*+["}]|\[\s*+(?:\{|\]\s*+\Z))')
"""What stands above the start of JSON: perhaps a title, or a fence."""
_OUTCOME = re.compile(r"Solved in [\d,]++ \w++, (?:not )?proven optimal|Proven unsolvable: ")
_NUMBERED = re.compile(r"(?<!\S)\d{1,9}\. ++(\S++ \S++)")
_NO_MOVES = 'the JSON needs "moves", each such as {"piece": "G", "from": [3, 1], "path": "DR"}'


def is_report(text: str) -> bool:
    """Is the text what `huarong solve` prints? Its words for the outcome tell."""
    outcome = _OUTCOME.search(text)
    return bool(outcome and (outcome[0].startswith("Proven") or _NUMBERED.search(text)))


def read_report(lines: Iterable[Line], puzzle: Puzzle, claim: Claim) -> Iterator[Step]:
    """The numbered moves. Boards and a trace may stand around them."""
    moves, has_begun = move_notation(puzzle), False
    for number, line in lines:
        first = _NUMBERED.search(line)
        if first and line != puzzle.name and (has_begun or moves.takes(first[1])):
            has_begun = True
            listed = _NUMBERED.findall(line)
            if _NUMBERED.sub("", line[first.start() :]).strip(SEPARATORS):
                raise InputError("a move on this line has no number", number)
            if not all(map(moves.takes, listed)):
                raise InputError("a move on this line is not a label and a path", number)
            yield from (move for one in listed for move in moves.read(one))
        elif line != puzzle.name and not claim.understands(number, line):
            claim.pass_over(number, line)


def json_start(text: str) -> int | None:
    found = _JSON.match(text)
    return found.end() if found else None


def read_json(text: str, start: int, claim: Claim, poll: Poll) -> Iterator[Step]:
    """The moves of the JSON at `start`. Equal moves become one object, to save memory."""
    listed = lru_cache(maxsize=4096)(ListedMove)

    def compact(fields: dict[str, object]) -> object:
        poll(1)
        label, at, path = fields.get("piece"), fields.get("from"), fields.get("path")
        if isinstance(label, str) and isinstance(path, str):
            if at is None:
                return listed(label, None, path)
            if isinstance(at, list) and list(map(type, at)) == [int, int]:
                return listed(label, (at[0], at[1]), path)
        return fields if "moves" in fields or "status" in fields else None

    try:
        found, end = json.JSONDecoder(object_hook=compact).raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        cause = f"this is not valid JSON: {getattr(error, 'msg', error)}"
        raise InputError(cause, getattr(error, "lineno", None)) from None
    if rest := text[end:].strip(" \t\r\n`~"):
        line = text.count("\n", 0, text.index(rest, end)) + 1
        raise InputError("more follows the JSON; a file holds one solution", line)
    fields = {"moves": found} if type(found) is list else found if type(found) is dict else {}
    moves, cost, metric = fields.get("moves"), fields.get("length"), fields.get("metric")
    claim.unsolvable = fields.get("status") == "unsolvable"
    claim.gave_up = fields.get("status") == "gave_up"
    if claim.unsolvable or claim.gave_up:
        return
    line = text.count("\n", 0, start) + 1
    if type(moves) is not list or not all(isinstance(move, ListedMove) for move in moves):
        raise InputError(_NO_MOVES, line)
    if not (cost is None or type(cost) is int) or metric not in (None, *METRICS):
        raise InputError('the JSON needs a whole "length", and a known "metric"', line)
    claim.cost, claim.metric = cost, metric
    yield from moves


def notation_for(puzzle: Puzzle, name: str) -> str:
    """The name in its own spelling, if that notation can mean something for this puzzle."""
    name = choose("notation", name, NOTATIONS)
    possible = dict.fromkeys([*(each.name for each in notations_of(puzzle)), "grids", "json"])
    if name not in possible:
        raise InputError(f"this puzzle has no notation {name!r}, but {', '.join(possible)}")
    return name


def readings(text: str, puzzle: Puzzle, poll: Poll, only: str | None = None) -> list[Claim]:
    """What the text may mean, the most usual first; or in the `only` notation that is allowed.

    Their steps raise InputError at a line that cannot be read."""
    text, only = text.removeprefix("\ufeff"), only and notation_for(puzzle, only)
    start = json_start(text)
    if only == "json" and start is None:
        raise InputError(_NO_MOVES, 1)
    if start is not None and (only in (None, "json") or "{" in text):
        if only not in (None, "json"):
            raise InputError(f"this is JSON, and not in the notation {only!r}", 1)
        claim = Claim("json")
        for title in numbered(text[:start].splitlines()):
            claim.pass_over(*title)
        claim.steps = read_json(text, start, claim, poll)
        return [claim]

    grids = GridReader(puzzle)
    head = list(islice(lines_of(text[:HEAD_SIZE], poll), HEAD_LINES))
    picture = grids.pictures(head)
    body = [line for line in head if line[0] not in picture]
    if only in (None, "moves") and is_report(text):
        claim = Claim("moves")
        claim.steps = read_report(lines_of(text, poll, picture), puzzle, claim)
        return [claim]

    notations = notations_of(puzzle)
    if only:
        claim = Claim(only)
        if only == "grids":
            if head and not grids.count_rows(head):
                claim.doubt = InputError("no grid of this board's size is here", head[0][0])
            claim.steps = grids.read(lines_of(text, poll), claim)
        else:
            stated = next(each for each in notations if each.name == only)
            claim.steps = _listed(
                lines_of(text, poll, picture), stated, puzzle, claim, is_only=True
            )
        return [claim]

    repeats = Counter(line for _, line in body).items()
    taken = [sum(n for line, n in repeats if _list_in(line, each)) for each in notations]
    # A row of tiles looks like tiles moved, so that notation gives way to any grids.
    listed = max(n for each, n in zip(notations, taken, strict=True) if each.name != "tiles")
    if grids.count_rows(body) >= max(1, listed) or (grids.count_rows(head) and not any(taken)):
        claim = Claim("grids")
        claim.steps = grids.read(lines_of(text, poll), claim)
        return [claim]

    most = listed or max(taken)
    ways = [(each, picture) for each, n in zip(notations, taken, strict=True) if n == most]
    if not most:
        del ways[1:]
    elif not listed and len(body) > 1 and body[0][1].isdecimal():
        counted = TilesMoved(puzzle)
        counted.assumed = f"line {body[0][0]} is a count, and no tile"
        ways.append((counted, picture | {body[0][0]}))
    claims = []
    for notation, unused in ways:
        claim = Claim(notation.name if most else None, assumed=notation.assumed)
        claim.steps = _listed(lines_of(text, poll, unused), notation, puzzle, claim)
        if (
            notation.name == "tiles"
            and len(rows := [n for n, line in body if line.count(" ") > 3]) > 2
        ):
            claim.doubt = InputError("these may be tiles moved, or rows of boards", rows[0])
        claims.append(claim)
    return claims


def _list_in(line: str, notation: Notation) -> str | None:
    """The part of the line that lists moves, if any does."""
    if line.startswith("# "):
        return None
    if notation.takes(line):
        return line
    heading = not FIGURES.fullmatch(line) and _HEADING.match(line)
    return line[heading.end() :] if heading and notation.takes(line[heading.end() :]) else None


def _listed(
    lines: Iterable[Line], notation: Notation, puzzle: Puzzle, claim: Claim, is_only: bool = False
) -> Iterator[Step]:
    """Other words may stand above the moves or below them, unless they could be a move."""
    labels = {piece.label for piece in puzzle.start.pieces}
    unreadable = partial(_unreadable, puzzle=puzzle, only=notation if is_only else None)
    headings: set[str] = set()
    has_begun, first, below = False, None, None
    for number, line in lines:
        first = first or (number, line)
        if listing := _list_in(line, notation):
            if listing is not line:
                headings.add(line.removesuffix(listing))
            if below:
                raise unreadable(below)
            if len(headings) > 1:
                raise InputError("a second list of moves starts here; a file holds one", number)
            has_begun = True
            try:
                yield from notation.read(listing)
            except InputError as error:
                raise InputError(error.cause, number) from None
        elif not claim.understands(number, line):
            words = words_of(line[:200])
            starts_with_label = len(words) == 2 and words[0].partition("@")[0] in labels
            if (starts_with_label or DIRECTION_WORD.search(line)) and line != puzzle.name:
                raise unreadable((number, line))
            claim.pass_over(number, line)
            below = below or ((number, line) if has_begun else None)
            if has_begun or len(words) == 1 or labels.intersection(words):
                claim.doubt = claim.doubt or unreadable((number, line))
    if first and not has_begun:
        claim.doubt = claim.doubt or unreadable(first)


def _unreadable(line: Line, puzzle: Puzzle, only: Notation | None) -> InputError:
    allowed = [only] if only else notations_of(puzzle)
    examples = " or ".join(dict.fromkeys(f"`{each.example}`" for each in allowed))
    cause = f"{line[1][:40]!r} is neither a move, such as {examples}, nor a row of a grid"
    if only:
        cause = f"{line[1][:40]!r} is not written as {examples} is"
    return InputError(f"{cause}; if it is a note, put # before it", line[0])
