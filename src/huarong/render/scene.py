"""A picture as figures at places, measured in cells; and a solution as frames of those."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from huarong.puzzle import DIRECTIONS, PIECE_RULES, Board, Cell, Move, Piece, Puzzle, Shape
from huarong.render.palette import has_targets, needs_goal_picture, roles
from huarong.render.panel import Panel, start_and_goal, steps
from huarong.render.words import columns, count, printable
from huarong.search.result import Result

type Point = tuple[float, float]
type _Pair = tuple[int, int]
type _Edge = tuple[_Pair, _Pair]
"""A cell's side: the corner where it starts, and its heading. The shape lies to its right."""

MARGIN = 0.4
CAPTION_HEIGHT = 0.6
CAPTION_SIZE = 0.36
LINE_WIDTH = 0.05
DASH, DASH_GAP = 0.13, 0.12

MAX_SHEET_BOARDS = 200
"""The contact sheet of a longer solution shows a sample of its boards."""
SAMPLE_CELLS = 8_000
"""The most cells in all the boards of that sample, so that large boards stay legible."""
MAX_FRAMES = 500
"""The animation of a longer solution shows a sample of its boards."""
FRAME_SECONDS = 0.24
PAUSE_SECONDS = 1.2
"""How long the first and the last board of an animation stay."""

# For each kind of figure: how far inside its cells it is drawn, and how round its corners are.
_INSET_AND_RADIUS = {"tray": (-0.2, 0.3), "floor": (-0.04, 0.16), "goal": (0.0, 0.2)}
_PIECE_INSET_AND_RADIUS = (0.05, 0.16)
_DIAMOND = (0, -0.09), (0.09, 0), (0, 0.09), (-0.09, 0)
_ARROWHEAD = (0.39, 0), (0.26, 0.12), (0.26, -0.12)  # ahead of a cell's middle, and aside


class Corner(NamedTuple):
    """A rounded corner: a quadratic curve from `enter` to `leave`, pulled toward `tip`."""

    enter: Point
    tip: Point
    leave: Point


def outline(cells: Iterable[Cell], inset: float, radius: float) -> list[list[Corner]]:
    """The loops around these cells, outer loops first. Holes run anticlockwise."""
    edges = _boundary(set(cells))
    loops = []
    for first in sorted(edges):
        if first in edges:
            loops.append([_corner(*turn, inset, radius) for turn in _turns(first, edges)])
    return loops


def label_spot(shape: Shape) -> Point:
    """The middle of the shape, or the cell nearest to it if the shape is not a rectangle."""
    x = sum(col for _, col in shape) / len(shape)
    y = sum(row for row, _ in shape) / len(shape)
    if len(shape) < (shape[-1][0] + 1) * (max(col for _, col in shape) + 1):
        y, x = min(shape, key=lambda cell: (cell[0] - y) ** 2 + (cell[1] - x) ** 2)
    return x + 0.5, y + 0.5


def rule_signs(shape: Shape, rule: str) -> list[list[Point]]:
    """Polygons: an arrowhead at each end that may lead, or two pins in a piece that cannot move."""
    if not PIECE_RULES[rule]:
        (top, left), (bottom, right) = shape[0], shape[-1]
        pins = (left + 0.22, top + 0.22), (right + 0.78, bottom + 0.78)
        return [[(x + dx, y + dy) for dx, dy in _DIAMOND] for x, y in pins]
    return [_arrowhead(shape, *DIRECTIONS[way]) for way in PIECE_RULES[rule]]


def _arrowhead(shape: Shape, dy: int, dx: int) -> list[Point]:
    front = max(row * dy + col * dx for row, col in shape)
    leading = [(row, col) for row, col in shape if row * dy + col * dx == front]
    edge = Piece.covering("", leading).parts()[0]
    x, y = edge.col + edge.width / 2, edge.row + edge.height / 2
    return [(x + on * dx + aside * dy, y + on * dy + aside * dx) for on, aside in _ARROWHEAD]


