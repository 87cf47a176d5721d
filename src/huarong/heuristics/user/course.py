"""A heuristic in a student's unchanged `hrd.py`, which takes that file's own objects."""

import builtins
import inspect
import io
import os
import re
import weakref
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from numbers import Real
from pathlib import Path
from tempfile import mkstemp
from types import ModuleType
from typing import Any, NamedTuple

from huarong.formats import load, write
from huarong.formats.csc384 import ARROWS
from huarong.formats.tiles import has_numbered_tiles
from huarong.heuristics.user.custom import (
    Custom,
    Estimate,
    described,
    heuristic_error,
    signature_of,
    where_raised,
)
from huarong.puzzle import SINGLE, SQUARE, TALL, WIDE, Board, InputError, Puzzle
from huarong.puzzle.tiles import is_tile_puzzle

READER = "read_from_file"
STARTER_CLASSES = ("Piece", "Board", "State")
SIZE_NAMES = {"n", "size", "side", "width", "cols"}
"""A second argument with one of these names wants the board's size, not its goal."""


def names_goal(argument: str) -> bool:
    words = ("goal", "target", "final", "dest", "solved", "solution")
    return any(word in argument.lower() for word in words) or argument.startswith("end")


def required_parameters(
    function: Callable[..., object], has_goal: bool = False
) -> list[inspect.Parameter]:
    """The parameters with no default, and any for the goal that defaults to None."""
    needed = _without_default(function)
    spare = list(signature_of(function).parameters.values())[len(needed) :][:1]
    return needed + [
        one
        for one in spare
        if has_goal
        and one.default is None
        and one.kind <= one.POSITIONAL_OR_KEYWORD
        and names_goal(one.name)
    ]


def _without_default(function: Callable[..., object]) -> list[inspect.Parameter]:
    return [
        parameter
        for parameter in signature_of(function).parameters.values()
        if parameter.default is parameter.empty
        and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
    ]


def is_numbered(puzzle: Puzzle) -> bool:
    return has_numbered_tiles(puzzle.start) and is_tile_puzzle(puzzle)


def flat(board: Board) -> tuple[int, ...]:
    cells, width = [0] * (board.height * board.width), board.width
    for label, row, col, _, _, _ in board.pieces:
        cells[row * width + col] = int(label)
    return tuple(cells)


class OfFlatTuple(Custom):
    """A heuristic that takes the tiles as a flat tuple, with 0 for the gap."""

    def for_puzzle(self, puzzle: Puzzle) -> Estimate:
        if not is_numbered(puzzle):
            raise InputError(
                f"{self.name} takes a flat tuple, which holds only the tiles 1 to N and one gap; "
                "name such a puzzle, as with --on eight-puzzle"
            )
        function = self.function
        names = [one.name.lower() for one in required_parameters(function, has_goal=True)]
        if len(names) < 2:
            return lambda board: function(flat(board))
        if len(names) > 2 or SIZE_NAMES.intersection(names):
            raise InputError(
                f"{self.name} takes {signature_of(function)}, but can be given only the tiles "
                "and their goal; --adapter can call it in another way"
            )
        goal = flat(puzzle.start.with_pieces(puzzle.goal))
        if names_goal(names[0]):
            return lambda board: function(goal, flat(board))
        return lambda board: function(flat(board), goal)


class StudentBoards(NamedTuple):
    """A position as objects of the student's own Board class."""

    board: Any
    goal: Any
    """A Board in 2024, and None in 2023."""


type BoardMaker = Callable[[Board], StudentBoards]

_MARKS_OF_SHAPE = {
    shape: [(5 * row + col, mark) for (row, col), mark in zip(shape, marks, strict=True)]
    for shape, marks in ARROWS.spellings.items()
}


def board_maker(module: ModuleType, puzzle: Puzzle, name: str) -> BoardMaker:
    """The fastest way to make the student's Boards that works on the puzzle's start."""
    goal = _goal_board(puzzle, name)
    ways: list[Callable[[ModuleType, Board | None], BoardMaker]] = []
    if hasattr(module, "Board") and hasattr(module, "Piece") and not hasattr(module, READER):
        ways.append(_from_pieces)
    if reader_of(module):
        ways += [_read_from_memory, _read_from_disk]
    if not ways:
        raise InputError(
            f"the file of {name} has neither read_from_file nor the classes Board and Piece, "
            "so it is not from the starter code of 2023 or 2024; say how to call it with --adapter"
        )
    for way in ways:
        make = way(module, goal)
        try:
            boards = make(puzzle.start)
        except (Exception, SystemExit) as error:
            failure = error
        else:
            _refuse_another_year(boards, goal, name)
            return make
    year = "2024" if goal else "2023"
    cause = f"making a Board for {name}, as in {year}, raised {described(failure)}"
    cause += "; for a file of another year, use --adapter"
    raise heuristic_error(cause, where_raised(failure), puzzle.start) from failure


