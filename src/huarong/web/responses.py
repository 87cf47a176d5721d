"""The bodies of responses, for the OpenAPI schema."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from huarong.puzzle import Cell, Metric
from huarong.search.result import Status
from huarong.web.requests import JsonMove

type Value = float | Literal["inf"]


class ResponseBody(BaseModel):
    model_config = ConfigDict(extra="allow")


class PuzzleResponse(ResponseBody):
    assumed: list[str] = Field(description="What the puzzle's text left unsaid.")


class ErrorResponse(ResponseBody):
    error: str
    line: int | None = Field(description="The line of the puzzle's text that is at fault, if any.")


class Health(ResponseBody):
    status: Literal["ok"]
    searches: int = Field(description="How many searches are running.")
    clients: int = Field(description="How many requests wait for a search.")
    cached_spaces: int


class NamedPuzzle(ResponseBody):
    name: str
    title: str
    pinyin: str
    simplified: str
    names: list[str]
    credit: str
    family: str
    puzzle: str
    svg: str


class Catalogue(ResponseBody):
    puzzles: list[NamedPuzzle]
    first: str = Field(description="The name of an easy puzzle to start with.")
    families: list[str]
    formats: list[str]
    read: list[str]
    glossary: dict[str, str]
    yours: str | None = Field(description="The heuristic that the server was given, if any.")
    busy_port: int | None = Field(description="The usual port, if the server had to take another.")


class Length(ResponseBody):
    status: Status
    metric: Metric
    length: int | None
    lower_bound: int | None


class LengthsResponse(ResponseBody):
    status: Literal["done", "gave_up"]
    lengths: dict[str, Length]


class ShuffleResponse(ResponseBody):
    puzzle: str


class ConvertResponse(PuzzleResponse):
    text: str
    formats: list[str] = Field(description="Those that can hold this puzzle.")


class SearchResponse(PuzzleResponse):
    status: Status
    metric: Metric
    lower_bound: int | None = Field(description="No solution is shorter, where that is proven.")
    reason: str | None


class BestSolution(ResponseBody):
    length: int
    moves: list[JsonMove]


class SolveResponse(SearchResponse):
    """What `huarong solve --json` prints."""

    length: int | None
    optimal: bool
    format: str
    start: list[str]
    moves: list[JsonMove]
    best: BestSolution | None = Field(
        description="After giving up: a solution, not proven optimal."
    )
    expanded: int
    generated: int
    reopened: int | None = Field(description="Null unless the search is A*.")
    seconds: float


class BestMove(ResponseBody):
    length: int
    move: JsonMove


class HintResponse(SearchResponse):
    distance: int | None = Field(description="The proven optimal length from here.")
    move: JsonMove | None = Field(description="The first move of an optimal solution.")
    best: BestMove | None = Field(description="After giving up: the shortest solution found.")


class SolutionResponse(HintResponse):
    moves: list[JsonMove] = Field(description="The first 300, which the hints follow too.")
    words: list[str] = Field(description="A sentence for each of those.")


class Expansion(ResponseBody):
    svg: str
    g: int
    h: Value
    f: Value
    frontier: int


class TraceResponse(PuzzleResponse):
    expansions: list[Expansion]
    reason: str | None = Field(description="The limit that cut the list short, if any.")


class Layer(ResponseBody):
    f: Value
    expanded: int


class EffortResponse(SearchResponse):
    length: int | None
    expanded: int
    reopened: int
    by_f: list[Layer]


class Pictures(ResponseBody):
    svg: str = Field(description="The board, which takes its colours from /board.css.")
    goal_svg: str | None = Field(description="Null where `svg` shows the goal well enough.")


class Place(ResponseBody):
    label: str
    row: int
    col: int
    cells: list[Cell]


class Piece(Place):
    reach: list[Cell] = Field(
        description="The piece's top left after each move; on a huge board, after each slide."
    )


class PlayResponse(Pictures, PuzzleResponse):
    puzzle: str = Field(description="The puzzle from this position, as one line.")
    name: str
    format: str
    metric: Metric = Field(description="The usual metric for this puzzle.")
    sets: list[str] = Field(description="The sets of 4x5 layouts that hold this puzzle.")
    solved: bool
    made: dict[Metric, int] = Field(description="The length of the moves in each metric.")
    height: int
    width: int
    pieces: list[Piece]
    goal: list[Place]
    walls: list[Cell]
    gates: list[Cell]
    axis: bool
    match_shape: bool
    piece_rules: dict[str, str]
    cover: bool = Field(description="Whether `goal` lists the ways to cover every gate.")


class DraftResponse(Pictures):
    puzzle: str | None
    metric: Metric | None
    problem: str | None = Field(description="Why this is not yet a puzzle.")


class Estimate(ResponseBody):
    name: str
    h: Value | None = Field(
        description="Null if the heuristic could not be built within the limits."
    )
    reason: str | None
    admissible: bool = Field(description="Whether that is known, for this puzzle and metric.")


class EstimateResponse(PuzzleResponse):
    status: Literal["done", "gave_up"]
    metric: Metric
    estimates: list[Estimate]


class HeuristicVersion(ResponseBody):
    version: str | None = Field(description="It changes whenever the heuristic's file is saved.")


class YoursResponse(PuzzleResponse):
    h: Value
    left_out: list[str] = Field(description="The statements of the file that were not run.")


class ReportResponse(ResponseBody):
    status: Literal["done", "gave_up"]
    reason: str | None
    rows: list[list[str]] = Field(description="A table, whose headings come first.")
    notes: list[str]


class SlackResponse(ReportResponse):
    features: list[str] = Field(description="What `by` may be.")


class FitResponse(ReportResponse):
    source: str = Field(description="The fitted heuristic, as a Python file.")


class Counterexample(ResponseBody):
    board: str
    h: Value
    true: int | None = Field(description="Null if `moves` are not known to be the fewest.")


class Coverage(ResponseBody):
    radius: int | None
    near: int
    solved: int
    within_reach: bool


class LabResponse(PuzzleResponse):
    status: Literal["done", "gave_up"]
    reason: str | None
    metric: Metric
    states: int | None
    coverage: Coverage | None = Field(
        description="Null unless the space was too large to enumerate."
    )


class Claims(ResponseBody):
    heuristic: str
    admissible: bool | None
    consistent: bool | None
    dominates: bool | None
    counterexample: Counterexample | None


class AuditResponse(LabResponse, Claims):
    """What `huarong audit --json` prints."""


class ComparedHeuristic(Claims):
    h_start: Value | None
    expanded: int | None
    reopened: int | None
    saving: float | None


class CompareResponse(LabResponse):
    """What `huarong compare --json` prints."""

    heuristics: list[ComparedHeuristic]
    dominance: list[tuple[str, str]]
