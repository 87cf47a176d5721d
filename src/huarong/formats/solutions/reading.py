"""Which notation a solution is in. Every line is then used, shown, a known caption, or refused."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from huarong.formats.solutions import reports
from huarong.formats.solutions.cars import CarMoves, has_cars
from huarong.formats.solutions.claim import Claim, Step
from huarong.formats.solutions.grids import Grids
from huarong.formats.solutions.move_lists import MoveList
from huarong.formats.solutions.text import Pulse, lines_of
from huarong.formats.solutions.tiles import Directions, TilesMoved
from huarong.formats.text.lines import Line, numbered, words_of
from huarong.puzzle import Puzzle
from huarong.puzzle.tiles import is_tile_puzzle

HEAD_LINES, HEAD_SIZE = 400, 100_000
"""The notation is told from this much, which holds three of the tallest boards."""

_HEADING = re.compile(r"(?i)(?:solution|moves|path|path_to_goal|actions) ?[:=]\s*+(?!\d+$)(?=.)")
"""What may stand before a whole list on its line. `Moves: 5` is a count."""

ListNotation: TypeAlias = MoveList | Directions | TilesMoved | CarMoves
"""A way to list moves. One object reads one text, since it may follow the position.

`takes(line)` is its signature: is this a list of such moves, right or wrong? `read(line)` gives
the moves, or in place of one a string that says what is wrong with it.
"""


def list_notations(puzzle: Puzzle) -> list[ListNotation]:
    """Those that can mean something for this puzzle, the most usual first."""
    notations: list[ListNotation] = [MoveList(puzzle)]
    if is_tile_puzzle(puzzle):
        notations += [Directions(puzzle), Directions(puzzle, of_tiles=True), TilesMoved(puzzle)]
    if has_cars(puzzle):
        notations += [CarMoves(puzzle), CarMoves(puzzle, up_is_positive=True)]
    return notations


def readings(text: str, puzzle: Puzzle, pulse: Pulse) -> list[Claim]:
    """What the text may mean, the most usual first."""
    text = text.removeprefix("\ufeff")
    if (start := reports.json_start(text)) is not None:
        claim = Claim("json")
        for title in numbered(text[:start].splitlines()):
            claim.pass_over(*title)
        claim.steps = reports.read_json(text, start, claim, pulse)
        return [claim]

    grids = Grids(puzzle)
    head = list(islice(lines_of(text[:HEAD_SIZE], pulse), HEAD_LINES))
    picture = grids.picture_of_start(head)
    body = [line for line in head if line[0] not in picture]
    if reports.is_report(text, body, puzzle):
        claim = Claim("moves")
        claim.steps = reports.read_report(lines_of(text, pulse, picture), puzzle, claim)
        return [claim]

    notations = list_notations(puzzle)
    repeats = Counter(line for _, line in body).items()
    taken = [sum(n for line, n in repeats if _list_in(line, each)) for each in notations]
    # Rows of tiles look like tiles moved, so the grids yield only to a longer move list.
    if grids.count_rows(body) >= max(1, taken[0]) or (grids.count_rows(head) and not any(taken)):
        claim = Claim("grids")
        claim.steps = grids.read(lines_of(text, pulse), claim)
        return [claim]

    fitting = [each for each, count in zip(notations, taken, strict=True) if count == max(taken)]
    claims = []
    for notation in fitting if any(taken) else fitting[:1]:
        claim = Claim(notation.name if any(taken) else None, assumed=notation.assumed)
        claim.steps = _listed(lines_of(text, pulse, picture), notation, puzzle, claim)
        claims.append(claim)
    return claims


def _list_in(line: str, notation: ListNotation) -> str | None:
    """The part of the line that lists moves, if any does."""
    if line.startswith("# "):
        return None
    if ":" in line[:16] or "=" in line[:16]:
        line = line[heading.end() :] if (heading := _HEADING.match(line)) else line
    return line if notation.takes(line) else None


def _listed(
    lines: Iterable[Line], notation: ListNotation, puzzle: Puzzle, claim: Claim
) -> Iterator[Step]:
    """Prose above the first move is a title. Among the moves or below them, it is refused."""
    labels = {piece.label for piece in puzzle.start.pieces}
    first_title, has_begun = None, False
    for number, line in lines:
        if listing := _list_in(line, notation):
            has_begun = True
            yield from notation.read(listing)
        elif claim.understands(number, line):
            continue
        elif has_begun or _is_spoilt_move(line, labels):
            has_begun = True
            yield f"line {number} is not written as `{notation.example}` is"
        else:
            first_title = first_title or number
            claim.pass_over(number, line)
    if first_title and not (has_begun or claim.unsolvable):
        examples = " or ".join(dict.fromkeys(f"`{n.example}`" for n in list_notations(puzzle)))
        claim.garbled = (
            f"line {first_title} is neither a move, such as {examples}, nor a row of a grid"
        )


def _is_spoilt_move(line: str, labels: set[str]) -> bool:
    words = words_of(line[:100])
    return 0 < len(words) <= 2 and words[0].partition("@")[0] in labels
