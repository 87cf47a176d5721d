"""What `check` finds."""

from dataclasses import dataclass, field

from huarong.puzzle import Board, Metric, Move


@dataclass(frozen=True)
class WastedMove:
    """The first move of a solution that lies on no optimal path."""

    number: int
    """Counted from 1, in the verdict's metric."""
    before: Board = field(repr=False)
    move: Move
    better: Move | None
    """None if the puzzle was already solved."""
    left: int
    """The distance to the goal before the move."""
    left_after: int

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "before": list(self.before.rows),
            "move": self.move.to_json(),
            "better": self.better and self.better.to_json(),
            "left": self.left,
            "left_after": self.left_after,
        }


@dataclass(frozen=True)
class Verdict:
    """`legal` and `optimal` are None where a limit was reached before they were known."""

    metric: Metric
    legal: bool | None
    length: int | None
    """None for `No solution`. For a faulty file, the number of steps that it lists."""
    optimal: bool | None
    fault: str | None = None
    step: int | None = None
    """The first bad step, counted from 1; 0 if the first grid is not the start."""
    before: Board | None = field(default=None, repr=False)
    """The last good board."""
    after: Board | None = field(default=None, repr=False)
    """What the file shows next, if that is a board at all."""
    best: int | None = None
    """The optimal length, if a search found it."""
    remaining: int | None = None
    """The true distance from the last legal board, if there is one and a search found it."""
    reason: str | None = None
    """Why the replay or the search gave up."""
    notation: str | None = None
    assumed: tuple[str, ...] = ()
    """What the puzzle or the solution left unsaid, each in a phrase."""
    passed_over: tuple[str, ...] = ()
    """The first few titles and notes of the solution, then the count of the rest."""
    wasted: WastedMove | None = field(default=None, repr=False)
    """Why a legal solution is not optimal, if that was found within the limits."""
    way: tuple[Move, ...] = field(default=(), repr=False)
    """A shortest solution, against a false `No solution`."""
    opening: tuple[Move, ...] = field(default=(), repr=False, compare=False)
    """The first moves of a legal solution, kept until the optimum is known."""
    end: Board | None = field(default=None, repr=False, compare=False)
    """The last legal board of a faulty solution, kept until its distance is known."""

    def to_json(self) -> dict[str, object]:
        return {
            "legal": self.legal,
            "length": self.length,
            "optimal": self.optimal,
            "fault": self.fault,
            "metric": self.metric,
            "best": self.best,
            "remaining": self.remaining,
            "step": self.step,
            "before": self.before and list(self.before.rows),
            "after": self.after and list(self.after.rows),
            "reason": self.reason,
            "notation": self.notation,
            "assumed": list(self.assumed),
            "passed_over": list(self.passed_over),
            "wasted": self.wasted and self.wasted.to_json(),
            "way": [move.to_json() for move in self.way] or None,
        }
