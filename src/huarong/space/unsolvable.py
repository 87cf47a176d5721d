"""Unsolvable puzzles, where the arrangements are too many to sweep: draw one, and try to prove it.

Half of all tile puzzles fail by parity. With blocks, a search must come to its end, so the draw
leans to boards that are badly stuck.
"""

from collections.abc import Iterator
from random import Random

from huarong.engine.encoding.tables import Tables
from huarong.limits.watch import GaveUp, Watch
from huarong.puzzle import Puzzle
from huarong.puzzle.tiles import has_wrong_parity, is_tile_rectangle
from huarong.space.allowance import Allowance, TooMany
from huarong.space.sampling import Sampler
from huarong.space.shortcuts import has_shortcut
from huarong.space.twins import Twins

# The work for one puzzle is counted, not timed, so that a seed always has the same outcome.
MOST_WORK = 30_000_000
DRAW_WORK = 300  # it costs about as much as expanding so many positions
MOST_POSITIONS = 5000


def unsolvable_puzzles(tables: Tables, watch: Watch, seed: int) -> Iterator[Puzzle]:
    """No two are the same, or mirror images. It ends by GaveUp."""
    sampler, random, puzzle = Sampler(tables), Random(seed), tables.puzzle
    is_tiles, twins, work = is_tile_rectangle(puzzle), Twins(tables), 0
    while work < MOST_WORK:
        work += DRAW_WORK
        watch.check(0, work)
        if not (pieces := sampler.arrangement(random)):
            continue
        key = tables.pack(pieces)
        drawn = twins.puzzle(key)
        work += MOST_POSITIONS
        is_proven = has_wrong_parity(drawn) if is_tiles else _is_stuck(drawn, watch)
        if is_proven and twins.is_new(key):
            work = 0
            yield drawn
    raise GaveUp(
        "these pieces have too many arrangements to try them all, and too few of those drawn "
        "could be proven unsolvable"
    )


def _is_stuck(drawn: Puzzle, watch: Watch) -> bool:
    """Does it reach only a few positions, and no goal?"""
    try:  # The positions run out before the depth does.
        return not has_shortcut(drawn, "step", 2 * MOST_POSITIONS, Allowance(MOST_POSITIONS, watch))
    except TooMany:
        return False
