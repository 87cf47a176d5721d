"""The rules, stated plainly and apart from the engine, so that neither hides the other's faults."""

from collections.abc import Iterable
from dataclasses import dataclass

from huarong.puzzle import DIRECTIONS, Board, Cell, Metric, Piece, Puzzle
from huarong.puzzle.move import WAY_NAMES

OFF_THE_BOARD = "it would leave the board"
_RULES = {
    "axis": "it may slide only along its length",
    "horizontal": "it may slide only left and right",
    "vertical": "it may slide only up and down",
    "pinned": "it is pinned",
}


class IllegalMoveError(Exception):
    """A step breaks the rules."""


@dataclass(slots=True, eq=False)
class MovingPiece:
    """A piece, and where it stands now."""

    at_start: Piece
    corner: Cell
    cells: int
    barred: int
    """The cells that the piece may never enter."""
    ways: str

    @property
    def piece(self) -> Piece:
        return self.at_start.at(*self.corner)


class Referee:
    """Follows a game from the puzzle's start, and counts it in every metric.

    A set of cells is an integer with a bit for each, so a move costs the same on any board.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, start = puzzle, puzzle.start
        self._stride = start.width + 1  # a column of frame parts each row from the next
        board = [(row, col) for row in range(start.height) for col in range(start.width)]
        self._frame = (1 << self._stride * (start.height + 2)) - 1 - self._set_of(board)
        self._walls, self._gates = self._set_of(start.walls), self._set_of(start.gates)
        self.pieces = [self._start_piece(piece) for piece in start.pieces]
        self._occupied = sum(moving.cells for moving in self.pieces)
        self._named: dict[str, dict[Cell, MovingPiece]] = {}
        for moving in self.pieces:
            self._named.setdefault(moving.at_start.label, {})[moving.corner] = moving
        self.steps = self._slides = self._moves = 0
        self._last_piece: MovingPiece | None = None
        self._last_way = ""

    def _set_of(self, cells: Iterable[Cell]) -> int:
        return sum(1 << (row + 1) * self._stride + col + 1 for row, col in cells)

    def _start_piece(self, piece: Piece) -> MovingPiece:
        is_goal_piece = self.puzzle.kind(piece) in self.puzzle.goal_kinds
        barred = self._frame | self._walls | (0 if is_goal_piece else self._gates)
        cells, ways = self._set_of(piece.cells), self.puzzle.directions(piece)
        return MovingPiece(piece, (piece.row, piece.col), cells, barred, ways)

    @property
    def board(self) -> Board:
        return self.puzzle.start.with_pieces(tuple([moving.piece for moving in self.pieces]))

    @property
    def lengths(self) -> dict[Metric, int]:
        """The lengths depend on the steps made alone, not on how they were grouped into calls."""
        return {"step": self.steps, "slide": self._slides, "move": self._moves}

    def play(self, label: str, at: Cell | None, path: str) -> Cell:
        """Make a move and return its origin, or raise IllegalMoveError and change nothing.

        `at` tells pieces with the same label apart.
        """
        moving = self.find(label, at, path)
        cells = self._follow(moving, path)
        self._occupied ^= moving.cells ^ cells
        moving.cells = cells

        if moving is not self._last_piece:
            self._moves += 1
            self._last_piece, self._last_way = moving, ""
        row, col = origin = moving.corner
        for way in path:
            down, right = DIRECTIONS[way]
            row, col = row + down, col + right
            self.steps += 1
            self._slides += way != self._last_way
            self._last_way = way
        namesakes = self._named[label]
        del namesakes[moving.corner]
        moving.corner = row, col
        namesakes[moving.corner] = moving
        return origin

    def objection(self, moving: MovingPiece, path: str) -> str | None:
        """Why the piece cannot follow this path, if it cannot."""
        try:
            self._follow(moving, path)
        except IllegalMoveError as error:
            return str(error)
        return None

    def find(self, label: str, at: Cell | None, path: str) -> MovingPiece:
        namesakes = self._named.get(label)
        if not namesakes:
            raise IllegalMoveError(f"there is no piece {label!r}")
        if at:
            if at not in namesakes:
                raise IllegalMoveError(f"there is no piece {label!r} at {at[0]},{at[1]}")
            return namesakes[at]
        if len(namesakes) == 1:
            [moving] = namesakes.values()
            return moving
        able = [moving for moving in namesakes.values() if not self.objection(moving, path)]
        if len(able) > 1:
            raise IllegalMoveError(
                f"more than one {label} can go {path}; say which, as {label}@row,col"
            )
        if not able:
            raise IllegalMoveError(f"no {label} can go {path}")
        return able[0]

    def _follow(self, moving: MovingPiece, path: str) -> int:
        """The cells on which the piece ends."""
        if not path:
            raise IllegalMoveError("nothing moves")
        cells = moving.cells
        blocked = moving.barred | (self._occupied ^ cells)
        for way in path:
            if way not in moving.ways:
                raise _cannot_go(moving, way, self._rule_for(moving))
            down, right = DIRECTIONS[way]
            shift = down * self._stride + right
            cells = cells << shift if shift > 0 else cells >> -shift
            if cells & blocked:
                raise _cannot_go(moving, way, self._obstacle(cells & blocked))
        return cells

    def _rule_for(self, moving: MovingPiece) -> str:
        return _RULES[self.puzzle.piece_rules.get(moving.at_start.label, "axis")]

    def _obstacle(self, cells: int) -> str:
        if cells & self._frame:
            return OFF_THE_BOARD
        if cells & self._walls:
            return "a wall is in the way"
        for other in self.pieces:
            if cells & other.cells:
                return f"{other.at_start.label} is in the way"
        return "only a goal piece may enter a gate"


def _cannot_go(moving: MovingPiece, way: str, why: str) -> IllegalMoveError:
    if way not in WAY_NAMES:
        return IllegalMoveError(f"a path is spelt in U, D, L and R, not {way!r}")
    return IllegalMoveError(f"{moving.at_start.label} cannot go {WAY_NAMES[way]}: {why}")


def unit_of(path: str) -> Metric:
    """The first of step, slide and move in which this path is one unit."""
    return "step" if len(path) == 1 else "move" if path.strip(path[:1]) else "slide"
