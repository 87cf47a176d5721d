"""From what a user names to a heuristic that is ready for one puzzle."""

from importlib import import_module
from typing import TypeAlias

from huarong.engine.tables import Tables
from huarong.engine.watch import Watch
from huarong.heuristics.base import Heuristic
from huarong.heuristics.manhattan import goal_pieces_go_one_cell
from huarong.heuristics.write_up import is_traditional
from huarong.puzzle import choose

HeuristicLike: TypeAlias = str

# Each is a class in the module of its name, which loads on first use.
BUILT_INS = {
    "zero": "Zero",
    "manhattan": "Manhattan",
    "gap": "Gap",
    "gap-literal": "GapLiteral",
    "goal-blockers": "GoalBlockers",
    "goal-occupied": "GoalOccupied",
    "corridor": "Corridor",
    "corridor-literal": "CorridorLiteral",
    "adjacent": "Adjacent",
}


def bind(heuristic: HeuristicLike, tables: Tables, watch: Watch) -> Heuristic:
    name = choose("heuristic", heuristic, BUILT_INS)
    module = import_module(f"huarong.heuristics.{name.replace('-', '_')}")
    built_in: type[Heuristic] = getattr(module, BUILT_INS[name])
    return built_in(tables, watch)


def safe_choice(tables: Tables) -> str:
    """A built-in that is known to be admissible for this puzzle and metric."""
    if not goal_pieces_go_one_cell(tables.puzzle, tables.metric):
        return "zero"
    return "goal-blockers" if is_traditional(tables.puzzle) else "manhattan"
