"""What a solution says of itself, and the lines that stand around its steps."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from huarong.formats.lines import words_of
from huarong.formats.solutions.grammar import ListedMove
from huarong.puzzle import Board, Cell, InputError, Metric, Piece

type Step = ListedMove | Board | Shift | str
"""A move, the next grid, or why what stands here is impossible."""

NOTATIONS = "moves", "grids", "directions", "tiles", "cars", "json"
MAX_SHOWN = 5
"""How many of the lines that were passed over are quoted."""

_COST = re.compile(
    r"\W*+(?:(?:total|path)[ _])?cost(?![a-z])[^\d-]*+(-?\d{1,9}(?:\.\d{1,9})?)"
    r"|minimum number of moves[ =:]++(\d{1,9})$"
    r"|solved in (\d[\d,]{0,11}) \w++, (?:not )?proven optimal\.$",
    re.IGNORECASE,
)
_NO_SOLUTION = re.compile(
    r"\W*+(?:no[\s,;]+solution|proven unsolvable|unsolvable(?: puzzle)?\W*+$)", re.IGNORECASE
)
_CAPTION = re.compile(
    r"""[\W_]*+(?:(?:step|move|state|board)\W*+\d++|(?:start|initial|goal|final)(?:[ ]state)?
    |solution|moves|steps|path(?:_to_goal)?|actions|car\W++move)[\W_]*+
    |[-=*_+~|:\s─-╿—]{2,}+|(?:\[]|\[|]),?
    |\w++(?:[ ]with[ ]\S++)?:[ ][\d,]++[ ]expanded,[ ].*""",
    re.IGNORECASE | re.VERBOSE,
)
"""`Step 3:`, `Goal`, `car,move`, a ruled line, a lone bracket, or the last line of `solve`."""
_FIGURE = (
    r"(?:(?:[^\W\d]| ){3,40}[:=]|[a-z]++_[a-z_]++ )"
    r"[\s,;]*+(?:\d[\d,.]*+(?:e-?\d+)? ?[^\W\d]{0,12}+|None)"
)
FIGURES = re.compile(rf"{_FIGURE}(?:[,;]? ?{_FIGURE}){{0,20}}|\d[\d.]*+")
"""`nodes expanded: 10`, several of those, or a number alone."""


class Shift(NamedTuple):
    """A grid that is the last one, with a single piece at another place."""

    piece: Piece
    end: Cell
    board: Callable[[], Board | str]
    """Reads the whole grid, which only an illegal move needs."""


@dataclass
class Claim:
    """One reading of a solution. Its steps are read as they are asked for, so that a long
    solution takes little memory. The fields below `steps` are known once the steps have run out.
    """

    notation: str | None
    steps: Iterable[Step] = ()
    assumed: str | None = None
    """What this reading takes the text to mean, if that is not the usual thing."""
    metric: Metric | None = None
    labelled: bool = True
    """False for course grids, which show only shapes."""
    cost: float | None = None
    unsolvable: bool = False
    gave_up: bool = False
    doubt: InputError | None = None
    """A line that was passed over may have held a step. Then the solution is not called wrong."""
    _passed_over: list[str] = field(default_factory=list)
    _more: int = 0

    def understands(self, number: int, line: str) -> bool:
        """Take in a line that holds no step, if it is of a known kind."""
        if line[0] == "#":
            return True
        if cost := _COST.match(line):
            if self.cost is not None or len(words_of(line[cost.end() :][:100])) > 1:
                self.pass_over(number, line)  # a second cost, or more than its unit follows
            if self.cost is None:
                self.cost = float((cost[1] or cost[2] or cost[3]).replace(",", ""))
        elif _NO_SOLUTION.match(line):
            self.unsolvable = True
        elif _CAPTION.fullmatch(line):
            pass
        elif FIGURES.fullmatch(line):
            self.pass_over(number, line)
        else:
            return False
        return True

    def pass_over(self, number: int, line: str) -> None:
        if len(self._passed_over) < MAX_SHOWN:
            self._passed_over.append(f"line {number}: {line[:80]}")
        else:
            self._more += 1

    @property
    def passed_over(self) -> tuple[str, ...]:
        """The titles and notes, which are shown with the verdict but have no part in it."""
        return (*self._passed_over, *[f"{self._more:,} more"] * bool(self._more))
