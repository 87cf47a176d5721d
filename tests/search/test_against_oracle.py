from random import Random

import naive
import pytest
from random_puzzles import embedded, random_puzzle

import huarong
from huarong.puzzle import METRICS
from huarong.search.solver import ALGORITHMS


@pytest.mark.parametrize("seed", range(150))
def test_every_algorithm_agrees_with_the_oracle(seed):
    puzzle = random_puzzle(Random(seed))
    for metric in METRICS:
        best = naive.length(puzzle, metric)
        for algo in ALGORITHMS:
            result = huarong.solve(puzzle, metric=metric, algo=algo)
            assert result.status == ("unsolvable" if best is None else "solved")
            if best is not None:
                naive.assert_solves(puzzle, result.moves, metric)
                assert result.optimal == (algo not in ("dfs", "greedy"))
                assert result.length == best or not result.optimal


@pytest.mark.parametrize("seed", range(30))
def test_boards_of_several_words(seed):
    random = Random(seed)
    small = random_puzzle(random)
    puzzle = embedded(small, 13, 15, random.randint(2, 7), random.randint(0, 8))
    for metric in METRICS:
        result = huarong.solve(puzzle, metric=metric)
        assert result.length == naive.length(small, metric)
        if result.length is not None:
            naive.assert_solves(puzzle, result.moves, metric)


@pytest.mark.parametrize("seed", range(40))
def test_legal_moves(seed):
    puzzle = random_puzzle(Random(seed))
    for metric in METRICS:
        boards = [puzzle.start.after(move) for move in huarong.legal_moves(puzzle, metric)]
        expected = naive.children(puzzle, puzzle.start, metric)
        assert len(boards) == len(expected)
        assert set(boards) == set(expected)
