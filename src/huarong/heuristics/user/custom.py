"""Calling a user's own heuristic function, and saying where in their code it went wrong."""

import inspect
import linecache
import reprlib
import sys
import sysconfig
from annotationlib import Format
from array import array
from collections.abc import Callable
from functools import partial
from math import inf
from numbers import Real
from pathlib import Path
from time import perf_counter
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from huarong.engine.encoding import Encoding
from huarong.engine.keys import Keys
from huarong.heuristics.base import Heuristic
from huarong.heuristics.rounding import NOISE
from huarong.puzzle import Board, InputError, Puzzle
from huarong.puzzle.tiles import is_tile_puzzle
from huarong.runtime.limits import REPORT_SECONDS, Limits

type Estimate = Callable[[Any], Any]

_LIBRARY_PATHS = (
    str(Path(__file__).parents[2]),
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    "<frozen",
    "<string>",
)


class Custom:
    """A user's function under the name that reports give it."""

    def __init__(self, function: Callable[..., object], name: str) -> None:
        self.function = function
        self.name = name

    @property
    def takes_batches(self) -> bool:
        inner = getattr(self.function, "func", None)  # of a partial
        return any(getattr(one, "takes_batches", False) for one in (self.function, inner))

    def for_puzzle(self, puzzle: Puzzle) -> Estimate:
        """The heuristic as a function of a board alone."""
        try:
            signature = signature_of(self.function)
        except ValueError:  # some functions written in C have none
            return self.function
        if "puzzle" in list(signature.parameters)[1:] and _takes(signature, 0, puzzle=0):
            return partial(self.function, puzzle=puzzle)
        if _takes(signature, 0):
            return self.function
        if _takes(signature, 0, 0):
            return lambda board: self.function(board, puzzle)
        raise InputError(
            f"{self.name} takes {signature}, but a heuristic takes (board) or (board, puzzle); "
            "--adapter can call it in another way"
        )


class Adapted(Custom):
    """The user's `adapter` calls the function in its own way."""

    def __init__(
        self,
        function: Callable[..., object],
        name: str,
        adapter: Callable[..., object],
        module: ModuleType,
    ) -> None:
        super().__init__(function, name)
        if not _takes(signature_of(adapter), 0, 0, 0):
            raise InputError("an adapter takes (heuristic, board, module), and returns h")
        self.adapter, self.module = adapter, module

    def for_puzzle(self, puzzle: Puzzle) -> Estimate:
        return lambda board: self.adapter(self.function, board, self.module)


class BoundCustom(Heuristic):
    """A user's heuristic for one puzzle. It is never assumed to be admissible or symmetric."""

    def __init__(self, custom: Custom, encoding: Encoding, limits: Limits) -> None:
        super().__init__(encoding, limits)
        self.name, self.limits = custom.name, limits
        self.function_name = custom.name.rpartition(":")[2]
        self.is_given_boards = type(custom) is Custom
        self.estimate = custom.for_puzzle(encoding.puzzle)

    def evaluate(self, keys: Keys, start: int, stop: int, values: Any) -> None:
        board_at, estimate = self.positions.board, self.estimate
        found, slow = array("d"), perf_counter() + REPORT_SECONDS
        for index in range(start, stop):
            if perf_counter() > slow:  # the search polls the limits only between batches
                self.limits.check(0, index)
            board = board_at(keys, index)
            try:
                value = estimate(board)
            except (Exception, SystemExit) as error:
                raise self.raised(error, board) from error
            try:
                found.append(value)
            except TypeError, ValueError, OverflowError:
                found.append(inf if isinstance(value, Real) and not value < 0 else -1)
            if not found[-1] >= 0:
                if not found[-1] >= -NOISE:
                    shown = reprlib.repr(value)
                    cause = f"{self.function_name} returned {shown}, not a number from 0 up"
                    raise heuristic_error(cause, where_returned(estimate, board), board)
                found[-1] = 0
        memoryview(values)[start:stop] = found

    def raised(self, error: BaseException, board: Board | None = None) -> InputError:
        cause = f"{self.function_name} raised {described(error)}"
        if self.is_given_boards and "'Board'" in str(error):
            cause += "; a Board has rows, blanks and pieces, and --adapter can give it another form"
            if is_tile_puzzle(self.encoding.puzzle):
                cause += ", as --course tuple does"
        return heuristic_error(cause, where_raised(error), board)


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """An annotation may name what is imported only for a type checker."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF)


def _takes(signature: inspect.Signature, *args: object, **named: object) -> bool:
    try:
        signature.bind(*args, **named)
    except TypeError:
        return False
    return True


class HeuristicError(InputError):
    """A user's heuristic failed: on `board`, or while its file was loading."""

    board: Board | None = None


class Place(NamedTuple):
    source: str | None = None
    line: int | None = None


def heuristic_error(cause: str, place: Place, board: Board | None = None) -> HeuristicError:
    """The error to raise, which quotes the user's line and draws the board."""
    lines = [cause]
    if place.source and place.line:
        linecache.checkcache(place.source)
        if code := linecache.getline(place.source, place.line).strip():
            lines.append(f"    {code}")
    if board is not None:
        lines += ["on this board:", *(f"    {row}" for row in board.rows)]
    error = HeuristicError("\n".join(lines), place.line, place.source)
    error.board = board
    return error


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def where_raised(error: BaseException) -> Place:
    """The deepest line that is the user's own, and not a library's."""
    places = [Place(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    return _last_in_users_code(places)


def where_returned(function: Callable[[Board], object], board: Board) -> Place:
    """Call the function again, to see which of its lines gives the value."""
    places = []

    def note(frame: FrameType, event: str, value: object) -> None:
        if event == "return":
            places.append(Place(frame.f_code.co_filename, frame.f_lineno))

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        function(board)
    except Exception, SystemExit:
        places.clear()
    finally:
        sys.setprofile(before)
    return _last_in_users_code(places)


def _last_in_users_code(places: list[Place]) -> Place:
    theirs = (
        place for place in reversed(places) if not str(place.source).startswith(_LIBRARY_PATHS)
    )
    return next(theirs, Place())
