"""A* in batches, and beams under a user's heuristic."""

from random import Random

import naive
import numpy as np
import pytest
from random_puzzles import random_puzzle

import huarong
from huarong import HeuristicError, InputError
from huarong.puzzle import METRICS


@pytest.mark.parametrize("seed", range(60))
def test_a_batch_keeps_the_promises_of_astar(seed):
    puzzle, metric, weight = random_puzzle(Random(seed)), METRICS[seed % 3], (1, 1.5)[seed % 2]
    result = huarong.solve(
        puzzle, metric=metric, batch=(1, 3, 50, 999)[seed // 6 % 4], weight=weight
    )
    best = naive.length(puzzle, metric)
    assert (result.algo, result.status == "unsolvable") == ("astar", best is None)
    if best is not None:
        naive.assert_solves(puzzle, result.moves, metric)
        assert (result.lower_bound or 0) <= best <= result.length <= weight * best
        assert result.length == best if result.optimal else weight > 1


def test_a_goal_in_a_batch_waits_for_the_nodes_before_it():
    """With a heuristic that is admissible but erratic, a long way is often the first to arrive."""
    model, random = huarong.model("eight-puzzle"), np.random.default_rng(0)
    erratic = huarong.batched(lambda some: model.distances(some) * random.random(len(some)) ** 0.1)
    for board in model.decode(model.at_distance(40, 24, 24, seed=0)):
        result = huarong.solve(model.puzzle.starting_from(board), heuristic=erratic, batch=3)
        assert (result.length, result.optimal) == (24, False)


def counted_manhattan(sizes, side):
    @huarong.batched
    def estimate(boards):
        sizes.append(len(boards))
        tiles, cell = boards.reshape(len(boards), -1) - 1, np.arange(side * side)
        steps = abs(tiles // side - cell // side) + abs(tiles % side - cell % side)
        return (steps**1.3 * (tiles >= 0)).sum(axis=1)

    return estimate


def scrambled(side):
    rows = np.roll(np.arange(side * side), -1).reshape(side, side)
    model = huarong.model(rows)
    return model.puzzle.starting_from(model.decode(model.scramble(1, 1500, seed=0))[0])


def test_a_heuristic_whose_values_seldom_tie_gets_whole_batches():
    sizes = []
    huarong.solve(scrambled(4), heuristic=counted_manhattan(sizes, 4), batch=300)
    assert np.median(sizes) > 300


def test_a_users_heuristic_guides_the_beams_of_anytime():
    puzzle, sizes = scrambled(5), []
    guide = counted_manhattan(sizes, 5)
    result = huarong.solve(puzzle, algo="anytime", heuristic=guide, work=1_500_000)
    naive.assert_solves(puzzle, result.moves, "step")
    assert (result.heuristic, result.optimal) == ("estimate", False)
    assert np.median(sizes) > 64
    blind = huarong.solve(puzzle, algo="anytime", heuristic="zero", work=1_500_000)
    assert blind.status == "gave_up"


def test_a_fault_in_the_guide_is_reported():
    with pytest.raises(HeuristicError, match="ZeroDivisionError"):
        huarong.solve(scrambled(6), algo="anytime", heuristic=lambda board: 1 / 0)


@pytest.mark.parametrize("options", [{"batch": 0}, {"batch": 10**7}, {"batch": 5, "algo": "bfs"}])
def test_a_bad_batch_is_refused(options):
    with pytest.raises(InputError, match="batch"):
        huarong.solve("classic", **options)
