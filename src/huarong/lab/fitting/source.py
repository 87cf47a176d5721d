"""A fitted heuristic as a Python file."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import wrap
from typing import Any, Protocol

from huarong.formats import to_text
from huarong.heuristics.specification import HeuristicSpec, Maximum, UsersFile, UsersFunction
from huarong.heuristics.user.custom import Custom
from huarong.lab.fitting.dataset import Column, Dataset, Feature
from huarong.lab.fitting.features import feature
from huarong.puzzle import Board, InputError
from huarong.runtime.limits import Limits
from huarong.runtime.system import expand_home
lazy from huarong.heuristics.user.loader import load_heuristic

WIDTH = 98  # of a comment's text


class Formula(Protocol):
    """A table, weights or rules."""

    @property
    def form(self) -> str: ...

    @property
    def size(self) -> int:
        """How many entries, terms or `return`s it has."""

    @property
    def features(self) -> list[Feature]: ...

    def values(self, count: int) -> Column: ...

    def constants(self) -> Iterator[str]:
        """The lines that go above `estimate`."""

    def body(self) -> Iterator[str]:
        """The lines that return h, once each feature is in a variable of its name."""


class Source:
    """The file's text. The way to a user's features depends on the folder that it is written to."""

    def __init__(self, dataset: Dataset, formula: Formula, order: list[Feature]) -> None:
        scope = dataset.experiment.scope
        self._metric, self._puzzle = dataset.experiment.metric, dataset.puzzles[0]
        self._on = scope.name if scope.is_set else to_text(self._puzzle)
        names = {feature.name for feature in formula.features}
        used = [feature for feature in order if feature.name in names]
        self._functions = {
            spec: dataset.new_name(f"{spec.name.rpartition('.py:')[2]}_of")
            for spec in dict.fromkeys(feature.spec for feature in used if feature.spec)
        }
        self._proof = list(_proof(dataset, bool(self._functions)))
        self._code = list(self._lines(dataset, formula, used))

    def text(self, path: str | os.PathLike[str] | None = None) -> str:
        """For a file at this path; by default, one in the current folder."""
        folder = Path(path or "heuristic.py").resolve().parent
        calls = [self._function_line(*each, folder) for each in self._functions.items()]
        imports = ["from math import inf"] * any(re.search(r"\binf[,:)]", s) for s in self._code)
        imports += [line for line in calls if line.startswith("from ")]
        if calls := [line for line in calls if line not in imports]:
            imports += ["import huarong", ""]
        head = imports + calls
        code = self._code if self._code[0] else self._code[1:]
        return "\n".join([*self._proof, *["", *head] * bool(head), "", *code]) + "\n"

    def function(self) -> Callable[[Board], float]:
        """The file's `estimate`, with no file."""
        names: dict[str, Any] = {"inf": float("inf")}
        for spec, name in self._functions.items():
            names[name] = self._plain(spec) or feature(spec, self._on, self._metric)
        exec(compile("\n".join(self._code), "<fitted heuristic>", "exec"), names)
        estimate: Callable[[Board], float] = names["estimate"]
        return estimate

    def _lines(self, dataset: Dataset, formula: Formula, used: list[Feature]) -> Iterator[str]:
        stock = {one.name: dataset.stock.features[one.name] for one in used if one.spec is None}
        variables = dataset.stock.with_setup(stock)
        capitals = [name for name in variables if name.isupper()]
        dicts: dict[HeuristicSpec, str] = {}
        for one in used:
            if one.spec is None:
                continue
            value = f"{self._functions[one.spec]}(board)"
            if one.key is not None:
                if one.spec not in dicts:
                    dicts[one.spec] = dataset.new_name("values")
                    variables[dicts[one.spec]] = value
                value = f"{dicts[one.spec]}[{one.key!r}]"
            # Any other type of number might be rounded otherwise than it was in the proof.
            variables[one.name] = f"{'float' if one.values.dtype.kind == 'f' else 'int'}({value})"
        constants = [f"{name} = {variables.pop(name)}" for name in capitals]
        yield from [*constants, *formula.constants(), "", "", "def estimate(board):"]
        yield from (f"    {name} = {expression}" for name, expression in variables.items())
        yield from [""] * bool(variables)
        yield from (f"    {line}" for line in formula.body())

    def _plain(self, spec: HeuristicSpec) -> Callable[..., object] | None:
        """A user's function, if it can simply be called with a board."""
        if isinstance(spec, UsersFunction):
            custom = Custom(spec.function, spec.name)
        elif isinstance(spec, UsersFile) and not any(spec.options):
            custom = load_heuristic(spec.name, spec.options, self._puzzle, Limits())
        else:
            return None
        is_plain = not custom.takes_batches and custom.for_puzzle(self._puzzle) is custom.function
        return custom.function if is_plain else None

    def _function_line(self, spec: HeuristicSpec, name: str, folder: Path) -> str:
        """An import where that will do; and otherwise a call of `huarong.feature`."""
        spelling, arguments = _spelling(spec, folder), [repr(self._on), repr(self._metric)]
        module, _, function = spelling.partition(".py:")
        is_importable = module.isidentifier() and function.isidentifier()
        is_importable &= module not in (*sys.stdlib_module_names, "huarong")
        if is_importable and self._plain(spec):
            return f"from {module} import {function} as {name}"
        if spec.runs_users_code:
            arguments.append("beside=__file__")
        if isinstance(spec, UsersFile):
            course, main, adapter = spec.options[:3]
            adapter = adapter and _spelling(adapter, folder)
            given = {"course": course, "main": main, "adapter": adapter}
            arguments += [f"{key}={value!r}" for key, value in given.items() if value]
        return f"{name} = huarong.feature({spelling!r}, {', '.join(arguments)})"


def _spelling(given: object, folder: Path) -> str:
    """How to name a heuristic or an adapter from this folder."""
    if isinstance(given, Maximum) and given.runs_users_code:
        raise InputError("to save this fit, give the parts of max(...) as separate features")
    if isinstance(given, HeuristicSpec) and not given.runs_users_code:
        return given.name
    if isinstance(given, UsersFile | str):
        file, _, name = str(given).rpartition(":")
    else:
        function = getattr(given, "function", given)
        module = sys.modules.get(getattr(function, "__module__", ""))
        file, name = getattr(module, "__file__", None) or "", getattr(function, "__name__", "")
        if not file.endswith(".py") or getattr(module, name, None) is not function:
            cause = f"a saved heuristic cannot call {name or 'this feature'}"
            raise InputError(f"{cause}; define it at the top level of a .py file")
    return f"{Path(os.path.relpath(expand_home(file).resolve(), folder)).as_posix()}:{name}"


def _proof(dataset: Dataset, calls_others: bool) -> Iterator[str]:
    scope, metric = dataset.experiment.scope, dataset.experiment.metric
    where = f"of the set {scope.name}" if scope.is_set else f"reachable from {scope.name!r}"
    text = (
        f"It is admissible on the {len(dataset):,} positions {where}, counted in {metric}s. "
        "That is proven by checking every one of them, not by an argument, so it holds nowhere else"
        f"{', and only while the features that it calls are unchanged' * calls_others}. "
        "It may be inconsistent, so A* must reopen a position when it finds a shorter way there."
    )
    yield from ("# A heuristic made by `huarong fit`.", "#")
    yield from (f"# {line}" for line in wrap(text, WIDTH, break_on_hyphens=False))