def _goal_board(puzzle: Puzzle, name: str) -> Board | None:
    if puzzle.is_traditional:
        return None
    try:
        write(puzzle, "csc384-2024")
    except InputError:
        advice = "; for a flat tuple of tiles, use --course tuple" * is_numbered(puzzle)
        raise InputError(
            f"{name} is course code, which knows only the 4x5 game of 2023, and the boards of "
            f"2024 that are 4 wide and have a full goal{advice}"
        ) from None
    return puzzle.start.with_pieces(puzzle.goal)


def _refuse_another_year(boards: StudentBoards, goal: Board | None, name: str) -> None:
    """Either year's reader takes the other's file, and makes a wrong board of it."""
    if goal and boards.goal is None:
        raise InputError(
            f"this puzzle has a goal board, as in 2024, but the file of {name} reads one board, "
            "as in 2023; name a 4x5 puzzle with no goal, or the set standard"
        )
    if not goal and boards.goal is not None and not getattr(boards.goal, "pieces", None):
        raise InputError(
            f"the file of {name} reads a goal board, as in 2024; name a puzzle that has one, "
            "as with --on FILE"
        )


def reader_of(module: ModuleType) -> Any:
    """The starter code's reader, or the only function with a name like it."""
    alike = [one for name, one in vars(module).items() if name.endswith("_from_file")]
    return vars(module).get(READER) or (alike[0] if len(alike) == 1 else None)


def _text(board: Board) -> str:
    """What `ARROWS.write` gives, but quick enough for millions of boards."""
    page = list("....\n" * board.height)
    for _, row, col, _, _, shape in board.pieces:
        for offset, mark in _MARKS_OF_SHAPE[shape]:
            page[5 * row + col + offset] = mark
    return "".join(page)


def _below(goal: Board | None) -> str:
    return "" if goal is None else "\n" + _text(goal)


class _VirtualFile(str):
    """The name of a file that exists only as `text`."""

    text: str


def _open(file: Any, *args: Any, **settings: Any) -> Any:
    if isinstance(file, _VirtualFile):
        return io.StringIO(file.text)
    return builtins.open(file, *args, **settings)  # noqa: PTH123


def _read_from_memory(module: ModuleType, goal: Board | None) -> BoardMaker:
    """The starter code calls `open`, and a name in the module comes before the built-in one."""
    vars(module).setdefault("open", _open)
    read, rest = reader_of(module), _below(goal)

    def make(board: Board) -> StudentBoards:
        file = _VirtualFile("<board>")
        file.text = _text(board) + rest
        return _boards_in(read(file))

    return make


def _read_from_disk(module: ModuleType, goal: Board | None) -> BoardMaker:
    handle, path = mkstemp(prefix="huarong-", suffix=".txt")
    read, rest = reader_of(module), _below(goal)

    def make(board: Board) -> StudentBoards:
        os.lseek(handle, 0, os.SEEK_SET)
        os.write(handle, (_text(board) + rest).encode())  # always as long as the last
        return _boards_in(read(path))

    weakref.finalize(make, _remove, handle, path)
    return make


def _remove(handle: int, path: str) -> None:
    os.close(handle)
    Path(path).unlink(missing_ok=True)


def _boards_in(read: Any) -> StudentBoards:
    """Some readers return States, or the Boards with other things."""
    items = read if isinstance(read, tuple | list) else [read]
    found = [one for one in items if type(one).__name__ in ("Board", "State")] or [read]
    boards = [getattr(one, "board", one) if type(one).__name__ == "State" else one for one in found]
    return StudentBoards(boards[0], next((one for one in boards if one is not boards[0]), None))


def _from_pieces(module: ModuleType, goal: Board | None) -> BoardMaker:
    """Make Boards with the constructors of the starter code."""
    orientations = {WIDE: "h", TALL: "v"}

    def convert(board: Board) -> Any:
        pieces = [
            module.Piece(shape == SQUARE, shape == SINGLE, col, row, orientations.get(shape))
            for row, col, shape in sorted((p.row, p.col, p.shape) for p in board.pieces)
        ]
        return module.Board(board.height, pieces) if goal else module.Board(pieces)

    return lambda board: StudentBoards(convert(board), goal and convert(goal))


type ArgumentMaker = Callable[[StudentBoards], object]

NONE_AT_START = ("parent", "prev", "move", "action", "goal")
"""Parts of the names of a constructor's arguments that are None at the start of a search."""
ZERO_AT_START = {"g", "depth", "cost"}
"""A heuristic's arguments that are given 0, so that a function that gives g + h gives h."""
PATH_COST = re.compile(r"depth|cost|step|moves|level|^g(_|n$|val|score|$)")
"""A constructor's arguments that are 0 at the start."""


