"""The boards that refute a claim. Each is the start of its `puzzle`."""

from dataclasses import dataclass, field
from math import isfinite

from huarong import formats
from huarong.puzzle import Board, InputError, Move, Puzzle


def json_number(value: float | None) -> float | str | None:
    return value if value is None or isfinite(value) else "inf"


def own_format(puzzle: Puzzle, course: str | None) -> str:
    """What the program of a heuristic's author reads: by their course, or by their puzzle file."""
    if course is None:
        return puzzle.format
    from huarong.heuristics.user.flat_tuples import is_numbered

    if is_numbered(puzzle):
        return "tuple"
    return "csc384-2023" if puzzle.is_traditional else "csc384-2024"


@dataclass(frozen=True)
class Witness:
    puzzle: Puzzle = field(repr=False)
    h: float
    true: int | None
    """The distance to a goal; None if none can be reached or, after a hunt, if it is not known."""
    format: str = field(default="native", repr=False, kw_only=True)

    @property
    def text(self) -> str | None:
        """The puzzle in `format`, if that can hold it."""
        if self.format == "tuple":
            from huarong.heuristics.user.flat_tuples import flat

            return f"{flat(self.board)}\n"
        try:
            return formats.write(self.puzzle, self.format)
        except InputError:
            return None

    @property
    def board(self) -> Board:
        return self.puzzle.start

    def to_json(self) -> dict[str, object]:
        return {
            "board": formats.to_text(self.puzzle),
            "rows": list(self.board.rows),
            "format": self.format,
            "text": self.text,
            "h": json_number(self.h),
            "true": self.true,
        }


@dataclass(frozen=True)
class Overestimate(Witness):
    """`moves` reach a goal in fewer than `h`."""

    moves: tuple[Move, ...] = field(repr=False)

    def to_json(self) -> dict[str, object]:
        return {**super().to_json(), "moves": [move.to_json() for move in self.moves]}


@dataclass(frozen=True)
class Inconsistency(Witness):
    """One `move` lowers the estimate by more than one."""

    move: Move
    h_after: float

    @property
    def after(self) -> Board:
        return self.board.after(self.move)

    def to_json(self) -> dict[str, object]:
        return {
            **super().to_json(),
            "move": self.move.to_json(),
            "after": formats.to_text(self.puzzle.starting_from(self.after)),
            "h_after": json_number(self.h_after),
        }


@dataclass(frozen=True)
class Shortfall(Witness):
    """The baseline estimates more here."""

    baseline_h: float

    def to_json(self) -> dict[str, object]:
        return {**super().to_json(), "baseline_h": json_number(self.baseline_h)}
