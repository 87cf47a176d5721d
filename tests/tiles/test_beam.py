"""The beam on tiles, and the network that it learns to rank by."""

from array import array
from itertools import product
from math import hypot
from random import Random

import naive
import pytest
from tile_puzzles import beside, scrambled, slid, tiles, walked

from huarong.engine.encoding import Encoding
from huarong.runtime.memory import Budget
from huarong.search.beams.evaluator import WorkMeter
from huarong.tiles.beam import TileBeam
from huarong.tiles.grid import TileGrid, TilePuzzle, symmetries
from huarong.tiles.network import WAYS, IncrementalScorer, NTupleNetwork
from huarong.tiles.training import NetworkTrainer

GAP, WALL, UNIT = 13, 14, 4096
WINDOWS = {
    0: [(0, 0), (0, 1), (1, 0), (1, 1)],
    16 << 12: [(0, 0), (0, 1), (0, 2)],
    17 << 12: [(0, 0), (1, 0), (2, 0)],
}


def unlimited():
    return WorkMeter(Budget(), lambda: None)


@pytest.fixture(scope="module")
def trained():
    network = NTupleNetwork()
    NetworkTrainer(TileGrid(5, 5, 0), network, 0, 1, unlimited()).train(2_000_000)
    return network


def length(puzzle, network, width, longest=3000, meter=None):
    encoding = Encoding(puzzle, "step")
    board = TilePuzzle.of(encoding)
    beam = TileBeam(board.grid, network, width, longest, meter or unlimited())
    if (path := beam.search(memoryview(array("H", board.start)))) is None:
        return None
    naive.assert_solves(puzzle, board.moves(path, encoding), "step")
    return len(path)


def plain_score(network, board, width, gap=0):
    """Every window of both views, and every tile's distance. A tile belongs on its own number."""
    views, total = ({}, {}), 0
    for cell, tile in enumerate(board):
        here, home = divmod(cell, width), divmod(tile, width)
        way = home[0] - here[0], home[1] - here[1]
        rough = way if hypot(*way) == 1 else tuple(2 * ((x > 0) - (x < 0)) for x in way)
        views[0][here] = views[1][home] = GAP if tile == gap else WAYS.index(rough)
        total += 0 if tile == gap else int(UNIT * (1.3 * (way[0] ** 2 + way[1] ** 2) ** 0.8))
    corners = list(product(range(-2, len(board) // width), range(-2, width)))
    for (number, view), (first, window) in product(enumerate(views), WINDOWS.items()):
        for row, col in corners:
            symbols = "".join(f"{view.get((row + r, col + c), WALL):x}" for r, c in window)
            total += network.weights[number * (18 << 12) + first + int(symbols, 16)]
    return total


@pytest.mark.parametrize("shape", [(2, 2), (2, 7), (5, 2), (5, 5), (4, 9)])
def test_a_move_adds_what_the_whole_score_gains(shape, trained):
    height, width = shape
    scorer, board = (
        IncrementalScorer(trained, TileGrid(height, width, 0)),
        tuple(range(height * width)),
    )
    for seed in range(8):
        board = walked(Random(seed), board, width, 41)
        scorer.show(memoryview(array("H", board)), 0)
        before = plain_score(trained, board, width)
        for cell in beside(board.index(0), height, width):
            gain = plain_score(trained, slid(board, cell), width) - before
            assert scorer.try_move(board[cell], cell, board.index(0)) == gain


def test_a_board_scores_the_same_however_it_is_turned(trained):
    board, scores = walked(Random(1), tuple(range(25)), 5, 300), set()
    for cells, _ in symmetries(5, 5):
        image = [cells[board[cells.index(cell)]] for cell in range(25)]
        scores.add(plain_score(trained, image, 5, gap=cells[0]))
    assert len(scores) == 1
    assert scores != {plain_score(NTupleNetwork(), board, 5)}


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2)])
def test_a_beam_that_holds_every_position_finds_the_optimum_and_nothing_shorter(shape):
    start, goal = scrambled(Random(1), *shape, 51)
    puzzle = tiles(start, shape[1], goal)
    best = naive.length(puzzle, "step")
    assert length(puzzle, NTupleNetwork(), 1 << 13, best) == best
    assert length(puzzle, NTupleNetwork(), 1 << 13, best - 1) is None


def test_a_beam_keeps_to_its_width(trained):
    start, goal = scrambled(Random(1), 5, 5, 500)
    meter = unlimited()
    steps = length(tiles(start, 5, goal), trained, 500, meter=meter)
    assert 450 * (steps - 10) < meter.expanded <= 500 * steps


@pytest.mark.parametrize("side", [5, 7, 10])
def test_what_it_learns_on_one_board_shortens_solutions_on_others(side, trained):
    goal = tuple(range(side * side))
    puzzles = [tiles(walked(Random(seed), goal, side, 3000), side) for seed in range(4)]
    before = sum(length(puzzle, NTupleNetwork(), 64) or 3000 for puzzle in puzzles)
    assert sum(length(puzzle, trained, 64) for puzzle in puzzles) < 0.85 * before


def test_a_copy_keeps_its_weights_while_the_original_learns():
    network = NTupleNetwork()
    NetworkTrainer(TileGrid(3, 3, 0), network, 0, 1, unlimited()).train(5000)
    copy, weights = network.copy(), list(network.weights)
    NetworkTrainer(TileGrid(3, 3, 0), network, 0, 2, unlimited()).train(5000)
    assert list(copy.weights) == weights != list(network.weights)
