"""An n-tuple network that scores a board of tiles for a beam. Lower is better.

Each tile has a *symbol*, which says roughly where it must go. A *window* is a 2x2 square of cells,
or three in a line, and every way to fill it with symbols has a weight. The score is the sum of all
windows' weights, and of a fixed cost for each tile's distance from home. A move changes few terms.

The windows are laid over two *views*. One shows each symbol where its tile stands, and so sees
neighbours that hinder each other. The other shows it where the tile belongs.
"""

from itertools import product

import cython

from huarong.runtime.memory import floats, ints
from huarong.tiles.grid import TileGrid

if not cython.compiled:
    from math import pow, sqrt

    from huarong.engine.machine import Floats, Index, Ints, Shorts

WAYS = [*product((-2, 0, 2), repeat=2), (-1, 0), (0, -1), (0, 1), (1, 0)]
"""A way for each symbol of a tile: none or far, in each direction; then just one step."""
GAP, WALL, SYMBOLS = 13, 14, 15


def symbol_for(down: Index, right: Index) -> Index:
    direction = 3 * max(-1, min(down, 1)) + max(-1, min(right, 1)) + 4
    return 9 + direction // 2 if down * down + right * right == 1 else direction


VIEW = (1 << 16) + (2 << 12)  # weights of each view: its squares, then its rows and its columns


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def square(a: Index, b: Index, c: Index, d: Index) -> Index:
    return a << 12 | b << 8 | c << 4 | d


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def row(a: Index, b: Index, c: Index) -> Index:
    return (16 << 12) + (a << 8 | b << 4 | c)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def column(a: Index, b: Index, c: Index) -> Index:
    return (17 << 12) + (a << 8 | b << 4 | c)


UNIT = 1 << 12  # of score: a board with so much more is half as likely to be the one to follow
LEARNING_RATE = 0.12
CAUTION = 100  # as if each weight had been corrected so often already


class NTupleNetwork:
    """All weights begin at 0. Let an `IncrementalScorer` blame some, and then call `learn`."""

    def __init__(self) -> None:
        size = 2 * VIEW
        self.weights: Ints = ints(size)
        self.errors: Ints = ints(size)
        self.squared_errors: Floats = floats(size)
        """Their sum so far, for each weight."""
        self.mirrored: Ints = ints(size)
        self.transposed: Ints = ints(size)
        """For each weight, its image on a board that is reflected."""
        self.pair_windows()

    def copy(self) -> NTupleNetwork:
        """One that keeps these weights, while this one learns on."""
        twin = NTupleNetwork()
        twin.weights[:] = self.weights
        return twin

    def pair_windows(self) -> None:
        """`m` and `t` give each symbol's image, mirrored and transposed."""
        symbol: Index
        m: Ints = ints(SYMBOLS)
        t: Ints = ints(SYMBOLS)
        m[GAP], m[WALL], t[GAP], t[WALL] = GAP, WALL, GAP, WALL
        for symbol, (down, right) in enumerate(WAYS):
            m[symbol], t[symbol] = symbol_for(down, -right), symbol_for(right, down)
        for a in range(SYMBOLS):
            for b in range(SYMBOLS):
                for c in range(SYMBOLS):
                    self.pair(row(a, b, c), row(m[c], m[b], m[a]), column(t[a], t[b], t[c]))
                    self.pair(column(a, b, c), column(m[a], m[b], m[c]), row(t[a], t[b], t[c]))
                    for d in range(SYMBOLS):
                        mirrored = square(m[b], m[a], m[d], m[c])
                        self.pair(square(a, b, c, d), mirrored, square(t[a], t[c], t[b], t[d]))

    def pair(self, window: Index, mirrored: Index, transposed: Index) -> None:
        self.mirrored[window], self.mirrored[VIEW + window] = mirrored, VIEW + mirrored
        self.transposed[window], self.transposed[VIEW + window] = transposed, VIEW + transposed

    def learn(self) -> None:
        """Correct each weight against its error, by less each time, as AdaGrad does. The eight
        images of a window share all that they learn."""
        for index in range(len(self.errors)):
            if error := self.errors[index]:
                squares = self.squared_errors[index] + error * error
                step: Index = int(UNIT * LEARNING_RATE * error / sqrt(CAUTION + squares))
                weight, image = self.weights[index] - step, index
                for turn in range(8):
                    image = self.mirrored[image] if turn % 2 else self.transposed[image]
                    self.weights[image], self.squared_errors[image] = weight, squares
                self.errors[index] = 0


