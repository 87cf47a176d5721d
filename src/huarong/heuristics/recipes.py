"""Heuristics that are made of parts, before they meet a puzzle, and how they are spelt."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from huarong.puzzle import InputError

if TYPE_CHECKING:
    from huarong.heuristics.registry import HeuristicLike

BLANKS = "."


class Pattern:
    """A pattern database, or the sum of several, each given by what it keeps.

    `Pattern(["A", "E", "."])` keeps two pieces and the empty cells, as does `Pattern("A,E,.")`.
    A size such as `1x2` keeps each piece of that height and width.
    """

    def __init__(self, *tables: str | Iterable[object]) -> None:
        listed = [
            table.replace(",", " ").split() if isinstance(table, str) else table for table in tables
        ]
        self.tables = [[str(name) for name in names] for names in listed]
        if not self.tables or not all(self.tables):
            raise InputError("name the pieces that each pattern keeps, as in pattern:A,E,.")

    def __repr__(self) -> str:
        return "pattern:" + "+".join(map(",".join, self.tables))


class Maximum:
    """The greatest of several heuristics, each anything that `solve` takes as one."""

    def __init__(self, *parts: HeuristicLike) -> None:
        if not parts or "" in parts:
            raise InputError("max takes heuristics between commas, as in max(gap,pattern)")
        self.parts = parts


def read_recipe(spelling: str, built_ins: Collection[str]) -> Pattern | Maximum | str:
    """What `pattern:...` or `max(...)` stands for. Any other spelling comes back as it is."""
    if found := re.fullmatch(r"\s*pattern\s*:(.*)", spelling, re.IGNORECASE):
        return Pattern(*found[1].split("+"))
    if found := re.fullmatch(r"\s*max\s*\((.*)\)\s*", spelling, re.IGNORECASE):
        return Maximum(*_arguments(found[1], built_ins))
    if re.match(r"\s*max\s*($|[(:])(?!\d+\)\.py)", spelling, re.IGNORECASE):  # max(1).py is a file
        raise InputError(f"write a maximum as 'max(gap,pattern)', in quotes, not {spelling!r}")
    return spelling


def _arguments(text: str, built_ins: Collection[str]) -> list[str]:
    """Split at the commas that are neither inside brackets nor among a pattern's pieces."""
    arguments: list[str] = []
    for word in text.split(","):
        last = arguments[-1] if arguments else ""
        is_heuristic = word.strip().lower() in built_ins or ":" in word or "(" in word
        is_piece = re.match(r"\s*pattern\s*:", last, re.IGNORECASE) and not is_heuristic
        if is_piece or last.count("(") > last.count(")"):
            arguments[-1] += f",{word}"
        else:
            arguments.append(word)
    return [argument.strip() for argument in arguments]
