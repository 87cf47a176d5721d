"""A verdict on a solution, in words and boards."""

from functools import reduce
from typing import NamedTuple

from huarong.formats.solutions.writing import move_list
from huarong.lab.verdict import Verdict, WastedMove
from huarong.puzzle import Board, Puzzle
from huarong.render.panel import Panel, after_move, changed, spelt
from huarong.render.words import assumptions, count, numbered

WIDTH = 80


class Explanation(NamedTuple):
    """In the order of their printing, so that the boards cannot push the verdict off the screen."""

    notes: list[str]
    panels: list[Panel]
    reasons: list[str]
    conclusion: str


def explanation(verdict: Verdict, puzzle: Puzzle) -> Explanation:
    notes = assumptions(verdict.assumed) + [f"Passed over {line}" for line in verdict.passed_over]
    panels, reasons = _illegal_step(verdict, puzzle), []
    if waste := verdict.wasted:
        panels, reasons = (
            _alternatives(waste, verdict.metric, puzzle),
            [_loss(waste, verdict.metric)],
        )
    elif verdict.way:
        end = reduce(Board.after, verdict.way, puzzle.start)
        panels = [Panel(puzzle.start, puzzle, "the start"), Panel(end, puzzle, "the end")]
        moves = move_list(puzzle.start, verdict.way).splitlines()
        reasons = ["A shortest way through:", numbered(moves, WIDTH), ""]
    elif verdict.remaining:
        left, whole = count(verdict.remaining, verdict.metric), verdict.best
        start = "." if whole is None else f", and {whole:,} from the start."
        reasons = [f"The goal is {left} from the last legal board{start}"]
    return Explanation(notes, panels, reasons, conclusion(verdict))


def conclusion(verdict: Verdict) -> str:
    if verdict.fault:
        return f"Wrong: {verdict.fault}."
    if verdict.legal is None:
        return f"Gave up before finding whether it is right: {verdict.reason}."
    if verdict.length is None:
        return "Right: this puzzle is proven unsolvable."
    length = count(verdict.length, verdict.metric)
    if verdict.optimal is None:
        return f"Legal: {length}. Whether that is optimal is not known: {verdict.reason}."
    if verdict.optimal:
        return f"Legal and optimal: {length}."
    return f"Legal, but not optimal: {length}, where {verdict.best} will do."


def _illegal_step(verdict: Verdict, puzzle: Puzzle) -> list[Panel]:
    """The last good board, and what the file shows next."""
    before, after, step = verdict.before, verdict.after, verdict.step
    if before is None:
        return []
    panels = [Panel(before, puzzle, "the end" if step is None else _before(step, "step"))]
    if after is not None:
        bad = f"step {step}" if step else "first grid"
        panels.append(Panel(after, puzzle, bad, changed(before, after)))
    return panels


def _alternatives(waste: WastedMove, metric: str, puzzle: Puzzle) -> list[Panel]:
    board = waste.before
    panels = [Panel(board, puzzle, _before(waste.number, metric))]
    ways = (f"{metric} {waste.number}:", waste.move), ("better:", waste.better)
    return panels + [after_move(board, puzzle, name, move) for name, move in ways if move]


def _loss(waste: WastedMove, metric: str) -> str:
    move = spelt(waste.before, waste.move)
    first = f"The first wasted {metric} is number {waste.number}, {move}"
    if waste.better is None:
        return f"{first}: the puzzle was already solved."
    better = f"{spelt(waste.before, waste.better)} leaves {waste.left - 1}"
    return f"{first}: it leaves {waste.left_after} to go, where {better}."


def _before(number: int, unit: str) -> str:
    return f"after {unit} {number - 1}" if number > 1 else "the start"
