"""From a draft to a level worth playing."""

from dataclasses import replace
from typing import NamedTuple

from huarong.limits.watch import Watch
from huarong.puzzle import Puzzle
from huarong.space.allowance import Allowance, TooMany
from huarong.space.design.brief import Brief
from huarong.space.design.workshop import labelled
from huarong.space.idle import bystanders, optimal_moves, without
from huarong.space.shortcuts import has_shortcut

# Positions times pieces, in the proof that one piece is needed. After each proof that fails, the
# next may take a quarter as much.
MOST_WORK, LEAST_WORK = 15_000_000, 500_000


class Level(NamedTuple):
    puzzle: Puzzle
    length: int
    doubts: int
    """How many of its pieces and walls could not be shown to be needed."""


def level_from(puzzle: Puzzle, brief: Brief) -> Level:
    """Take away the idle pieces and walls.

    One pass is enough: what is needed now is still needed on an emptier board of the same length.
    """
    solution, doubts = optimal_moves(puzzle, brief.metric, Watch()), 0

    def simpler(rival: Puzzle) -> Puzzle:
        nonlocal doubts
        work = max(MOST_WORK >> 2 * doubts, LEAST_WORK)
        allowance = Allowance(work // len(rival.start.pieces), Watch())
        try:
            return puzzle if has_shortcut(rival, brief.metric, len(solution), allowance) else rival
        except TooMany:
            doubts += 1
            return puzzle

    for piece in bystanders(puzzle, solution):
        puzzle = simpler(without(puzzle, piece))
    for wall in sorted(puzzle.start.walls - brief.frame.start.walls):
        board = replace(puzzle.start, walls=puzzle.start.walls - {wall})
        puzzle = simpler(puzzle.starting_from(board))
    return Level(labelled(puzzle), len(solution), doubts)