def _boundary(cells: set[Cell]) -> set[_Edge]:
    return {
        ((x + right, y + down), (dx, dy))
        for y, x in cells
        for right, down, dx, dy in ((0, 0, 1, 0), (1, 0, 0, 1), (1, 1, -1, 0), (0, 1, 0, -1))
        if (y - dx, x + dy) not in cells
    }


def _turns(first: _Edge, edges: set[_Edge]) -> Iterator[tuple[_Pair, _Pair, _Pair]]:
    """Walk one loop, using up its edges. Yields each corner with the headings in and out."""
    (x, y), (dx, dy) = first
    while first in edges:
        x, y = x + dx, y + dy
        # Turning right first keeps apart two cells that touch only at this corner.
        onward = next(way for way in ((-dy, dx), (dx, dy), (dy, -dx)) if ((x, y), way) in edges)
        edges.remove(((x, y), onward))
        if onward != (dx, dy):
            yield (x, y), (dx, dy), onward
        dx, dy = onward


def _corner(at: _Pair, before: _Pair, after: _Pair, inset: float, radius: float) -> Corner:
    x = at[0] - inset * (before[1] + after[1])
    y = at[1] + inset * (before[0] + after[0])
    return Corner(
        (x - radius * before[0], y - radius * before[1]),
        (x, y),
        (x + radius * after[0], y + radius * after[1]),
    )


class Text(NamedTuple):
    """Centred on (x, y)."""

    words: str
    x: float
    y: float
    size: float

    @classmethod
    def fitted(cls, words: str, at: Point, size: float, room: float) -> Text:
        safe = printable(words)
        return cls(safe, *at, min(size, room / (0.68 * max(1, columns(safe)))))

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


class Figure(NamedTuple):
    """`role` names its colour. `shape` lies at the place of `piece`, or else of the board."""

    role: str
    shape: Shape
    piece: Piece | None = None
    marked: bool = False
    rule: str = ""
    """The piece's own rule, if any."""

    @property
    def loops(self) -> list[list[Corner]]:
        return outline(self.shape, *_INSET_AND_RADIUS.get(self.role, _PIECE_INSET_AND_RADIUS))

    @property
    def labels(self) -> list[Text]:
        """A label on each part of the piece, which shows that the parts belong together."""
        return list(map(_label, self.piece.at(0, 0).parts())) if self.piece else []

    @property
    def signs(self) -> list[list[Point]]:
        return rule_signs(self.shape, self.rule) if self.rule else []


class Drawing(NamedTuple):
    """One board, with its top left cell at (x, y). The caption is placed from there too."""

    x: float
    y: float
    figures: list[Figure]
    caption: Text | None


class Scene(NamedTuple):
    width: float
    height: float
    drawings: list[Drawing]
    title: str


def board_scene(board: Board, puzzle: Puzzle | None = None, caption: str = "") -> Scene:
    """One board. Given its puzzle, the goal and the pieces bound for it are marked."""
    return panels_scene([Panel(board, puzzle, caption)])


def draft_scene(board: Board, goal: Iterable[Piece], rules: Mapping[str, str]) -> Scene:
    """A board with places and rules that do not yet make a puzzle."""
    scene = board_scene(board)
    [drawing] = scene.drawings
    figures = [
        figure._replace(rule=rules.get(figure.piece.label, "")) if figure.piece else figure
        for figure in drawing.figures
    ]
    figures += [Figure("goal", place.cells) for place in goal]
    return scene._replace(drawings=[drawing._replace(figures=figures)])


def still_scene(subject: Board | Puzzle) -> Scene:
    if isinstance(subject, Board):
        return board_scene(subject)
    if needs_goal_picture(subject):
        return panels_scene(start_and_goal(subject))
    return board_scene(subject.start, subject)


def pack_scene(puzzles: Sequence[Puzzle], captions: Sequence[str]) -> Scene:
    """The puzzles share a goal, which comes last if it has to be drawn."""
    panels = [
        Panel(puzzle.start, puzzle, f"No. {number}: {caption}")
        for number, (puzzle, caption) in enumerate(zip(puzzles, captions, strict=True), 1)
    ]
    if all(map(needs_goal_picture, puzzles)):
        panels.append(start_and_goal(puzzles[0])[1])
    return panels_scene(panels)._replace(title=count(len(puzzles), "puzzle"))


