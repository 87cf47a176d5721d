"""Is a solution legal, finished and optimal, and is its cost right?"""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from huarong.formats.reading import as_puzzle
from huarong.formats.solutions.claim import Claim, Step
from huarong.formats.solutions.grammar import ListedMove
from huarong.formats.solutions.reading import readings
from huarong.formats.solutions.text import Poll
from huarong.lab.answer_key import AnswerKey
from huarong.lab.replay import Replay
from huarong.lab.verdict import Verdict
from huarong.puzzle import Board, InputError, Move, Puzzle
from huarong.runtime.limits import GaveUp, Limits, Progress
from huarong.search.result import Result
from huarong.search.solver import solve

type Solution = str | Result | Iterable[Move] | Iterable[Board] | Iterable[str | int]


def claims_of(solution: Solution, puzzle: Puzzle, poll: Poll, notation: str | None) -> list[Claim]:
    """Text may have several readings, the most usual first."""
    if isinstance(solution, str):
        return readings(solution, puzzle, poll, notation)
    if isinstance(solution, Result):
        claim = Claim("moves", map(_step, solution.moves), metric=solution.metric)
        claim.unsolvable = solution.status == "unsolvable"
        claim.gave_up = solution.status == "gave_up"
        return [claim]
    if not isinstance(solution, Iterable) or isinstance(solution, bytes | dict | set):
        raise _not_a_solution(solution)
    items: Iterator[object] = iter(solution)
    first = next(items, "")
    items = chain([first], items)
    if isinstance(first, Move | Board):
        return [Claim("moves" if isinstance(first, Move) else "grids", map(_step, items))]
    return readings("".join(map(_line, items)), puzzle, poll, notation)


def _step(item: object) -> Step:
    if isinstance(item, Move):
        return ListedMove(item.piece, (item.row, item.col), item.path)
    if isinstance(item, Board):
        return item
    raise _not_a_solution(item)


def _line(item: object) -> str:
    if not isinstance(item, str | int):
        raise _not_a_solution(item)
    return str(item).removesuffix("\n") + "\n"


def _not_a_solution(value: object) -> TypeError:
    return TypeError(
        "a solution is a Result, the text of a file, or a sequence of moves, boards, directions "
        f"or tiles; found {type(value).__name__} {repr(value)[:60]}"
    )


COPIES = 3  # Reading a text that is all on one line holds up to so many copies of it.
SMALL_TEXT = 1 << 16  # Up to this size, a text is not counted against the memory limit.
POLL_EVERY = 500  # lines or steps between two checks of the limits


def check(
    puzzle: Puzzle | str,
    solution: Solution,
    metric: str | None = None,
    *,
    notation: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Verdict:
    """Judge a `Result`, a sequence of moves or boards, or text in any notation or only one.

    The default `metric` is the one that the solution is written in. The limits hold for the
    replay and the searches together. Text that cannot be read raises InputError.
    """
    puzzle, limits = as_puzzle(puzzle), Limits(timeout, max_memory)
    verdict = check_moves(puzzle, solution, metric, limits, max_memory, notation)

    def report(so_far: Progress) -> None:
        limits.check(so_far.depth, so_far.positions)  # the replay's time counts too
        if progress:
            progress(so_far)

    search = partial(
        solve,
        threads=threads,
        max_memory=max_memory and max_memory - _memory_of(solution) // COPIES,
        progress=report,
    )
    return AnswerKey(puzzle, verdict.metric, search, timeout).judge(verdict)


def check_moves(
    puzzle: Puzzle,
    solution: Solution,
    metric: str | None,
    limits: Limits,
    max_memory: int | None,
    notation: str | None = None,
) -> Verdict:
    """All that can be said without a search, on the reading of the text that fares best."""
    unknown = Verdict(puzzle.metric(metric), None, None, None, assumed=puzzle.assumed)
    if max_memory and _memory_of(solution) > max_memory:
        return replace(unknown, reason="reading the solution needs more memory than it may take")
    since_check = 0

    def poll(done: int) -> None:
        nonlocal since_check
        since_check += done
        if since_check > POLL_EVERY:
            since_check = 0
            limits.check(0, 0)

    verdicts, unreadable = [], None
    try:
        for claim in claims_of(solution, puzzle, poll, notation):
            try:
                verdicts.append(Replay(puzzle, claim, metric, poll).verdict())
            except InputError as error:
                unreadable = unreadable or error
            if verdicts and verdicts[-1].legal:
                return verdicts[-1]
    except GaveUp as limit:
        return replace(unknown, reason=f"{limit} during the replay")
    if unreadable:
        raise unreadable
    return min(verdicts, key=_severity)


def longest_text(max_memory: int | None) -> int | None:
    """A file need not be read past this many characters, since its replay would give up."""
    return max_memory and max(SMALL_TEXT, max_memory // COPIES)


def _memory_of(solution: Solution) -> int:
    size = sys.getsizeof(solution) if isinstance(solution, str) else 0
    return COPIES * size if size > SMALL_TEXT else 0


def _severity(verdict: Verdict) -> int:
    """An illegal step is the worst fault, then an unfinished solution, then a wrong cost."""
    if verdict.step is not None or verdict.length is None:
        return 3
    return 2 if verdict.before else 1
