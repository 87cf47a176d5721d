"""Counting connected components, by union-find."""

import cython

if not cython.compiled:
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.machine import Index, Ints


class Components:
    """An onlooker of a sweep."""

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
