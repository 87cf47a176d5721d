"""What each built-in heuristic says of one position."""

from huarong.engine.memory import floats
from huarong.engine.tables import Tables
from huarong.engine.watch import GaveUp, Watch
from huarong.heuristics.registry import BUILT_INS, bind
from huarong.lab.witnesses import json_number
from huarong.puzzle import InputError, Metric, Puzzle
from huarong.web.limits import Limits
from huarong.web.workers import Pulse

# One is always 0, and the other is the distance that a hint gives.
LEFT_OUT = ("zero", "exact")


def estimates(
    puzzle: Puzzle, metric: Metric, limits: Limits, pulse: Pulse
) -> list[dict[str, object]]:
    """Those that do not apply to the puzzle are left out."""
    tables = Tables(puzzle, metric)
    key, values = tables.pack(puzzle.start.pieces), floats(1)
    found: list[dict[str, object]] = []
    for name in (name for name in BUILT_INS if name not in LEFT_OUT):
        watch = Watch(min(limits.explore_seconds, limits.seconds), limits.memory, pulse)
        try:
            bind(name, tables, watch).evaluate(key, 0, 1, values)
            found.append({"name": name, "h": json_number(values[0])})
        except (GaveUp, MemoryError):
            found.append({"name": name, "h": None})
        except InputError:
            continue
    return found