DISTANCE_COST, DISTANCE_POWER = 1.3, 1.6  # the power is above 1, so that no tile is left far behind
MARGIN = 2  # of wall around each view, since a window may reach so far off the board


class IncrementalScorer:
    """Holds one board, and says what a change to it adds to the score. Each thread needs its own.

    Wherever `blame` is not 0, it is added to the errors of the weights that the change brings in,
    and taken from those that it drops.
    """

    def __init__(self, network: NTupleNetwork, grid: TileGrid) -> None:
        self.weights, self.errors = network.weights, network.errors
        width: Index = grid.width
        self.cells, self.down = grid.height * width, width + MARGIN
        self.second_view = (grid.height + MARGIN) * self.down
        self.symbols: Ints = ints(2 * self.second_view + MARGIN * self.down)
        for at in range(len(self.symbols)):
            self.symbols[at] = WALL
        self.place: Ints = ints(self.cells)
        """Of each cell in the first view."""
        self.symbol_of: Ints = ints(self.cells * self.cells)
        self.cost_of: Ints = ints(self.cells * self.cells)
        """For each tile, on each cell."""
        gap: Index = grid.gap
        for cell in range(self.cells):
            self.place[cell] = (MARGIN + cell // width) * self.down + cell % width
            for tile in range(self.cells):
                down, right = tile // width - cell // width, tile % width - cell % width
                at = tile * self.cells + cell
                self.symbol_of[at] = GAP if tile == gap else symbol_for(down, right)
                cost = DISTANCE_COST * pow(down * down + right * right, DISTANCE_POWER / 2)
                self.cost_of[at] = 0 if tile == gap else int(UNIT * cost)

    def show(self, boards: Shorts, number: Index) -> None:
        """Hold this one of the boards."""
        for cell in range(self.cells):
            self.put(boards[number * self.cells + cell], cell)

    def put(self, tile: Index, cell: Index) -> None:
        symbol = self.symbol_of[tile * self.cells + cell]
        self.symbols[self.place[cell]] = self.symbols[self.second_view + self.place[tile]] = symbol

    def try_move(self, tile: Index, cell: Index, gap: Index) -> Index:
        """What it would add if this tile slid from its cell into the gap."""
        before, after = tile * self.cells + cell, tile * self.cells + gap
        change: Index = self.cost_of[after] - self.cost_of[before]
        change += self.change(VIEW, self.second_view + self.place[tile], self.symbol_of[after], 0)
        change += self.change(0, self.place[cell], GAP, 0)
        self.symbols[self.place[cell]] = GAP
        change += self.change(0, self.place[gap], self.symbol_of[after], 0)
        self.symbols[self.place[cell]] = self.symbol_of[before]
        return change

    def prefer(self, boards: Shorts, better: Index, worse: Index) -> None:
        """Blame the weights in which two of the boards differ, so that one will score less."""
        self.show(boards, worse)
        for cell in range(self.cells):
            tile = boards[better * self.cells + cell]
            if tile != boards[worse * self.cells + cell]:
                symbol = self.symbol_of[tile * self.cells + cell]
                self.change(0, self.place[cell], symbol, 1)
                self.change(VIEW, self.second_view + self.place[tile], symbol, 1)
                self.put(tile, cell)

    def change(self, view: Index, at: Index, symbol: Index, blame: Index) -> Index:
        before = self.windows_over(view, at, self.symbols[at], -blame)
        return self.windows_over(view, at, symbol, blame) - before

    def windows_over(self, view: Index, at: Index, here: Index, blame: Index) -> Index:
        """The weights of the ten windows that cover one place, if it had the symbol `here`."""
        above, below = at - self.down, at + self.down
        north, south = self.symbols[above], self.symbols[below]
        west, east = self.symbols[at - 1], self.symbols[at + 1]
        return (
            self.weigh(view + square(self.symbols[above - 1], north, west, here), blame)
            + self.weigh(view + square(north, self.symbols[above + 1], here, east), blame)
            + self.weigh(view + square(west, here, self.symbols[below - 1], south), blame)
            + self.weigh(view + square(here, east, south, self.symbols[below + 1]), blame)
            + self.weigh(view + row(self.symbols[at - 2], west, here), blame)
            + self.weigh(view + row(west, here, east), blame)
            + self.weigh(view + row(here, east, self.symbols[at + 2]), blame)
            + self.weigh(view + column(self.symbols[above - self.down], north, here), blame)
            + self.weigh(view + column(north, here, south), blame)
            + self.weigh(view + column(here, south, self.symbols[below + self.down]), blame)
        )

    def weigh(self, index: Index, blame: Index) -> Index:
        if blame:
            self.errors[index] += blame
        return self.weights[index]
