"""The exact distance to a goal of every position in a space."""

from bisect import bisect_right
from collections.abc import Sequence

import cython

from huarong.engine.arrangements import arrangements
from huarong.engine.layered_search import Visitor
from huarong.runtime.limits import Limits

if not cython.compiled:
    from huarong.engine.encoding import Encoding
    from huarong.engine.flood import Expander
    from huarong.engine.keys import Keys, KeySet
    from huarong.engine.layered_search import Edges, LayeredSearch
    from huarong.engine.machine import Index, Ints
    from huarong.engine.move_tables import quickest
    from huarong.engine.successors import SuccessorGenerator


class Components:
    """A visitor that counts the connected components, by union and find."""

    def begin(self, keys: Keys, size: Index) -> None:
        self.count = size
        self.leader: Ints = keys.budget.ints(size)
        """The number of an earlier position in the same component, or the position's own."""
        with cython.nogil:
            for number in range(size):
                self.leader[number] = number

    def see(self, layer: Index, sources: Ints, targets: Ints) -> None:
        edges: Index = len(sources)
        with cython.nogil:
            for edge in range(edges):
                if self.leader[sources[edge]] != self.leader[targets[edge]]:
                    one, other = self.root(sources[edge]), self.root(targets[edge])
                    self.leader[max(one, other)] = min(one, other)
                    self.count -= one != other

    def root(self, number: Index) -> Index:
        top = number
        while self.leader[top] != top:
            top = self.leader[top]
        self.leader[number] = top
        return top


BURST = 1 << 18  # keys taken between two checks of the limits


class RetrogradeAnalysis:
    """One breadth-first search backward from all the goals at once.

    The space is all that `start` can reach or, with `everywhere`, every arrangement of the pieces.
    `keys` numbers the positions by rising distance, with the unsolvable ones last; distance d ends
    at `layer_ends[d]`. Besides the pieces' moves, there may be `other_moves`, which cost 1 unless
    they `are_free`. An analysis serves one thread at a time.
    """

    def __init__(
        self,
        encoding: Encoding,
        limits: Limits,
        everywhere: bool = False,
        visitor: Visitor | None = None,
        start: Keys | None = None,
        other_moves: Sequence[Expander] = (),
        are_free: bool = False,
    ) -> None:
        space: Keys
        self.encoding = encoding
        self.limits = limits
        self.successors = SuccessorGenerator(encoding)
        self.expander: Expander = quickest(self.successors)
        moves = [self.expander, *other_moves]
        if everywhere:
            space = arrangements(encoding, limits)
        else:
            space = reached = KeySet(encoding.key_words, limits.budget)
            reached.add(start or encoding.pack(encoding.puzzle.start.pieces), 0, 1)
            LayeredSearch(reached, 0, limits, moves).finish()

        most_children = self.successors.children.capacity
        self.keys = KeySet(encoding.key_words, limits.budget, space.count + most_children)
        if visitor is not None:
            visitor.begin(self.keys, space.count)
        paid, free = (moves[:1], moves[1:]) if are_free else (moves, [])
        self.take_from(space, True)
        solvable = LayeredSearch(self.keys, 0, limits, paid, free, visitor)
        self.layer_ends = solvable.finish()
        self.solvable = self.keys.count
        self.take_from(space, False)
        unsolvable = LayeredSearch(self.keys, self.solvable, limits, moves, None, visitor)
        unsolvable.finish()
        self.edges = solvable.edges + unsolvable.edges
        """Directed edges."""

    def __len__(self) -> int:
        return self.keys.count

    def take_from(self, space: Keys, only_goals: bool) -> None:
        start: Index = 0
        while start < space.count and self.keys.count < space.count:
            stop = min(start + BURST, space.count)
            with cython.nogil:
                while start < stop:
                    if only_goals:
                        start = self.successors.parents.next_goal(space, start, stop)
                    end = min(start + 1, stop) if only_goals else stop
                    self.keys.add(space, start, end)
                    start = end
            self.limits.check(0, space.count)

    def distance(self, number: Index) -> int | None:
        """None for a position that cannot reach a goal."""
        return bisect_right(self.layer_ends, number) if number < self.solvable else None

    def numbers_of(self, keys: Keys) -> Ints:
        """The number here of each of these keys, or -1."""
        numbers: Ints = self.limits.budget.ints(keys.count)
        with cython.nogil:
            self.keys.look_up(keys, 0, keys.count, numbers, 0)
        return numbers

    def neighbours(self, start: Index, stop: Index) -> tuple[Sequence[int], Sequence[int]]:
        """The edges that leave these positions, as the numbers of their sources and targets."""
        if not 0 <= start <= stop <= self.keys.count:
            raise IndexError(start, stop)
        edges: Edges = Edges(self.limits.budget)
        with cython.nogil:
            while start < stop:
                parents, start = start, self.expander.expand(self.keys, start, stop)
                edges.add(self.keys, parents, self.expander.children)
        return edges.take()
