"""What a node-by-node search keeps: the graph that it has generated, and its frontier."""

from math import inf

import cython

from huarong.engine.replay import replay
from huarong.puzzle import Move
from huarong.runtime.memory import Budget, floats, ints, words
from huarong.search.job import Expansion, Job

if not cython.compiled:
    from math import floor

    from huarong.engine.flood import Children, Expander
    from huarong.engine.keys import Keys, KeySet
    from huarong.engine.machine import Floats, Index, Ints, Words, bit
    from huarong.engine.move_tables import quickest
    from huarong.engine.successors import SuccessorGenerator
    from huarong.heuristics.base import Heuristic
    from huarong.search.statistics import Statistics

START, NONE = 0, -1
UNREACHED = (1 << 31) - 1
BETWEEN_CHECKS = 1 << 13  # words of keys generated between two checks of the limits


class Nodes(Keys):
    """Nodes that were taken from a frontier together. `priority` is the first one's."""

    def __init__(self, width: Index, budget: Budget, capacity: Index) -> None:
        Keys.__init__(self, width, budget, capacity)
        self.number: Ints = budget.ints(capacity)
        self.left_waiting = 0
        self.priority: float = 0


class NodeEdges:
    """Edge `i` leads from the node `parent[i]` to the node `child[i]`."""

    def __init__(self, budget: Budget, capacity: Index) -> None:
        self.budget, self.count = budget, 0
        self.parent: Ints = budget.ints(capacity)
        self.child: Ints = budget.ints(capacity)

    def reserve(self, extra: Index) -> int:
        if self.count + extra > len(self.child):
            self.parent = self.budget.more_ints(self.parent, 2 * (self.count + extra))
            self.child = self.budget.more_ints(self.child, len(self.parent))
        return 0


