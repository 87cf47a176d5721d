"""A heuristic as it was asked for, before it meets a puzzle. Its spelling is parsed here, once."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial, update_wrapper
from importlib import import_module

from huarong.engine.encoding import Encoding
from huarong.heuristics.base import Heuristic
from huarong.heuristics.simple import goal_pieces_go_one_cell
from huarong.heuristics.user.options import Adapter, FileOptions
from huarong.puzzle import InputError, choose
from huarong.runtime.limits import Limits
lazy from huarong.heuristics.combined import Greatest
lazy from huarong.heuristics.patterns import sum_of_patterns
lazy from huarong.heuristics.user.batched import BoundBatched
lazy from huarong.heuristics.user.custom import BoundCustom, Custom
lazy from huarong.heuristics.user.loader import load_heuristic

# Each is a class, or a function that makes one, in this package, whose module loads on first use.
BUILT_INS = {
    "zero": "simple.Zero",
    "misplaced": "simple.Misplaced",
    "manhattan": "simple.Manhattan",
    "linear-conflict": "linear_conflict.LinearConflict",
    "blocking": "blocking.Blocking",
    "gap": "write_ups.Gap",
    "gap-literal": "write_ups.GapLiteral",
    "goal-blockers": "write_ups.GoalBlockers",
    "goal-occupied": "write_ups.GoalOccupied",
    "corridor": "write_ups.Corridor",
    "corridor-literal": "write_ups.CorridorLiteral",
    "adjacent": "write_ups.Adjacent",
    "route": "route.route",
    "pattern": "patterns.automatic",
    "exact": "exact.Exact",
}


def maker_of(name: str) -> Callable[[Encoding, Limits], Heuristic]:
    module, _, kind = BUILT_INS[name].rpartition(".")
    return getattr(import_module(f"huarong.heuristics.{module}"), kind)  # type: ignore[no-any-return]


def instant_ones(encoding: Encoding) -> dict[str, Heuristic]:
    """The built-ins that fit this puzzle and say something of it, and build at once."""
    found = {}
    for name in BUILT_INS:
        if name not in ("zero", "pattern", "exact"):
            with suppress(InputError):
                found[name] = maker_of(name)(encoding, Limits())
    return found


def usual_choice(encoding: Encoding, must_be_admissible: bool) -> str:
    """The built-in for a search that names none."""
    if must_be_admissible and not goal_pieces_go_one_cell(encoding):
        return "zero"
    return "goal-blockers" if encoding.puzzle.is_traditional else "manhattan"


class HeuristicSpec:
    name: str
    """What reports call it."""
    runs_users_code = False
    course: str | None = None
    """What course code is given in place of a Board."""

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        """Make it for one puzzle and metric, or refuse the puzzle. No table is built yet."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name


type HeuristicLike = str | HeuristicSpec | Callable[..., object]
"""A built-in's name, `FILE.py:FUNCTION`, or a function of a board and, if it likes, the puzzle."""


class BuiltIn(HeuristicSpec):
    def __init__(self, name: str) -> None:
        self.name = choose("heuristic", name, BUILT_INS)

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        return maker_of(self.name)(encoding, limits)


class Pattern(HeuristicSpec):
    """A pattern database, or the sum of several, each given by what it keeps.

    `Pattern(["A", "E", "."])` keeps two pieces and the empty cells, as does `Pattern("A,E,.")`.
    A size such as `1x2` keeps each piece of that height and width.
    """

    def __init__(self, *tables: str | Iterable[object]) -> None:
        listed = [
            table.replace(",", " ").split() if isinstance(table, str) else table for table in tables
        ]
        self.tables = [[str(name) for name in names] for names in listed]
        if not self.tables or not all(self.tables):
            raise InputError("name the pieces that each pattern keeps, as in pattern:A,E,.")
        self.name = "pattern:" + "+".join(map(",".join, self.tables))

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        return sum_of_patterns(self.tables, self.name, encoding, limits)


