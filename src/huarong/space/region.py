"""A part of a space, which grows by breadth-first search or wherever its user expands it."""

from collections.abc import Iterable, Sequence

import cython

from huarong.engine.move_tables import quickest
from huarong.puzzle import Board, Piece
from huarong.runtime.limits import Limits
from huarong.runtime.memory import Budget

if not cython.compiled:
    from huarong.engine.encoding import Encoding
    from huarong.engine.keys import Keys, KeySet
    from huarong.engine.layered_search import Edges, LayeredSearch
    from huarong.engine.machine import Index, Ints
    from huarong.engine.successors import SuccessorGenerator


class Region:
    """Positions are numbered as they are met."""

    def __init__(
        self, encoding: Encoding, budget: Budget, start: Iterable[Piece] | None = None
    ) -> None:
        self.keys = KeySet(encoding.key_words, budget)
        self.successors = SuccessorGenerator(encoding)
        if start is not None:
            self.add(start)

    def __len__(self) -> int:
        return self.keys.count

    def add(self, pieces: Iterable[Piece]) -> int:
        key = self.successors.encoding.pack(pieces)
        self.keys.add(key, 0, 1)
        return self.keys.find(key, 0)

    def key(self, number: Index) -> Keys:
        key = Keys(self.keys.width, self.keys.budget)
        key.extend(self.keys, number, number + 1)
        return key

    def board(self, number: Index) -> Board:
        return self.successors.parents.board(self.keys, number)

    def goals(self, start: Index) -> list[int]:
        """The goals among the positions from this number on."""
        goals = []
        start = self.successors.parents.next_goal(self.keys, start, self.keys.count)
        while start < self.keys.count:
            goals.append(start)
            start = self.successors.parents.next_goal(self.keys, start + 1, self.keys.count)
        return goals

    def breadth_first(self, limits: Limits) -> LayeredSearch:
        """A search whose layer 0 is all the positions so far."""
        return LayeredSearch(self.keys, 0, limits, [quickest(self.successors)])

    def expand(self, numbers: Ints) -> tuple[Sequence[int], Sequence[int]]:
        """Add the neighbours of these positions. Return the edges, as sources and targets."""
        parents = Keys(self.keys.width, self.keys.budget, len(numbers))
        for index in range(len(numbers)):
            parents.copy(self.keys, numbers[index], numbers[index] + 1)
        edges: Edges = Edges(self.keys.budget)
        start: Index = 0
        while start < parents.count:
            first, start = start, self.successors.expand(parents, start, parents.count)
            edges.add(self.keys, first, self.successors.children)
        for edge in range(edges.count):
            edges.sources[edge] = numbers[edges.sources[edge]]
        return edges.take()
