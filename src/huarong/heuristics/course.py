"""A heuristic in a student's unchanged 2023 `hrd.py`, which takes that file's own objects."""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from types import ModuleType
from typing import Any

from huarong.heuristics.course_boards import board_maker
from huarong.heuristics.custom import Custom, Estimate
from huarong.heuristics.write_up import is_traditional
from huarong.puzzle import Board, InputError, Puzzle

COURSE_OBJECTS = ("board", "state", "auto")
PROGRAM_WORDS = {"read_from_file", "parse_args", "argv", "input", "stdin"}
EXITS = {"exit", "quit", "SystemExit"}
NOTHING_YET = ("parent", "prev", "move", "action", "goal")
"""Parts of the names of a constructor's arguments that are None at the start; the rest are 0."""
SO_FAR = {"g", "depth", "cost"}
"""Arguments that are 0 at the start, so that a function that gives g + h gives h."""


class Coursework(Custom):
    """`owner` is the class of a method. `takes` says what a further argument is, or is `auto`."""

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

    def for_puzzle(self, puzzle: Puzzle) -> Estimate:
        if not is_traditional(puzzle):
            raise InputError(
                f"{self.name} is course code, which knows only the 4x5 game of one 2x2, "
                "dominoes and singles"
            )
        their_board = board_maker(self.module, puzzle.start, self.name)
        takes = self._fitting(their_board(puzzle.start)) if self.takes == "auto" else self.takes
        makers = self._argument_makers(takes)

        def estimate(board: Board) -> object:
            theirs = their_board(board)
            return self.function(*[make(theirs) for make in makers])

        return estimate

    def _fitting(self, sample: object) -> str:
        """Whichever object the function makes a number of; failing that, the one that it names."""
        names_state = "state" in str(inspect.signature(self.function)).lower()
        order = ("state", "board") if names_state else ("board", "state")
        for takes in order:
            with suppress(Exception, SystemExit):
                value = self.function(*[make(sample) for make in self._argument_makers(takes)])
                if isinstance(value, Real):
                    return takes
        return order[0]

    def _argument_makers(self, takes: str) -> list[Callable[[Any], object]]:
        makers = [self._maker(self.owner.__name__, self.owner)] if self.owner else []
        further = [parameter.name for parameter in _required(self.function)[len(makers) :]]
        if len(set(further) - SO_FAR) > 1:
            raise InputError(
                f"{self.name} takes {inspect.signature(self.function)}, but can be given only a "
                f"{takes}; add a function of one argument that calls it"
            )
        if not makers and len(further) < 2:  # a lone `g` may well be a grid
            return [self._maker(takes.title())]
        return makers + [
            (lambda board: 0) if name in SO_FAR else self._maker(takes.title()) for name in further
        ]

    def _maker(self, name: str, kind: type | None = None) -> Callable[[Any], object]:
        """How to get from their Board to one of their objects, as at the start of a search."""
        if name == "Board":
            return lambda board: board
        kind = kind or getattr(self.module, name, None)
        if kind is None:
            raise InputError(f"the file of {self.name} has no class State; try --course board")
        wanted = [parameter.name.lower() for parameter in _required(kind)]
        if name == "State" and not any("board" in word for word in wanted):
            wanted[:1] = ["board"]
        makers = [self._argument(word, name) for word in wanted]
        return lambda board: kind(*[make(board) for make in makers])

    def _argument(self, word: str, of_class: str) -> Callable[[Any], object]:
        if any(part in word for part in NOTHING_YET):
            return lambda board: None
        if "board" in word:
            return self._maker("Board")
        if "state" in word and of_class != "State":
            return self._maker("State")
        if "heuristic" in word and word.endswith(("fn", "func", "function")):
            return lambda board: lambda *_: 0
        return lambda board: 0


def without_main(statements: list[ast.stmt]) -> list[ast.stmt]:
    """All but the program: what reads a puzzle or the command line, or exits, or uses what does.

    Many submissions have no `if __name__ == "__main__"`, and would search and write files.
    """
    program = set(PROGRAM_WORDS)
    definitions = [each for each in statements if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    functions = [
        (node.name, _words(node) - _locals(node))
        for definition in definitions
        for node in ast.walk(definition)
        if isinstance(node, ast.FunctionDef)
    ]
    program |= {name for name, _ in functions if name.endswith("_from_file")}
    while callers := {name for name, words in functions if words & program} - program:
        program |= callers
    kept = []
    for statement in statements:
        words = _words(statement)
        is_guarded = isinstance(statement, ast.If) and "__name__" in _words(statement.test)
        if statement in definitions or is_guarded or not words & (program | EXITS):
            kept.append(statement)
        else:
            program |= _words(statement, ast.Store)
    return kept


def _words(code: ast.AST, use: type[ast.expr_context] = ast.Load) -> set[str]:
    """The names and attributes that the code reads, or with `ast.Store`, sets."""
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(code)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, use)
    }


def _locals(function: ast.FunctionDef) -> set[str]:
    return _words(function, ast.Store) | {argument.arg for argument in function.args.args}


def _required(function: Callable[..., object]) -> list[inspect.Parameter]:
    return [
        parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.default is parameter.empty
        and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
    ]