class Maximum(HeuristicSpec):
    """The greatest of several heuristics, each anything that `solve` takes as one."""

    def __init__(self, *parts: HeuristicLike) -> None:
        self.parts = [as_spec(part) for part in parts]
        if not parts:
            raise InputError("max takes heuristics between commas, as in max(gap,pattern)")
        self.name = f"max({','.join(part.name for part in self.parts)})"
        self.runs_users_code = any(part.runs_users_code for part in self.parts)
        self.course = next((part.course for part in self.parts if part.course), None)

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        return Greatest(encoding, limits, [part.bind(encoding, limits) for part in self.parts])


class UsersFile(HeuristicSpec):
    """`FILE.py:FUNCTION`."""

    runs_users_code = True

    def __init__(self, spelling: str, options: FileOptions) -> None:
        self.name, self.options = spelling, options.checked()
        self.course = self.options.course

    @property
    def file(self) -> str:
        return self.name if self.name.lower().endswith(".py") else self.name.rpartition(":")[0]

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        return _bound(
            load_heuristic(self.name, self.options, encoding.puzzle, limits), encoding, limits
        )


class UsersFunction(HeuristicSpec):
    runs_users_code = True

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        named = getattr(function, "func", function)  # a partial has no name of its own
        self.name = str(getattr(named, "__name__", type(named).__name__))

    def bind(self, encoding: Encoding, limits: Limits) -> Heuristic:
        return _bound(Custom(self.function, self.name), encoding, limits)


def batched(function: Callable[..., object]) -> Callable[..., object]:
    """Mark a heuristic that takes a NumPy array of boards, and returns a number for each."""
    marked = update_wrapper(partial(function), function)
    vars(marked)["takes_batches"] = True
    return marked


def _bound(custom: Custom, encoding: Encoding, limits: Limits) -> Heuristic:
    if custom.takes_batches:
        return BoundBatched(custom, encoding, limits)
    return BoundCustom(custom, encoding, limits)


def as_spec(heuristic: HeuristicLike, options: FileOptions | None = None) -> HeuristicSpec:
    """The `options` go with each file that it names."""
    if isinstance(heuristic, HeuristicSpec):
        return heuristic
    if callable(heuristic):
        return UsersFunction(heuristic)
    if not isinstance(heuristic, str):
        raise InputError(f"a heuristic is a name or a function, not {heuristic!r}")
    if heuristic in BUILT_INS:
        return BuiltIn(heuristic)
    if found := re.fullmatch(r"\s*pattern\s*:(.*)", heuristic, re.IGNORECASE):
        return Pattern(*found[1].split("+"))
    if found := re.fullmatch(r"\s*max\s*\((.*)\)\s*", heuristic, re.IGNORECASE):
        parts = _arguments(found[1])
        return Maximum(*[as_spec(part, options) for part in parts] if all(parts) else [])
    if re.match(r"\s*max\s*($|[(:])(?!\d+\)\.py)", heuristic, re.IGNORECASE):  # max(1).py is a file
        raise InputError(f"write a maximum as 'max(gap,pattern)', in quotes, not {heuristic!r}")
    if re.fullmatch(r".*\.py(:[^:]*)?", heuristic, re.IGNORECASE | re.DOTALL):
        return UsersFile(heuristic, options or FileOptions())
    if ":" in heuristic:
        raise InputError(f"unknown heuristic {heuristic!r}; name your own as FILE.py:FUNCTION")
    return BuiltIn(heuristic)


def from_course(
    heuristic: HeuristicLike,
    course: str | None = None,
    *,
    main: str | None = None,
    adapter: Adapter | None = None,
) -> HeuristicSpec:
    """A file's heuristic with its options, in the form that `solve` takes."""
    return as_spec(heuristic, FileOptions(course, main, adapter))


def _arguments(text: str) -> list[str]:
    """Split at the commas that are neither inside brackets nor among a pattern's pieces."""
    arguments: list[str] = []
    for word in text.split(","):
        last = arguments[-1] if arguments else ""
        is_heuristic = word.strip().lower() in BUILT_INS or ":" in word or "(" in word
        is_piece = re.match(r"\s*pattern\s*:", last, re.IGNORECASE) and not is_heuristic
        if is_piece or last.count("(") > last.count(")"):
            arguments[-1] += f",{word}"
        else:
            arguments.append(word)
    return [argument.strip() for argument in arguments]
