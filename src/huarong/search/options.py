"""What a caller may ask of a search. A new option is declared here, and read where it acts."""

from typing import NamedTuple, TypedDict

from huarong.heuristics.specification import HeuristicLike, as_spec
from huarong.puzzle import METRICS, InputError, choose
from huarong.runtime.limits import check_limits


class Algorithm(NamedTuple):
    is_informed: bool
    is_optimal: bool
    """Given an admissible heuristic, if it takes one."""
    is_anytime: bool = False
    """If so, the best solution when a limit is reached is its answer."""


# Each is the function `search` in the module of its name, which loads on first use.
ALGORITHMS = {
    "bfs": Algorithm(is_informed=False, is_optimal=True),
    "astar": Algorithm(is_informed=True, is_optimal=True),
    "idastar": Algorithm(is_informed=True, is_optimal=True),
    "greedy": Algorithm(is_informed=True, is_optimal=False),
    "dfs": Algorithm(is_informed=False, is_optimal=False),
    "anytime": Algorithm(is_informed=False, is_optimal=True, is_anytime=True),
}
ANYTIME_SECONDS = 10  # its time limit, unless it is given one or a budget of work
MOST_BATCH = 1_000_000


class SearchOptions(TypedDict, total=False):
    """One that is left out, or None, takes its default."""

    metric: str | None
    """By default the one that is customary for the puzzle."""
    algo: str | None
    """By default the fastest way to a proven optimum; with a heuristic, A*."""
    heuristic: HeuristicLike | None
    threads: int | None
    timeout: float | None
    """In seconds."""
    max_memory: int | None
    """In bytes."""
    weight: float | None
    """For A* and IDA*: rank by g + weight * h."""
    batch: int | None
    """For A*: expand so many of the best nodes at a time."""
    seed: int | None
    """For the attempts of `anytime` and of the default search."""
    work: int | None
    """For `anytime`: stop after about so many positions, at the same point in every run."""


def checked(given: SearchOptions) -> SearchOptions:
    """The options in their own spelling. What no puzzle could make right is refused."""
    if unknown := given.keys() - SearchOptions.__optional_keys__:
        raise TypeError(f"a search takes no option {min(unknown)!r}")
    options = given.copy()
    check_limits(given.get("timeout"), given.get("max_memory"))
    if (threads := given.get("threads")) is not None and threads < 1:
        raise InputError(f"threads must be 1 or more, not {threads}")
    if (metric := given.get("metric")) is not None:
        options["metric"] = choose("metric", metric, METRICS)
    if (algo := given.get("algo")) is not None:
        options["algo"] = algo = choose("algorithm", algo, ALGORITHMS)
    if (heuristic := given.get("heuristic")) is not None:
        if algo and not (ALGORITHMS[algo].is_informed or ALGORITHMS[algo].is_anytime):
            raise InputError(f"{algo} takes no heuristic; astar, idastar, greedy and anytime do")
        options["heuristic"] = as_spec(heuristic)
    if (weight := given.get("weight")) is not None:
        if not 1 <= weight <= 1000:
            raise InputError(f"the weight must be from 1 to 1000, not {weight:g}")
        if algo not in (None, "astar", "idastar"):
            raise InputError(f"{algo} takes no weight; astar and idastar do")
    if (batch := given.get("batch")) is not None:
        if not 1 <= batch <= MOST_BATCH:
            raise InputError(f"the batch must be from 1 to {MOST_BATCH:,}, not {batch:,}")
        if algo not in (None, "astar"):
            raise InputError(f"{algo} takes no batch; only astar does")
        options["algo"] = "astar"
    if (work := given.get("work")) is not None:
        if work < 1:
            raise InputError(f"the budget of work must be 1 or more, not {work}")
        if algo != "anytime":
            raise InputError("only anytime takes a budget of work")
    elif algo == "anytime" and given.get("timeout") is None:
        options["timeout"] = ANYTIME_SECONDS
    return options
