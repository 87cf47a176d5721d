"""The bodies of requests. They hold puzzle text and names, never code and never a path."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict

from huarong.formats import FORMATS, WRITTEN, catalogue, parse
from huarong.formats.collection import SeveralPuzzlesError
from huarong.formats.reading import Reading
from huarong.heuristics.specification import BUILT_INS, HeuristicLike
from huarong.puzzle import PIECE_RULES, InputError, Metric, Puzzle
from huarong.puzzle.validation import MAX_CELLS, MAX_PIECES, MAX_SIDE
from huarong.search.options import ALGORITHMS
from huarong.space.sets import SETS
from huarong.web.limits import MAX_MOVES, MAX_PUZZLE_CHARACTERS, MAX_TRACED

YOURS = "yours"
"""The heuristic that `huarong serve` was given."""

if TYPE_CHECKING:
    BuiltIn = str
    LabHeuristic = str
    Algorithm = str
    Format = str
    WrittenFormat = str
    Rule = str
else:
    # Only these exact names: the library would take other strings as files to run.
    BuiltIn = Literal[*BUILT_INS]
    LabHeuristic = Literal[*BUILT_INS, YOURS]
    Algorithm = Literal[*ALGORITHMS]
    Format = Literal[*FORMATS]
    WrittenFormat = Literal[*WRITTEN]
    Rule = Literal[*PIECE_RULES]


def meant(name: str, yours: HeuristicLike) -> HeuristicLike:
    return yours if name == YOURS else name


def _whole(value: object) -> object:
    """JSON does not tell 2.0 from 2."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


type Flag = Annotated[bool, Strict()]
type Label = Annotated[str, Field(min_length=1)]
type Index = Annotated[int, Strict(), Field(ge=0, lt=MAX_SIDE), BeforeValidator(_whole)]
type Side = Annotated[int, Strict(), Field(ge=1, le=MAX_SIDE), BeforeValidator(_whole)]
type Cells = Annotated[list[tuple[Index, Index]], Field(max_length=MAX_CELLS)]
type PuzzleText = Annotated[
    str,
    Field(
        max_length=MAX_PUZZLE_CHARACTERS,
        description="A catalogue name, or a puzzle in any format.",
        examples=["classic"],
    ),
]


# Each look-up reads the catalogue's file, which takes longer than a hint does.
_named = lru_cache(maxsize=128)(catalogue.get)


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ReadOptions(RequestBody):
    """How a puzzle's text is to be read."""

    format: Format | None = Field(None, description="By default, detected from the text.")
    pick: Label | None = Field(None, description="The number or name of one of several puzzles.")
    goal: str | None = Field(
        None,
        max_length=MAX_PUZZLE_CHARACTERS,
        description="`ordered`, `blank-first`, `spiral`, the red car's label, or a goal's text.",
    )
    size: Label | None = Field(None, description="The shape of a flat list, such as `2x3`.")

    def _read(self, text: str) -> Puzzle:
        """Like `load`, but no file is opened."""
        if "\n" not in text.strip() and "/" not in text and (puzzle := _named(text)):
            return Reading(goal=self.goal).load(puzzle)
        try:
            return parse(text, self.format, pick=self.pick, goal=self.goal, size=self.size)
        except SeveralPuzzlesError as error:
            cause = "there are several puzzles here; pick one by its number or its name"
            raise InputError(cause, error.line) from None
        except InputError:
            if 0 < len(name := text.strip()) < 20 and name.replace("-", "").isalpha():
                raise catalogue.unknown(name) from None
            raise


class PuzzleRequest(ReadOptions):
    puzzle: PuzzleText

    def read(self) -> Puzzle:
        return self._read(self.puzzle)


class MetricRequest(PuzzleRequest):
    metric: Metric | None = None


class EstimateRequest(MetricRequest):
    quick: Flag = Field(False, description="Search for only a second or two.")


class HintRequest(EstimateRequest):
    first: Flag = Field(False, description="Stop at the first solution, optimal or not.")


class EffortRequest(MetricRequest):
    heuristic: LabHeuristic


class TraceRequest(EffortRequest):
    skip: Annotated[int, Strict(), Field(ge=0, lt=MAX_TRACED), BeforeValidator(_whole)] = 0


class LengthsRequest(RequestBody):
    metric: Metric | None = Field(None, description="By default, each puzzle's usual metric.")


class ShuffleRequest(RequestBody):
    height: Side
    width: Side
    seed: Annotated[int, Strict(), BeforeValidator(_whole)] | None = None


class SolveRequest(MetricRequest):
    algo: Algorithm | None = None
    heuristic: BuiltIn | None = None
    timeout: Annotated[float, Strict(), Field(gt=0)] | None = Field(
        None, description="Seconds. The server's own limit holds too."
    )


class ConvertRequest(PuzzleRequest):
    to: WrittenFormat


class JsonMove(RequestBody):
    """A piece, its top left before it moves, and its path."""

    piece: Label
    start: tuple[Index, Index] = Field(alias="from")
    path: str = Field(pattern="^[UDLR]+$", max_length=MAX_CELLS)


class PlayRequest(PuzzleRequest):
    moves: list[JsonMove] = Field([], max_length=MAX_MOVES)


class DrawnPiece(RequestBody):
    label: Label
    cells: Annotated[Cells, Field(min_length=1)]


class Draft(RequestBody):
    """A puzzle as it is being drawn. Cells are [row, col], from 0."""

    height: Side
    width: Side
    pieces: list[DrawnPiece] = Field([], max_length=MAX_PIECES)
    goal: list[DrawnPiece] = Field([], max_length=MAX_PIECES)
    walls: Cells = []
    gates: Cells = []
    axis: Flag = False
    match_shape: Flag = False
    piece_rules: dict[str, Rule] = Field({}, max_length=MAX_PIECES, description="By label.")
    cover: Flag = Field(False, description="The goal's one piece must cover every gate instead.")


class LabRequest(ReadOptions):
    on: PuzzleText = Field(
        description="`standard`, `two-blank`, `all`, or a puzzle, for all the positions it reaches."
    )
    metric: Metric | None = None

    def scope(self) -> str | Puzzle:
        """The lab would open any string but a set's name as a file."""
        if self.on not in SETS:
            return self._read(self.on)
        if self.format or self.pick or self.goal or self.size:
            raise InputError(f"format, pick and goal are for a puzzle, and {self.on} is a set")
        return self.on


class AuditRequest(LabRequest):
    heuristic: BuiltIn
    baseline: BuiltIn | None = None


class SlackRequest(LabRequest):
    heuristic: LabHeuristic
    by: Label | None = Field(None, description="A stock feature. By default, h itself.")


class SearchesRequest(LabRequest):
    start: PuzzleText | None = Field(None, description="By default `on`, or the classic layout.")

    def read_start(self) -> Puzzle | None:
        return None if self.start is None else self._read(self.start)


class CompareRequest(SearchesRequest):
    heuristics: list[LabHeuristic] = Field([], max_length=len(BUILT_INS) + 1)


class FitRequest(SearchesRequest):
    heuristic: LabHeuristic = Field(description="A feature, beside the stock ones.")