def sheet_scene(result: Result) -> Scene:
    """A contact sheet of the solution. A long one is sampled evenly."""
    board, length, most = result.puzzle.start, len(result.moves) + 1, MAX_SHEET_BOARDS
    if length > most:
        most = min(most, SAMPLE_CELLS // (board.height * board.width))
    first, *rest = steps(result, evenly_spaced(length, most))
    return panels_scene([first._replace(caption=first.caption + caveat(result)), *rest])


def caveat(result: Result) -> str:
    """The end of a caption, since a picture travels without the verdict."""
    return ", not proven optimal" if result.is_unproven else ""


def panels_scene(panels: Sequence[Panel]) -> Scene:
    """Boards of one size, in rows."""
    board, puzzle = panels[0].board, panels[0].puzzle
    top = MARGIN + CAPTION_HEIGHT * any(panel.caption for panel in panels)
    width, height = board.width + 2 * MARGIN, top + board.height + MARGIN
    across = min(len(panels), max(4, round(sqrt(len(panels) * height / width))))
    spot = (board.width / 2, -MARGIN - CAPTION_HEIGHT / 3)
    drawings = [
        Drawing(
            index % across * width + MARGIN,
            index // across * height + top,
            list(_figures(panel)),
            Text.fitted(panel.caption, spot, CAPTION_SIZE, width) if panel.caption else None,
        )
        for index, panel in enumerate(panels)
    ]
    title = printable(puzzle.name if puzzle and puzzle.name else "/".join(board.rows))
    return Scene(across * width, ceil(len(panels) / across) * height, drawings, title)


def evenly_spaced(length: int, most: int) -> set[int]:
    """At most `most` of the numbers below `length`, evenly spread, with the first and the last."""
    return {index * (length - 1) // (most - 1) for index in range(most)}


def _figures(panel: Panel) -> Iterator[Figure]:
    board, puzzle = panel.board, panel.puzzle
    cells = tuple((row, col) for row in range(board.height) for col in range(board.width))
    yield Figure("tray", cells)
    # Walls are where the floor leaves the tray bare.
    yield Figure("floor", tuple(cell for cell in cells if cell not in board.walls))
    if board.gates:
        yield Figure("gate", tuple(sorted(board.gates)))
    if puzzle and has_targets(puzzle):
        yield from (Figure("goal", place.cells) for place in puzzle.goal)
    for piece, role in zip(board.pieces, roles(board, puzzle), strict=True):
        rule = puzzle.piece_rules.get(piece.label, "") if puzzle else ""
        yield Figure(role, piece.shape, piece, piece in panel.marked, rule)


def _label(part: Piece) -> Text:
    label, row, col, height, width, shape = part
    if len(shape) < height * width:
        height = width = 1  # A bent piece has its label in one cell.
    size = 0.8 if min(height, width) > 1 else 0.46
    x, y = label_spot(shape)
    return Text.fitted(label, (col + x, row + y), size, width - 0.2)


class AnimationFrame(NamedTuple):
    """Every frame's board has its pieces in the same order."""

    board: Board
    caption: str


def timeline(result: Result) -> tuple[list[AnimationFrame], bool]:
    """A frame for each cell that a piece travels, and whether pieces can glide between frames.

    They cannot in a long solution, whose frames are an even sample.
    """
    length = 1 + sum(len(move.path) for move in result.moves)
    kept = evenly_spaced(length, MAX_FRAMES)
    frames = [frame for number, frame in enumerate(_frames(result)) if number in kept]
    return frames, length <= MAX_FRAMES


def _frames(result: Result) -> Iterator[AnimationFrame]:
    def caption(number: int) -> str:
        return f"{result.metric} {number:,} of {len(result.moves):,}{caveat(result)}"

    board = result.puzzle.start
    yield AnimationFrame(board, caption(0))
    for number, (label, row, col, path) in enumerate(result.moves, 1):
        for letter in path:
            step = Move(label, row, col, letter)
            board, (row, col) = board.after(step), step.end
            yield AnimationFrame(board, caption(number))
