"""One pattern's distances, read from a dense table of one bit an entry.

A move changes a distance by exactly one, up or down, and `d + 1` and `d - 1` differ in bit 1. So
that bit is all that a search needs, which knows the distance before the move. A distance that is
asked for afresh is the length of the way down to the goal.

A *state* is an entry with its distance, in one word: the layout, then 16 bits for the order, and 16
for the distance.
"""

from array import array
from math import factorial

import cython

from huarong.runtime.memory import ints, words
from huarong.tiles.grid import Symmetry, TilePuzzle
from huarong.tiles.plan import Parts, TablePlan

if not cython.compiled:
    from huarong.engine.machine import (
        Index,
        Ints,
        Shorts,
        Word,
        Words,
        bit,
        count_bits,
        item,
        prefetch,
        prefetch_word,
        scramble,
    )
    from huarong.heuristics.base import Heuristic
    from huarong.tiles.evaluation import BATCH, Evaluation, Moves, TileNodes
    from huarong.tiles.ranking import NO_EDGE, Layouts, rank_of

SMALL_MEMO = 1 << 10  # distances remembered
CACHE_BITS = 16  # so that the cache of moves fits the processor's own
NO_LOOK_UP = -1  # for a tile that is in no pattern of a collection


class LookUp:
    """The table may be that of a turned or reflected board. Any number of threads may read it."""

    def __init__(
        self,
        tiles: list[int],
        plan: TablePlan,
        symmetry: Symmetry,
        parts: Parts,
        bits: Words,
        number: Index,
    ) -> None:
        """`tiles` are in the table's order. `number` tells the table from others in a memo."""
        self.layouts: Layouts = parts.layouts
        self.edges: Ints = parts.edges
        self.turns: Shorts = parts.orders
        self.bits = bits
        self.size: Index = len(tiles)
        self.order_count: Index = factorial(self.size)
        self.places: Shorts = parts.orders[self.size * self.size * self.order_count :]
        self.row: Index = (self.order_count + 63) // 64
        self.tiles: Ints = memoryview(array("i", tiles))
        self.cell: Ints = memoryview(array("i", symmetry.cells))
        self.direction: Ints = memoryview(array("i", symmetry.directions))
        self.goal: Word = bit(32) * self.layouts.number(plan.goal, plan.gap)
        self.tag: Word = bit(57) * (number + 1)
        width: Index = plan.family.width
        dark = [cell for cell in range(len(self.cell)) if (cell // width + cell % width) % 2]
        self.dark_cells: Word = sum([1 << int(cell) for cell in dark])
        self.dark_in_goal = count_bits(plan.goal & self.dark_cells)

    def state_of(self, cell_of: Ints, gap: Index, memo: Words) -> Word:
        taken: Word = 0
        for tile in range(self.size):
            taken |= bit(self.cell[cell_of[self.tiles[tile]]])
        order: Word = 0
        for tile in range(self.size):
            cell = self.cell[cell_of[self.tiles[tile]]]
            order |= bit(4 * count_bits(taken & bit(cell) - 1)) * tile
        layout, rank = self.layouts.number(taken, self.cell[gap]), rank_of(order, self.size)
        entry = bit(32) * layout | bit(16) * rank
        # Each move takes one tile between the dark and light cells of a chessboard.
        is_odd = (count_bits(taken & self.dark_cells) + self.dark_in_goal) % 2
        return entry | self.distance(entry | 4 + 2 * self.stored_bit(entry) + is_odd, memo)

    def distance(self, state: Word, memo: Words) -> Index:
        """This state's own distance is right only in its last two bits, but that tells which way is
        down. With the `memo` of earlier answers, most ways down end after a few moves."""
        entry = state >> 16 << 16
        if entry == self.goal:
            return 0
        at: Index = scramble(entry | self.tag) >> 40 & len(memo) - 1
        if memo[at] >> 16 << 16 != entry | self.tag:
            distance = 1 + self.distance(self.way_down(state) | 4, memo)
            memo[at] = entry | self.tag | distance
        return memo[at] & 0xFFFF

    def way_down(self, state: Word) -> Word:
        """A state that is one move nearer to the goal."""
        edge: Index = 4 * self.size * (state >> 32)
        while True:
            if self.edges[edge] != NO_EDGE:
                onward = self.with_distance(self.follow(state, edge))
                if onward & 3 == state + 3 & 3:
                    return onward
            edge += 1

    def move_code(self, tile: Index, direction: Index) -> Word:
        """For the gap going this way, onto the pattern's tile of this number. Put it in the place
        of a state's distance, and the word names that move among those of all tables."""
        return self.tag | 4 * tile + self.direction[direction]

    def edge_for(self, state: Word, move_code: Word) -> Index:
        i = self.places[self.size * (state >> 16 & 0xFFFF) + (move_code >> 2 & 63)]
        edge: Index = 4 * (self.size * (state >> 32) + i) + (move_code & 3)
        prefetch(self.edges, edge)
        return edge

    def follow(self, state: Word, edge: Index) -> Word:
        """The entry at the edge's other end, with the distance of this end."""
        layout, turn = self.edges[edge] >> 6, self.edges[edge] & 63
        order: Index = self.turns[self.order_count * turn + (state >> 16 & 0xFFFF)]
        followed = bit(32) * layout | bit(16) * order | state & 0xFFFF
        prefetch_word(self.bits, self.word_of(followed))
        return followed

    def with_distance(self, followed: Word) -> Word:
        """One more than it has, or one less: whichever agrees with its stored bit."""
        farther = followed + 1
        return farther - 2 * ((farther >> 1 ^ self.stored_bit(followed)) & 1)

    def stored_bit(self, state: Word) -> Word:
        return self.bits[self.word_of(state)] >> (state >> 16 & 63) & 1

    def word_of(self, state: Word) -> Index:
        return (state >> 32) * self.row + (state >> 22 & 1023)


class PatternEvaluation(Evaluation):
    """A move changes one look-up of each collection. A node's notes are each collection's total,
    and then each look-up's state. This class is beside `LookUp` so that calls can be inlined.

    Nearby nodes share most of their states. So a cache of recent moves answers four look-ups in
    five, without a wait for the large tables.
    """

    def __init__(
        self, heuristic: Heuristic, puzzle: TilePuzzle, look_ups: tuple[LookUp, ...], ends: Ints
    ) -> None:
        look_up: LookUp
        Evaluation.__init__(self, heuristic, puzzle)
        self.look_ups, self.ends = look_ups, ends
        self.collections: Index = len(self.ends)
        self.span = self.collections + len(self.look_ups)
        self.cache: Words = words(2 + (2 << CACHE_BITS))
        """Pairs of a move's key and the state after it. The first stays 0, for NO_LOOK_UP."""

        size = 4 * BATCH * self.collections
        self.index: Ints = ints(size)
        """For each collection and move: the look-up that changes, and what follows from that."""
        self.before: Words = words(size)
        self.after: Words = words(size)
        self.key: Words = words(size)
        self.slot: Ints = ints(size)
        self.edge: Ints = ints(size)
        self.total: Ints = ints(size)
        self.misses: Ints = ints(size)

        self.cell_of: Ints = ints(self.cells)
        self.memo: Words = words(SMALL_MEMO)
        self.look_up_of: Ints = memoryview(
            array("i", [NO_LOOK_UP]) * (self.cells * self.collections)
        )
        self.move_codes: Words = words(4 * self.cells * self.collections)
        one: Index = 0
        for index in range(len(self.look_ups)):
            look_up = self.look_ups[index]
            one += index == self.ends[one]
            for number in range(look_up.size):
                tile = one * self.cells + look_up.tiles[number]
                self.look_up_of[tile] = index
                for direction in range(4):
                    self.move_codes[4 * tile + direction] = look_up.move_code(number, direction)

    def begin(self, nodes: TileNodes) -> Index:
        look_up: LookUp
        for cell in range(self.cells):
            self.cell_of[nodes.board[cell]] = cell
        greatest: Word = 0
        for one in range(self.collections):
            nodes.notes[one] = 0
            for index in range(self.ends[one - 1] if one else 0, self.ends[one]):
                look_up = self.look_ups[index]
                state = look_up.state_of(self.cell_of, nodes.gap[0], self.memo)
                nodes.notes[self.collections + index] = state
                nodes.notes[one] += state & 0xFFFF
            greatest = max(greatest, nodes.notes[one])
        return greatest

    def rate(self, nodes: TileNodes, moves: Moves) -> int:
        """A look-up may wait for memory three times. So it goes in stages, each of which starts
        loading what the next will need, for all the moves at once."""
        self.find_slots(nodes, moves)
        misses = self.read_cache(self.collections * moves.count)
        self.find_edges(misses)
        self.follow_edges(misses)
        self.read_distances(misses)
        for move in range(moves.count):
            moves.h[move] = 0
        for one in range(self.collections):
            for move in range(moves.count):
                at = one * moves.count + move
                self.total[at] += (self.after[at] & 0xFFFF) - (self.before[at] & 0xFFFF)
                moves.h[move] = max(moves.h[move], self.total[at])
        return 0

    def find_slots(self, nodes: TileNodes, moves: Moves) -> None:
        for one in range(self.collections):
            for move in range(moves.count):
                at, notes = one * moves.count + move, moves.node[move] * self.span
                tile = one * self.cells + moves.tile[move]
                index: Index = self.look_up_of[tile]
                self.index[at], self.total[at] = index, nodes.notes[notes + one]
                if index == NO_LOOK_UP:
                    self.before[at] = self.key[at] = self.slot[at] = 0
                    continue
                before = nodes.notes[notes + self.collections + index]
                key = before >> 16 << 16 | self.move_codes[4 * tile + moves.direction[move]]
                slot: Index = 2 + 2 * (scramble(key) >> 64 - CACHE_BITS)
                self.before[at], self.key[at], self.slot[at] = before, key, slot
                prefetch_word(self.cache, slot)

    def read_cache(self, count: Index) -> Index:
        """List the misses, and say how many they are."""
        misses: Index = 0
        for at in range(count):
            self.misses[misses], self.after[at] = at, self.cache[self.slot[at] + 1]
            misses += self.cache[self.slot[at]] != self.key[at]
        return misses

    def find_edges(self, misses: Index) -> None:
        for miss in range(misses):
            at = self.misses[miss]
            self.edge[at] = cython.cast(LookUp, item(self.look_ups, self.index[at])).edge_for(
                self.before[at], self.key[at]
            )

    def follow_edges(self, misses: Index) -> None:
        for miss in range(misses):
            at = self.misses[miss]
            self.after[at] = cython.cast(LookUp, item(self.look_ups, self.index[at])).follow(
                self.before[at], self.edge[at]
            )

    def read_distances(self, misses: Index) -> None:
        for miss in range(misses):
            at = self.misses[miss]
            self.after[at] = cython.cast(LookUp, item(self.look_ups, self.index[at])).with_distance(
                self.after[at]
            )
            self.cache[self.slot[at]], self.cache[self.slot[at] + 1] = self.key[at], self.after[at]

    def update(self, children: TileNodes, first: Index, moves: Moves) -> None:
        for one in range(self.collections):
            for child in range(first, children.count):
                at, notes = one * moves.count + children.move[child], child * self.span
                if self.index[at] != NO_LOOK_UP:
                    children.notes[notes + one] = self.total[at]
                    children.notes[notes + self.collections + self.index[at]] = self.after[at]
