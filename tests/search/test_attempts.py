"""Each kind of attempt by itself, since on a small puzzle the proof would get there first."""

from random import Random

import naive
from random_puzzles import random_puzzle

import huarong
from huarong.engine.encoding import Encoding
from huarong.engine.replay import path_of, replay
from huarong.engine.successors import SuccessorGenerator
from huarong.puzzle import METRICS
from huarong.runtime.memory import Budget
from huarong.search.beams import finding
from huarong.search.beams.attempts import Attempts
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.search.beams.evaluators import Weights


def unlimited():
    return WorkMeter(Budget(), lambda: None)


def length_of(path, encoding):
    puzzle = encoding.puzzle
    moves = replay(SuccessorGenerator(encoding), encoding.pack(puzzle.start.pieces), path)
    naive.assert_solves(puzzle, moves, encoding.metric)
    return len(moves)


def test_a_new_ending_is_mostly_polished_to_the_optimum_of_a_small_puzzle():
    found = 0
    for seed in range(20):
        puzzle, metric = random_puzzle(Random(seed)), METRICS[seed % 3]
        long = huarong.solve(puzzle, algo="dfs")
        if long.status == "solved":
            encoding = Encoding(puzzle, metric)
            start = encoding.pack(puzzle.start.pieces)
            path = path_of(SuccessorGenerator(encoding), start, long.moves)
            attempts = Attempts(Spots(encoding), start)
            if path := attempts.find_ending(path, 256, Random(seed), unlimited()):
                found += length_of(path, encoding) == naive.length(puzzle, metric)
    assert found >= 15


def test_keeping_the_empty_cells_together_shortens_a_giants_solution():
    encoding = Encoding(huarong.load("climb-15-d47").in_reading_order(), "move")

    def total(weights):
        settings, lengths = finding.random_settings(Random(0))._replace(weights=weights), 0
        for width in 300, 400, 500:
            start = encoding.pack(encoding.puzzle.start.pieces)
            path = finding.find(Spots(encoding), start, settings, width, 500, 0, unlimited())
            lengths += 500 if path is None else length_of(path, encoding)
        return lengths

    assert total(Weights()) < 0.8 * total(Weights(scattering=0))