class SearchGraph:
    """A node is a position's number. It has an `h`, and the `g` and `parent` of the best way."""

    def __init__(self, job: Job) -> None:
        self.job, self.trace, self.budget = job, job.trace, job.limits.budget
        self.statistics: Statistics = job.statistics
        self.successors = SuccessorGenerator(job.encoding)
        self.expander: Expander = quickest(self.successors)
        self.batch: Index = job.options.get("batch") or 0
        self.taken = Nodes(job.start.width, self.budget, self.batch or self.successors.batch)
        self.edges = NodeEdges(self.budget, self.successors.children.capacity)
        self.numbers: Ints = self.budget.ints(self.successors.children.capacity)
        self.keys = KeySet(job.start.width, self.budget, 4096)
        self.h: Floats = floats(0)
        self.g: Ints = ints(0)
        self.parent: Ints = ints(0)
        self.closed: Words = words(0)
        """One bit for each node."""
        self.estimated = self.until_check = 0
        self.keys.add(job.start, 0, 1)
        self.add_nodes(START)
        self.g[START] = 0

    def estimate_new_nodes(self, heuristic: Heuristic) -> int:
        """Set h for the nodes that were added since the last call."""
        if self.estimated < self.keys.count:
            heuristic.evaluate(self.keys, self.estimated, self.keys.count, self.h)
            if self.statistics.weight > 1:
                self.weigh(self.estimated, self.keys.count)
            self.estimated = self.keys.count
        return 0

    def weigh(self, start: Index, stop: Index) -> None:
        """A whole estimate stays whole, so that nodes still tie. It is rounded down, since rounding
        up would pass the bound that the weight proves."""
        for node in range(start, stop):
            h = self.statistics.weight * self.h[node]
            self.h[node] = floor(h) if h < 1e15 and floor(self.h[node]) == self.h[node] else h

    def f(self, node: Index) -> float:
        return self.g[node] + self.h[node]

    def take(self, count: Index, left_waiting: Index) -> None:
        """A frontier has written so many numbers into `taken`. Fetch their keys."""
        nodes, width = self.taken, self.keys.width
        nodes.count, nodes.left_waiting = count, left_waiting
        for index in range(count):
            at = nodes.number[index] * width
            for word in range(width):
                nodes.words[index * width + word] = self.keys.words[at + word]

    def first_goal(self, nodes: Nodes) -> Index:
        index = self.successors.parents.next_goal(nodes, 0, nodes.count)
        return nodes.number[index] if index < nodes.count else NONE

    def expand(self, nodes: Nodes) -> NodeEdges:
        """The edges that leave these nodes. A position not seen before becomes a new node."""
        self.report(nodes)
        start: Index = 0
        self.edges.count = 0
        while start < nodes.count:
            first, start = start, self.expander.expand(nodes, start, nodes.count)
            self.link(nodes, first, self.expander.children)
        return self.edges

    def expand_in_reading_order(self, node: Nodes) -> NodeEdges:
        """The same for one node, by where each piece stands, and then by where it goes."""
        self.report(node)
        self.successors.expand(node, 0, node.count)
        encoding, children = self.successors.encoding, self.successors.children
        self.edges.count = 0
        edges, ranked = self.link(node, 0, children), []
        for edge in range(edges.count):
            source, target = children.source[edge], children.target[edge]
            ranked.append(
                (encoding.first_cell(source), encoding.anchor[target], self.numbers[edge])
            )
        ranked.sort()
        for edge in range(edges.count):
            edges.child[edge] = ranked[edge][2]
        return edges

    def close(self, nodes: Nodes) -> Index:
        """Mark these nodes as expanded. Returns how many of them were marked already."""
        again: Index = 0
        for index in range(nodes.count):
            node: Index = nodes.number[index]
            word, mark = node >> 6, bit(node & 63)
            again += self.closed[word] & mark != 0
            self.closed[word] |= mark
        return again

    def link(self, nodes: Nodes, first: Index, children: Children) -> NodeEdges:
        """Add the edges to these children of the nodes from `first` on.

        Those that found a new node go first. A search's test of whether an edge is worth following
        would otherwise be a coin toss to the processor."""
        edges, first_new = self.edges, self.keys.count
        edges.reserve(children.count)
        self.keys.add_and_number(children, self.numbers)
        self.add_nodes(first_new)
        front: Index = 0
        for index in range(children.count):
            is_new: Index = self.numbers[index] == first_new + front
            back = children.count - 1 - (index - front)
            edge = edges.count + back + (front - back) * is_new
            edges.child[edge] = self.numbers[index]
            edges.parent[edge] = nodes.number[first + children.parent[index]]
            front += is_new
        edges.count += children.count
        self.until_check -= (1 + children.count) * children.width
        return edges

    def add_nodes(self, first: Index) -> int:
        if len(self.g) < self.keys.count:
            self.h = self.budget.more_floats(self.h, self.keys.capacity)
            self.g = self.budget.more_ints(self.g, self.keys.capacity)
            self.parent = self.budget.more_ints(self.parent, self.keys.capacity)
            self.closed = self.budget.more_words(self.closed, self.keys.capacity // 64 + 1)
        for node in range(first, self.keys.count):
            self.g[node] = UNREACHED
        self.statistics.positions = self.keys.count
        return 0

    def report(self, nodes: Nodes) -> int:
        """Check the limits now and then, and tell the trace what is about to be expanded."""
        if self.until_check <= 0:
            self.until_check = BETWEEN_CHECKS
            self.job.limits.check(self.g[nodes.number[0]], self.keys.count)
        index: Index = 0
        while self.trace is not None and index < nodes.count:
            board, node = self.successors.parents.board(nodes, index), nodes.number[index]
            g, h = self.g[node], self.h[node]
            index += 1
            waiting = nodes.left_waiting + nodes.count - index
            if self.trace(Expansion(board, g, h, g + h, waiting)) is False:
                self.trace = None
        return 0

    def moves_to(self, node: Index) -> list[Move]:
        return replay(self.successors, self.job.start, self.path_to(node))

    def path_to(self, node: Index) -> Keys:
        backward = Keys(self.keys.width, self.budget)
        while node != START:
            backward.extend(self.keys, node, node + 1)
            node = self.parent[node]
        path = Keys(self.keys.width, self.budget)
        path.extend(self.keys, START, START + 1)
        path.extend_backward(backward)
        return path


class Stack:
    def __init__(self, graph: SearchGraph) -> None:
        self.graph = graph
        self.entries: Ints = ints(64)
        """Pairs of a node and the g that it had."""
        self.size = 0

    def push(self, node: Index) -> int:
        if 2 * self.size == len(self.entries):
            self.entries = self.graph.budget.more_ints(self.entries, 4 * self.size)
        self.entries[2 * self.size], self.entries[2 * self.size + 1] = node, self.graph.g[node]
        self.size += 1
        return 0

    def pop(self) -> Nodes:
        """The newest node; or none, if a shorter way to it was found while it waited."""
        self.size -= 1
        node, g = self.entries[2 * self.size], self.entries[2 * self.size + 1]
        nodes = self.graph.taken
        nodes.number[0], nodes.priority = node, g + self.graph.h[node]
        self.graph.take(g == self.graph.g[node], self.size)
        return nodes


RECENT = 256  # buckets that are found again without the heap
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
        if self.graph.batch:
            return self.pop_batch()
        ties = 1 if self.popped < ONE_BY_ONE else self.popped // POPS_PER_TIE
        return self.pop(min(ties, self.graph.taken.capacity))

    def pop_batch(self) -> Nodes:
        """The first nodes, whatever their f. But a goal must wait until no node has a lower f, as
        it does in any A*, since such a node may lead to a nearer goal."""
        graph, nodes = self.graph, self.pop(self.graph.batch, inf)
        goal = graph.successors.parents.next_goal(nodes, 0, nodes.count)
        if goal < nodes.count and graph.f(nodes.number[goal]) > nodes.priority:
            for index in range(goal, nodes.count):
                self.push(nodes.number[index], graph.f(nodes.number[index]))
            nodes.count = goal
        return nodes

    def pop(self, most: Index, slack: float = 0) -> Nodes:
        """Up to so many of the first nodes, whose priorities differ by at most `slack`. One that
        has since been pushed again with a lower g is passed over, so there may be none."""
        nodes = self.graph.taken
        nodes.priority = self.priority[self.heap[0]]
        count: Index = 0
        while count < most and self.size and self.priority[self.heap[0]] <= nodes.priority + slack:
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
