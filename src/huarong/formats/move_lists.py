"""Move lists: one move a line, as `LABEL PATH`."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from huarong.formats.lines import Line, words_of
from huarong.puzzle import Board, Cell, Move

_WORDS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"}
_MOVE = re.compile(r"(?:\d+[.):] )??([^ ]+?)(?: ?@ ?(\d{1,9}) (\d{1,9}))? ([A-Za-z]+)")

_NUMBERED = re.compile(r"(?<!\S)\d{1,9}\. +\S+ \S+")


class ListedMove(NamedTuple):
    """A move as someone wrote it, perhaps without saying where the piece stands."""

    piece: str
    at: Cell | None
    path: str


def move_list(start: Board, moves: Iterable[Move]) -> str:
    """A label that several pieces share is followed by `@row,col`, counted from 0."""
    counts = Counter(piece.label for piece in start.pieces)
    return "".join(
        f"{label}@{row},{col} {path}\n" if counts[label] > 1 else f"{label} {path}\n"
        for label, row, col, path in moves
    )


def numbered_moves(lines: list[Line]) -> list[Line]:
    """The moves alone, from a report like that of `solve`: numbered, and several to a line."""
    found = [(number, move) for number, line in lines for move in _NUMBERED.findall(line)]
    bare = (line for _, line in lines if not _NUMBERED.search(line))
    return found if found and read_move(found[0][1]) and not any(map(read_move, bare)) else []


def read_move(line: str) -> ListedMove | None:
    """Also takes a number before the move, a direction as a word, and Drexel's `(2, left)`."""
    if line[0] + line[-1] == "()":
        line = line[1:-1]
    found = _MOVE.fullmatch(" ".join(words_of(line)))
    if not found:
        return None
    label, row, col, path = found.groups()
    path = _WORDS.get(path.upper(), path.upper())
    at = (int(row), int(col)) if row else None
    return None if path.strip("UDLR") else ListedMove(label, at, path)
