"""A part of a space, grown from wherever its user likes."""

from collections.abc import Iterable, Sequence

import cython

from huarong.limits.memory import Budget
from huarong.puzzle import Board, Piece

if not cython.compiled:
    from huarong.engine.encoding.key_set import KeySet
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.encoding.tables import Tables
    from huarong.engine.layers.edges import Edges
    from huarong.engine.machine import Index, Ints
    from huarong.engine.moves.mover import Mover


class Region:
    """Positions are numbered as they are met."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        self.keys = KeySet(tables.key_words, budget)
        self.mover = Mover(tables)

    def __len__(self) -> int:
        return self.keys.count

    def add(self, pieces: Iterable[Piece]) -> int:
        key = self.mover.tables.pack(pieces)
        self.keys.add(key, 0, 1)
        return self.keys.find(key, 0)

    def key(self, number: Index) -> Keys:
        key = Keys(self.keys.width, self.keys.budget)
        key.extend(self.keys, number, number + 1)
        return key

    def board(self, number: Index) -> Board:
        return self.mover.parents.board(self.keys, number)

    def goals(self, start: Index) -> list[int]:
        """The goals among the positions from this number on."""
        goals = []
        start = self.mover.parents.next_goal(self.keys, start, self.keys.count)
        while start < self.keys.count:
            goals.append(start)
            start = self.mover.parents.next_goal(self.keys, start + 1, self.keys.count)
        return goals

    def expand(self, numbers: Ints) -> tuple[Sequence[int], Sequence[int]]:
        """Add the neighbours of these positions. Return the edges, as sources and targets."""
        parents = Keys(self.keys.width, self.keys.budget, len(numbers))
        for index in range(len(numbers)):
            parents.copy(self.keys, numbers[index], numbers[index] + 1)
        edges: Edges = Edges(self.keys.budget)
        start: Index = 0
        while start < parents.count:
            first, start = start, self.mover.expand(parents, start, parents.count)
            edges.add(self.keys, first, self.mover.children)
        for edge in range(edges.count):
            edges.sources[edge] = numbers[edges.sources[edge]]
        return edges.take()
