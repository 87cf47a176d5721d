"""Beam search on a rectangle of tiles: each layer keeps the boards that a network scores least."""

import cython

from huarong.runtime.memory import Budget, ints, words
from huarong.tiles.grid import TileGrid, neighbours

if not cython.compiled:
    from huarong.engine.machine import Index, Ints, Shorts, Word, Words, scramble
    from huarong.search.beams.evaluator import WorkMeter
    from huarong.tiles.network import UNIT, IncrementalScorer, NTupleNetwork

BINS = 256  # into which the scores fall, so that the least are found without sorting
CROWDING = 3  # UNITs of penalty that a cell gains, if every board of a layer has its gap there
FINE = 8  # bits that the penalties have below a score's; they fade by their last such part
NONE = -1


class BeamNodes:
    """Positions, without their boards."""

    def __init__(self, capacity: Index, budget: Budget) -> None:
        self.count = 0
        self.score: Ints = budget.ints(capacity)
        self.gap: Ints = budget.ints(capacity)
        self.origin: Ints = budget.ints(capacity)
        """Four times the parent's number in its layer, plus the gap's direction from there."""
        self.signature: Words = budget.words(capacity)
        """The XOR of the tiles' codes, which is 0 at the goal."""

    def add(self, score: Index, gap: Index, origin: Index, signature: Word) -> None:
        at = self.count
        self.score[at], self.gap[at], self.origin[at] = score, gap, origin
        self.signature[at], self.count = signature, at + 1


