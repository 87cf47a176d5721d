"""Teaching a network to rank boards, by letting it practise on random scrambles.

A narrow beam solves each scramble. In each layer, the board that led on to the goal should have
had the least score. So the network learns to prefer it to a rival, which is drawn from that layer
by the odds that the scores give. That is gradient descent on a softmax of the scores.
"""

import cython

from huarong.tiles.grid import TileGrid

if not cython.compiled:
    from huarong.engine.machine import Index, Shorts, Word, bit, lowest_bit, scramble
    from huarong.search.beams.evaluator import WorkMeter
    from huarong.tiles.beam import TileBeam
    from huarong.tiles.network import UNIT, NTupleNetwork

WIDTH = 16  # of the beam
SPACING = 2  # of the layers that it learns from, since neighbours teach much the same
PATIENCE = 3  # layers with no better score, for each row and each column, before it gives up
FEWEST_STEPS = 20  # of a scramble


class NetworkTrainer:
    """Its scrambles grow longer while the beam solves them, and shorter while it does not."""

    def __init__(
        self, grid: TileGrid, network: NTupleNetwork, steps: Index, seed: Word, meter: WorkMeter
    ) -> None:
        self.network, self.state, self.meter = network, seed, meter
        self.steps = max(steps, FEWEST_STEPS)
        self.cells = grid.height * grid.width
        self.most_steps = self.cells * (grid.height + grid.width) ** 2 // 5
        """Enough to take the tiles most of the way across the board."""
        self.patience = PATIENCE * (grid.height + grid.width)
        longest = 2 * self.cells * (grid.height + grid.width)
        self.beam = TileBeam(grid, network, WIDTH, longest, meter)
        self.boards: Shorts = meter.budget.shorts((longest // SPACING + 2) * self.cells)
        """The board in play, and then the rivals."""

    def train(self, work: Index) -> Index:
        """Until the meter has counted so many positions. Return the steps of the next scramble."""
        with cython.nogil:
            while self.meter.generated < work:
                self.scramble()
                self.play()
                if self.beam.is_solved:
                    self.review()
                    self.steps = min(self.steps * 6 // 5, self.most_steps)
                else:
                    self.steps = max(self.steps * 9 // 10, FEWEST_STEPS)
        return self.steps

    def scramble(self) -> None:
        for cell in range(self.cells):
            self.boards[cell] = cell
        self.gap = self.beam.gap_tile
        for _ in range(self.steps):
            self.step(self.random() >> 62)

    def play(self) -> int:
        self.beam.begin(self.boards)
        while self.beam.idle < self.patience and self.beam.advance():
            if self.beam.depth % SPACING == 0:
                rival, into = self.draw_rival(), self.beam.depth // SPACING
                for cell in range(self.cells):
                    tile = self.beam.boards[rival * self.cells + cell]
                    self.boards[into * self.cells + cell] = tile
        return 0

    def draw_rival(self) -> Index:
        """The least score, less some random luck. Each further UNIT of luck is half as likely."""
        rival: Index = 0
        least: Index = 1 << 31
        for node in range(self.beam.layer.count):
            chance = self.random() >> 16
            luck: Index = UNIT * lowest_bit(chance | bit(30)) + (chance >> 32) % UNIT
            if self.beam.layer.score[node] - luck < least:
                rival, least = node, self.beam.layer.score[node] - luck
        return rival

    def review(self) -> None:
        for depth in range(1, self.beam.depth):
            self.step(self.beam.path[depth - 1])
            if depth % SPACING == 0:
                self.beam.scorer.prefer(self.boards, 0, depth // SPACING)
        self.network.learn()

    def step(self, direction: Index) -> None:
        """Move the gap of the board in play, unless that would take it off the board."""
        cell = self.beam.neighbours[4 * self.gap + direction]
        if cell >= 0:
            self.boards[self.gap], self.boards[cell] = self.boards[cell], self.boards[self.gap]
            self.gap = cell

    def random(self) -> Word:
        self.state = scramble(self.state + 1)
        return self.state
