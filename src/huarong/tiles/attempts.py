"""Attempts on a rectangle of tiles: one trains the network, while a beam sets out from each end."""

from array import array
from functools import partial
from math import isqrt
from random import Random

from huarong.engine.keys import Keys
from huarong.engine.replay import path_of
from huarong.engine.successors import SuccessorGenerator
from huarong.puzzle import Puzzle
from huarong.puzzle.tiles import is_tile_rectangle
from huarong.search.beams.attempts import Attempt, AttemptsOnSingles
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.tiles.beam import TileBeam
from huarong.tiles.grid import TileGrid, TilePuzzle, reversed_encoding, way_back
from huarong.tiles.network import NTupleNetwork
from huarong.tiles.training import NetworkTrainer

TRAINING = 3_000_000  # positions; in all, it gets the geometric mean of this and the beams' work
MOST_CELLS_FOR_PRACTICE = 64  # Windows are local, and a small board teaches them sooner.
LONGEST_SIDE = 20  # beyond which the general attempts, which go line by line, do better


def suits_a_network(puzzle: Puzzle) -> bool:
    board = puzzle.start
    return is_tile_rectangle(puzzle) and max(board.height, board.width) <= LONGEST_SIDE


class TileAttempts(AttemptsOnSingles):
    def __init__(self, spots: Spots, start: Keys) -> None:
        super().__init__(spots, start)
        self.puzzle = TilePuzzle.of(spots.encoding)
        self.backward = TilePuzzle.of(reversed_encoding(spots.encoding))
        self.network, self.scramble_steps = NTupleNetwork(), 0
        self.searched = self.trained = 0
        """Positions so far, as planned."""

    def plan(self, best: Keys | None, width: int) -> list[Attempt]:
        """The beams take a copy of the network, since the original is about to change."""
        if best is None:
            return [self.find_quickly]
        longest = max(1, len(best) - 3)  # two steps fewer, since all solutions have one parity
        self.searched += 4 * width * longest
        work = isqrt(TRAINING * self.searched) - self.trained
        self.trained += work
        search = partial(self.search, self.network.copy(), width, longest)
        return [partial(self.train, work), partial(search, False), partial(search, True)]

    def train(self, work: int, random: Random, meter: WorkMeter) -> None:
        grid, seed = _for_practice(self.puzzle.grid), random.getrandbits(64)
        trainer = NetworkTrainer(grid, self.network, self.scramble_steps, seed, meter)
        self.scramble_steps = trainer.train(work)

    def search(
        self,
        network: NTupleNetwork,
        width: int,
        longest: int,
        is_backward: bool,
        random: Random,
        meter: WorkMeter,
    ) -> Keys | None:
        puzzle, encoding = self.puzzle, self.spots.encoding
        task = self.backward if is_backward else puzzle
        beam = TileBeam(task.grid, network, width, longest, meter)
        if (steps := beam.search(memoryview(array("H", task.start)))) is None:
            return None
        steps = way_back(steps) if is_backward else steps
        return path_of(SuccessorGenerator(encoding), self.start, puzzle.moves(steps, encoding))


def _for_practice(grid: TileGrid) -> TileGrid:
    height, width = grid.height, grid.width
    while height * width > MOST_CELLS_FOR_PRACTICE:
        height, width = (height - 1, width) if height > width else (height, width - 1)
    row, col = divmod(grid.gap, grid.width)
    return TileGrid(height, width, row * height // grid.height * width + col * width // grid.width)