class TileBeam:
    """Call `search`; or `begin`, and then `advance` for as long as it says True."""

    def __init__(
        self, grid: TileGrid, network: NTupleNetwork, width: Index, longest: Index, meter: WorkMeter
    ) -> None:
        self.width, self.longest, self.meter, budget = width, longest, meter, meter.budget
        self.scorer = IncrementalScorer(network, grid)
        self.cells, self.gap_tile = grid.height * grid.width, grid.gap
        self.neighbours: Ints = neighbours(grid.height, grid.width)
        self.code: Words = words(self.cells * self.cells)
        """For each tile, on each cell but its home."""
        for at in range(len(self.code)):
            tile, cell = at // self.cells, at % self.cells
            if tile != cell and tile != self.gap_tile:
                self.code[at] = scramble(scramble(scramble(at + 1)))
        self.layer, self.children = BeamNodes(width, budget), BeamNodes(3 * width + 1, budget)
        self.boards: Shorts = budget.shorts(width * self.cells)
        self.parents_boards: Shorts = budget.shorts(width * self.cells)
        self.origins: Ints = budget.ints(width * longest)
        """Of the nodes of every layer after the start."""
        self.seen: Words = budget.words(4 << int(width + 512).bit_length())
        """Recent signatures. A new one takes the place of an old one."""
        self.crowding: Words = words(self.cells)
        """For each cell, a penalty on boards whose gap is there. Scores see only what is near the
        gap, so without it a beam would stay in one corner, and not go to the work that is left."""
        self.per_visit = 1 + (CROWDING * UNIT << FINE) // width
        self.in_bin: Ints = ints(BINS)
        self.path: Ints = ints(longest + 1)
        """The gap's directions, once it `is_solved`; they are `depth` in number."""

    def search(self, start: Shorts) -> bytes | None:
        """The gap's way to the goal, from any other board, in at most `longest` steps."""
        with cython.nogil:
            self.begin(start)
            while self.advance():
                pass
        return bytes(list(self.path[: self.depth])) if self.is_solved else None

    def begin(self, start: Shorts) -> None:
        signature: Word = 0
        gap: Index = 0
        for cell in range(self.cells):
            self.boards[cell] = start[cell]
            signature ^= self.code[start[cell] * self.cells + cell]
            self.crowding[cell] = 0
            gap = cell if start[cell] == self.gap_tile else gap
        for at in range(len(self.seen)):
            self.seen[at] = 0
        self.layer.count = self.depth = self.idle = self.record = 0
        self.is_solved = False
        self.layer.add(0, gap, NONE, signature)

    def advance(self) -> bool:
        if self.depth == self.longest:
            return False
        self.children.count = 0
        for node in range(self.layer.count):
            self.expand(node)
            if self.is_solved:
                return False
        self.keep_the_best(self.note_record())
        self.note_crowding()
        self.depth += 1
        return self.layer.count > 0

    def expand(self, node: Index) -> int:
        gap, origin, first = self.layer.gap[node], self.layer.origin[node], self.children.count
        self.scorer.show(self.boards, node)
        for direction in range(4):
            cell = self.neighbours[4 * gap + direction]
            if cell < 0 or (origin != NONE and direction == 3 - origin % 4):
                continue
            tile = self.boards[node * self.cells + cell]
            change = self.code[tile * self.cells + cell] ^ self.code[tile * self.cells + gap]
            signature = self.layer.signature[node] ^ change
            place: Index = signature >> 32 & len(self.seen) - 1
            if signature == 0:
                self.retrace(4 * node + direction)
            elif self.seen[place] != signature:
                self.seen[place] = signature
                score = self.layer.score[node] + self.scorer.try_move(tile, cell, gap)
                self.children.add(score, cell, 4 * node + direction, signature)
        return self.meter.spend(1, self.children.count - first, 1)

    def note_record(self) -> Index:
        """Return the children's least score. Scores will count from it, so that they stay small."""
        least: Index = 1 << 31
        for child in range(self.children.count):
            least = min(least, self.children.score[child])
        self.idle = 0 if least < self.record else self.idle + 1
        self.record = min(self.record - least, 0)
        return least

    def keep_the_best(self, least: Index) -> None:
        lowest: Index = 1 << 62
        highest: Index = -lowest
        for child in range(self.children.count):
            lowest, highest = min(lowest, self.rank(child)), max(highest, self.rank(child))
        shift: Index = 0
        while highest - lowest >> shift >= BINS:
            shift += 1
        for its_bin in range(BINS):
            self.in_bin[its_bin] = 0
        for child in range(self.children.count):
            self.in_bin[self.rank(child) - lowest >> shift] += 1
        last: Index = 0
        room: Index = self.width
        while last < BINS - 1 and self.in_bin[last] < room:
            room, last = room - self.in_bin[last], last + 1

        self.boards, self.parents_boards = self.parents_boards, self.boards
        self.layer.count = 0
        for child in range(self.children.count):
            its_bin = self.rank(child) - lowest >> shift
            room -= its_bin == last
            if its_bin < last or (its_bin == last and room >= 0):
                self.keep(child, self.children.score[child] - least)

    def rank(self, child: Index) -> Index:
        penalty: Index = self.crowding[self.children.gap[child]] >> FINE
        return self.children.score[child] + penalty

    def note_crowding(self) -> None:
        """It fades only while the beam makes progress."""
        for cell in range(self.cells if self.idle < 2 else 0):
            self.crowding[cell] -= self.crowding[cell] >> FINE
        for node in range(self.layer.count):
            self.crowding[self.layer.gap[node]] += self.per_visit

    def keep(self, child: Index, score: Index) -> None:
        origin, cell = self.children.origin[child], self.children.gap[child]
        board, parent = self.layer.count * self.cells, origin // 4 * self.cells
        for at in range(self.cells):
            self.boards[board + at] = self.parents_boards[parent + at]
        gap = self.neighbours[4 * cell + 3 - origin % 4]
        self.boards[board + gap] = self.boards[board + cell]
        self.boards[board + cell] = self.gap_tile
        self.origins[self.depth * self.width + self.layer.count] = origin
        self.layer.add(score, cell, origin, self.children.signature[child])

    def retrace(self, origin: Index) -> None:
        for depth in range(self.depth, 0, -1):
            self.path[depth] = origin % 4
            origin = self.origins[(depth - 1) * self.width + origin // 4]
        self.path[0] = origin % 4
        self.depth, self.is_solved = self.depth + 1, True
