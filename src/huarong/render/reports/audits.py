"""An audit in words and boards, for a terminal or a notebook to lay out."""

from collections.abc import Iterator
from itertools import accumulate, starmap
from typing import NamedTuple

from huarong import formats
from huarong.puzzle import Board
from huarong.render.panel import Panel, after_move, changed, spelt
from huarong.render.words import assumptions, count
lazy from huarong.lab.report import Audit, Counterexample, Overestimate

MOST_DRAWN = 9  # boards. Of a longer proof, only the first and the last are drawn.


class Refutation(NamedTuple):
    """The evidence against one claim."""

    finding: str
    panels: list[Panel]
    notes: list[str]


def coverage(audit: Audit) -> str:
    """Which positions the verdicts are about."""
    where = f"of the set {audit.on}" if audit.is_set else f"reachable from {audit.on}"
    if audit.coverage:
        where = f"sampled within reach of {audit.on}"
    return f"{count(audit.states or 0, 'position')} {where}, counted in {audit.metric}s"


def conclusion(audit: Audit) -> str:
    if audit.reason and audit.coverage:
        return f"No verdict: {audit.heuristic} was not refuted on the {coverage(audit)}."
    if audit.reason:
        return f"Gave up, with no verdict on {audit.heuristic}: {audit.reason}."
    if not audit.admissible:
        return f"Refuted: {audit.heuristic} is not admissible on the {coverage(audit)}."
    vacuous = "" if audit.solvable else " None of them is solvable, so any heuristic would be."
    return f"Proven: {audit.heuristic} is admissible on the {coverage(audit)}.{vacuous}"


def hunt_notes(audit: Audit) -> Iterator[str]:
    """What was covered, where the space was not swept."""
    if not audit.coverage:
        return
    radius, near, solved, within_reach = audit.coverage
    yield "The space was not swept, so these counts can refute a claim, but not prove it."
    if radius is not None:
        within = count(radius, audit.metric)
        yield f"All {near:,} positions within {within} of the goal were checked exactly."
    if not within_reach:
        yield "No goal was found within reach of the start, so admissibility was not tested."
    elif audit.states != near:
        others = "The rest were" if near else "Each was"
        suspects = f", and {count(solved, 'suspect position')} solved" if solved else ""
        yield f"{others} compared with the shortest solution known{suspects}."


def yes_or_no(holds: bool | None) -> str:
    return "?" if holds is None else "yes" if holds else "no"


def claims(audit: Audit) -> list[list[str]]:
    """Each claim, whether it holds, and its count."""
    goals = audit.layers[0].positions if audit.layers else 0
    over = f"too high on {_some(audit.overestimates)} of {audit.solvable:,} solvable positions"
    drops = f"falls by more than 1 along {_some(audit.inconsistent_edges)} of {audit.edges:,} edges"
    nonzero = f"above 0 on {_some(audit.nonzero_goals)} of {count(goals, 'goal')}"
    above = count(audit.above_baseline or 0, "position")
    beside = f"above it on {above}, below on {_some(audit.below_baseline)}"
    return [
        ["admissible", yes_or_no(audit.admissible), over],
        ["consistent", yes_or_no(audit.consistent), drops],
        ["zero at the goal", yes_or_no(audit.goal_aware), nonzero],
        [f"dominates {audit.baseline}", yes_or_no(audit.dominates), beside],
    ]


def _some(number: int | None) -> str:
    return f"{number:,}" if number else "none"


def remarks(audit: Audit) -> Iterator[str]:
    """How close h comes to the truth, and what was not counted or not run."""
    yield from hunt_notes(audit)
    if audit.mean_h is not None and audit.mean_true and not audit.coverage:
        share = f"{audit.mean_h / audit.mean_true:.0%} of" if audit.mean_h < 1e9 else "against"
        yield (
            f"Mean h is {audit.mean_h:.4g}, {share} the mean true distance of "
            f"{audit.mean_true:.4g}; h is exact on {count(audit.exact or 0, 'position')}."
        )
    if audit.within_rounding:
        yield f"Excesses small enough to be rounding, and not counted: {audit.within_rounding:,}."
    yield from caveats(audit)


def caveats(*audits: Audit) -> list[str]:
    """What was assumed of the puzzle, and left out of the code."""
    statements = dict.fromkeys(statement for audit in audits for statement in audit.left_out)
    assumed = dict.fromkeys(phrase for audit in audits for phrase in audit.assumed)
    return assumptions(assumed) + [f"Not run: {statement}." for statement in statements]


def evidence(audit: Audit) -> Iterator[Refutation]:
    if short := audit.shortfall:
        finding = f"Does not dominate: here h is {short.h}, but {audit.baseline} is "
        panels = [Panel(short.board, short.puzzle, f"h = {short.h}")]
        yield Refutation(f"{finding}{short.baseline_h}.", panels, _typed(short))
    if drop := audit.inconsistency:
        move, moved = spelt(drop.board, drop.move), changed(drop.board, drop.after)
        panels = [
            Panel(drop.board, drop.puzzle, f"h = {drop.h}"),
            Panel(drop.after, drop.puzzle, f"h = {drop.h_after}", moved),
        ]
        finding = f"Not consistent: one {audit.metric}, {move}, takes h from "
        yield Refutation(f"{finding}{drop.h} to {drop.h_after}.", panels, _typed(drop))
    if audit.counterexample:
        yield _overestimate(audit.counterexample, audit.metric)


def _overestimate(found: Overestimate, metric: str) -> Refutation:
    puzzle, moves = found.puzzle, found.moves
    panels, notes = [Panel(found.board, puzzle, f"h = {found.h}")], _typed(found)
    if not moves:
        return Refutation(f"Not admissible: h is {found.h} on this goal, not 0.", panels, notes)
    made = list(zip(accumulate(moves, Board.after, initial=found.board), moves, strict=False))
    panels += [after_move(board, puzzle, f"{n}.", move) for n, (board, move) in enumerate(made, 1)]
    if len(panels) > MOST_DRAWN:
        del panels[1:-1]
        notes.append(f"moves: {', '.join(starmap(spelt, made))}")
    away = "at most " * (found.true is None) + count(len(moves), metric)
    return Refutation(
        f"Not admissible: h is {found.h}, but the goal is {away} away.", panels, notes
    )


def _typed(found: Counterexample) -> list[str]:
    """The board as text for any command, and in its author's format if that differs."""
    lines = [f"board: {formats.to_text(found.puzzle)}"]
    if found.format != "native" and (text := found.text):
        first, *rest = text.splitlines()
        heading = f"as {found.format}:"
        lines += [heading, first, *rest] if rest else [f"{heading} {first}"]
    return lines