class Coursework(Custom):
    """A heuristic that takes the student's own objects.

    `owner` is its class, if it is a method. `takes` is `board`, `state` or `auto`.
    """

    def __init__(
        self,
        function: Callable[..., object],
        name: str,
        module: ModuleType,
        owner: type | None,
        takes: str,
    ) -> None:
        super().__init__(function, name)
        self.module, self.owner, self.takes = module, owner, takes
        self._has_goal = False
        """In 2024, a puzzle has a goal board."""
        self._placeholder = 0
        """Stands for a constructor's argument whose real value only the program knows."""
        self._placeholder_arguments: set[str] = set()

    def for_puzzle(self, puzzle: Puzzle) -> Estimate:
        if self.takes == "auto" and self.owner is None and is_numbered(puzzle):
            return OfFlatTuple(self.function, self.name).for_puzzle(puzzle)
        make_boards = board_maker(self.module, puzzle, self.name)
        self._has_goal = not puzzle.is_traditional
        takes = self.takes
        kinds = (
            self._argument_kinds(make_boards, puzzle.start) if takes == "auto" else (takes, takes)
        )
        makers = self._argument_makers(*kinds)

        def estimate(board: Board) -> object:
            boards = make_boards(board)
            return self.function(*[make(boards) for make in makers])

        far_from_goal = (puzzle if self._has_goal else load("classic")).start
        self._refuse_if_placeholder_matters(estimate, far_from_goal)
        return estimate

    def _refuse_if_placeholder_matters(self, estimate: Estimate, board: Board) -> None:
        """A weight of 0, say, would make any heuristic admissible."""
        values = []
        if self._placeholder_arguments:
            with suppress(Exception, SystemExit):
                for self._placeholder in (0, 0, 7):
                    values.append(estimate(board))
        self._placeholder = 0
        if len(values) == 3 and values[0] == values[1] != values[2]:
            arguments = " or ".join(sorted(self._placeholder_arguments))
            raise InputError(
                f"{self.name} depends on what its program passes as {arguments}; "
                "give that a default, or use --adapter"
            )

    def _argument_kinds(self, make_boards: BoardMaker, sample: Board) -> tuple[str, str]:
        """Whether the position, and the goal, are each passed as a `board` or a `state`.

        The first choice that gives a number wins; failing that, the signature decides.
        """
        names_state = "state" in str(signature_of(self.function)).lower()
        order = ("state", "board") if names_state else ("board", "state")
        for kinds in product(order, order):
            with suppress(Exception, SystemExit):
                boards = make_boards(sample)
                value = self.function(*[make(boards) for make in self._argument_makers(*kinds)])
                if isinstance(value, Real):
                    return kinds
        return order[0], order[0]

    def _argument_makers(self, takes: str, goal_takes: str) -> list[ArgumentMaker]:
        makers = [self._maker(self.owner.__name__, self.owner)] if self.owner else []
        further = [
            one.name for one in required_parameters(self.function, self._has_goal)[len(makers) :]
        ]
        goal = self._goal_among(further)
        if len(set(further) - ZERO_AT_START - {goal}) > 1:
            raise InputError(
                f"{self.name} takes {signature_of(self.function)}, but can be given only a "
                f"{takes}{' and its goal' * self._has_goal}; --adapter can call it in another way"
            )
        if not makers and len(further) < 2:  # a lone `g` may well be a grid
            return [self._maker(takes.title())]
        for name in further:
            if name == goal:
                # Unless `auto` has tried them, its name is the better guide.
                named = [kind for kind in ("board", "state") if kind in name.lower()]
                kind = named[0] if named and self.takes != "auto" else goal_takes
                makers.append(_of_goal(self._maker(kind.title())))
            else:
                makers.append(
                    (lambda boards: 0) if name in ZERO_AT_START else self._maker(takes.title())
                )
        return makers

    def _goal_among(self, arguments: list[str]) -> str | None:
        """The argument that is named like a goal; or else the second board, counting `self`."""
        boards = [name for name in arguments if name not in ZERO_AT_START]
        is_own_board = self.owner is not None and self.owner.__name__ == "Board"
        second = boards[-1:] if len(boards) + is_own_board == 2 else []
        return next(iter([*filter(names_goal, boards), *second]), None) if self._has_goal else None

    def _maker(self, name: str, kind: type | None = None) -> ArgumentMaker:
        """How to make an object of the student's class `name`, as at the start of a search."""
        if name == "Board":
            return lambda boards: boards.board
        kind = kind or getattr(self.module, name, None)
        if kind is None:
            raise InputError(f"the file of {self.name} has no class State; try --course board")
        wanted = [one.name.lower() for one in required_parameters(kind, self._has_goal)]
        if name == "State" and not any("board" in one and not names_goal(one) for one in wanted):
            wanted[:1] = ["board"]
        makers = [self._argument(word, name) for word in wanted]
        return lambda boards: kind(*[make(boards) for make in makers])

    def _argument(self, word: str, of_class: str) -> ArgumentMaker:
        if self._has_goal and names_goal(word):
            is_state = "state" in word and of_class != "State"
            return _of_goal(self._maker("State" if is_state else "Board"))
        if any(part in word for part in NONE_AT_START):
            return lambda boards: None
        if "board" in word:
            return self._maker("Board")
        if "state" in word and of_class != "State":
            return self._maker("State")
        if "heuristic" in word and word.endswith(("fn", "func", "function")):
            return lambda boards: lambda *_: 0
        if PATH_COST.search(word):
            return lambda boards: 0
        self._placeholder_arguments.add(f"{of_class}'s {word}")
        return lambda boards: self._placeholder


def _of_goal(make: ArgumentMaker) -> ArgumentMaker:
    return lambda boards: make(StudentBoards(boards.goal, boards.goal))
