"""The priority queue of a best-first search."""

import cython

from huarong.limits.memory import floats, ints

if not cython.compiled:
    from huarong.engine.machine import Floats, Index, Ints
    from huarong.search.nodes.search_graph import Nodes, SearchGraph

RECENT = 256
EMPTY = 0
# Nodes that tie may be expanded in any order, and are far quicker to expand together. A short
# search is the textbook's to the letter; after that, one more is taken for every so many pops.
ONE_BY_ONE, POPS_PER_TIE = 512, 128


class Frontier:
    """Nodes come out by priority, then by h, then by g; of equals, the newest first.

    Equal nodes are stacked in one bucket, and a binary heap orders the buckets. Whole-number
    heuristics need few, so most nodes never touch the heap; fractions and infinity work too.
    """

    def __init__(self, graph: SearchGraph) -> None:
        self.graph = graph
        self.size = self.popped = self.spare = self.buckets = self.heap_size = 0
        self.entries: Ints = ints(2)
        """Pairs of a node and the entry below it. Entries and buckets count from 1."""
        self.top: Ints = ints(1)
        self.g: Ints = ints(1)
        self.h: Floats = floats(1)
        self.priority: Floats = floats(1)
        self.heap: Ints = ints(1)
        self.recent: Ints = ints(RECENT)
        """Buckets by a hash of g and h. A miss only costs a second bucket for the same values."""

    def push(self, node: Index, priority: float) -> int:
        """The priority must depend only on the node's g and h."""
        g, h = self.graph.g[node], self.graph.h[node]
        whole: Index = int(min(h, 1e9))
        recent = (17 * g + whole) & RECENT - 1
        bucket: Index = self.recent[recent]
        if self.top[bucket] == EMPTY or self.g[bucket] != g or self.h[bucket] != h:
            bucket = self.recent[recent] = self.add_bucket(g, h, priority)
        if self.spare == EMPTY:
            self.add_entries()
        entry = self.spare
        self.spare = self.entries[2 * entry + 1]
        self.size += 1
        self.entries[2 * entry], self.entries[2 * entry + 1] = node, self.top[bucket]
        self.top[bucket] = entry
        return 0

    def pop_best(self) -> Nodes:
        ties = 1 if self.popped < ONE_BY_ONE else self.popped // POPS_PER_TIE
        return self.pop(min(ties, self.graph.taken.capacity))

    def pop(self, most: Index) -> Nodes:
        """Up to so many of the first nodes, all of one priority. One that has since been pushed
        again with a lower g is passed over, so there may be none."""
        nodes = self.graph.taken
        nodes.priority = self.priority[self.heap[0]]
        count: Index = 0
        while count < most and self.size and self.priority[self.heap[0]] == nodes.priority:
            count = self.take_from_first_bucket(count, most)
        self.popped += count
        self.graph.take(count, self.size)
        return nodes

    def take_from_first_bucket(self, count: Index, most: Index) -> Index:
        graph, bucket = self.graph, self.heap[0]
        entry: Index = self.top[bucket]
        while entry != EMPTY and count < most:
            node, below = self.entries[2 * entry], self.entries[2 * entry + 1]
            self.entries[2 * entry + 1], self.spare, entry = self.spare, entry, below
            graph.taken.number[count] = node
            count += graph.g[node] == self.g[bucket]
            self.size -= 1
        self.top[bucket] = entry
        if entry == EMPTY:
            self.drop_first_bucket()
        return count

    def add_entries(self) -> None:
        first = len(self.entries) // 2
        room = self.more_room(first)
        self.entries = self.graph.budget.more_ints(self.entries, 2 * room)
        for entry in range(first, room - 1):
            self.entries[2 * entry + 1] = entry + 1
        self.spare = first

    def add_bucket(self, g: Index, h: float, priority: float) -> Index:
        self.buckets += 1
        bucket = self.buckets
        if bucket == len(self.top):
            budget, room = self.graph.budget, self.more_room(bucket)
            self.top, self.g = budget.more_ints(self.top, room), budget.more_ints(self.g, room)
            self.h = budget.more_floats(self.h, room)
            self.priority = budget.more_floats(self.priority, room)
            self.heap = budget.more_ints(self.heap, room)
        self.g[bucket], self.h[bucket], self.priority[bucket] = g, h, priority
        at = self.heap_size
        self.heap_size += 1
        while at > 0 and self.precedes(bucket, self.heap[(at - 1) // 2]):
            self.heap[at] = self.heap[(at - 1) // 2]
            at = (at - 1) // 2
        self.heap[at] = bucket
        return bucket

    def drop_first_bucket(self) -> None:
        self.heap_size -= 1
        last = self.heap[self.heap_size]
        at: Index = 0
        while 2 * at + 1 < self.heap_size:
            child = 2 * at + 1
            if child + 1 < self.heap_size and self.precedes(self.heap[child + 1], self.heap[child]):
                child += 1
            if not self.precedes(self.heap[child], last):
                break
            self.heap[at] = self.heap[child]
            at = child
        self.heap[at] = last

    def precedes(self, bucket: Index, other: Index) -> bool:
        if self.priority[bucket] != self.priority[other]:
            return self.priority[bucket] < self.priority[other]
        # Under A*, the lower h is the deeper node.
        if self.h[bucket] != self.h[other]:
            return self.h[bucket] < self.h[other]
        # Where an infinite h has swallowed g, the shallower goes first, so that none is reopened.
        if self.g[bucket] != self.g[other]:
            return self.g[bucket] < self.g[other]
        return bucket > other

    def more_room(self, used: Index) -> Index:
        if used >= 1 << 30:
            raise MemoryError("the frontier holds at most a billion nodes")
        return max(1024, 2 * used)
