"""The part of the state space that a node-by-node search has generated."""

import cython

from huarong.engine.moves.replay import replay
from huarong.limits.memory import Budget, floats, ints
from huarong.puzzle import Move
from huarong.search.job import Job
from huarong.search.trace import Expansion

if not cython.compiled:
    from huarong.engine.encoding.key_set import KeySet
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.machine import Floats, Index, Ints
    from huarong.engine.moves.children import Children, Expander
    from huarong.engine.moves.move_table import quickest
    from huarong.engine.moves.mover import Mover
    from huarong.heuristics.base import Heuristic
    from huarong.search.statistics import Statistics

START, NONE = 0, -1
UNREACHED = (1 << 31) - 1
BETWEEN_CHECKS = 1 << 13  # words of keys generated between two looks at the watch


class Nodes(Keys):
    """Nodes of one `priority`, taken from a frontier together."""

    def __init__(self, width: Index, budget: Budget, capacity: Index) -> None:
        Keys.__init__(self, width, budget, capacity)
        self.number: Ints = ints(capacity)
        self.left_waiting = 0
        self.priority: float = 0


class Edges:
    """Edge `i` leads from the node `parent[i]` to the node `child[i]`."""

    def __init__(self, budget: Budget, capacity: Index) -> None:
        self.parent: Ints = budget.ints(capacity)
        self.child: Ints = budget.ints(capacity)
        self.count = 0


class SearchGraph:
    """A node is a position's number. It has an `h`, and the `g` and `parent` of the best way."""

    def __init__(self, job: Job) -> None:
        self.job, self.trace, self.budget = job, job.trace, job.watch.budget
        self.statistics: Statistics = job.statistics
        self.mover = Mover(job.tables)
        self.expander: Expander = quickest(self.mover)
        self.taken = Nodes(job.start.width, self.budget, self.mover.batch)
        self.edges = Edges(self.budget, self.mover.children.capacity)
        self.numbers: Ints = self.budget.ints(self.mover.children.capacity)
        self.keys = KeySet(job.start.width, self.budget, 4096)
        self.h: Floats = floats(0)
        self.g: Ints = ints(0)
        self.parent: Ints = ints(0)
        self.estimated = self.until_check = 0
        self.keys.add(job.start, 0, 1)
        self.add_nodes(START)
        self.g[START] = 0

    def estimate_new_nodes(self, heuristic: Heuristic) -> int:
        """Set h for the nodes that were added since the last call."""
        if self.estimated < self.keys.count:
            heuristic.evaluate(self.keys, self.estimated, self.keys.count, self.h)
            self.estimated = self.keys.count
        return 0

    def take(self, count: Index, left_waiting: Index) -> None:
        """A frontier has written so many numbers into `taken`. Fetch their keys."""
        nodes, width = self.taken, self.keys.width
        nodes.count, nodes.left_waiting = count, left_waiting
        for index in range(count):
            at = nodes.number[index] * width
            for word in range(width):
                nodes.words[index * width + word] = self.keys.words[at + word]

    def first_goal(self, nodes: Nodes) -> Index:
        index = self.mover.parents.next_goal(nodes, 0, nodes.count)
        return nodes.number[index] if index < nodes.count else NONE

    def expand(self, nodes: Nodes) -> Edges:
        """The edges that leave these nodes. A position not seen before becomes a new node."""
        self.report(nodes)
        self.expander.expand(nodes, 0, nodes.count)
        return self.link(nodes, self.expander.children)

    def expand_in_reading_order(self, node: Nodes) -> Edges:
        """The same for one node, by where each piece stands, and then by where it goes."""
        self.report(node)
        self.mover.expand(node, 0, node.count)
        tables, children = self.mover.tables, self.mover.children
        edges, ranked = self.link(node, children), []
        for edge in range(edges.count):
            source, target = children.source[edge], children.target[edge]
            ranked.append((tables.first_cell(source), tables.anchor[target], self.numbers[edge]))
        ranked.sort()
        for edge in range(edges.count):
            edges.child[edge] = ranked[edge][2]
        return edges

    def link(self, nodes: Nodes, children: Children) -> Edges:
        """The edges that found a new node go first. A search's test of whether an edge is worth
        following would otherwise be a coin toss to the processor."""
        edges, first_new = self.edges, self.keys.count
        self.keys.add_and_number(children, self.numbers)
        self.add_nodes(first_new)
        front: Index = 0
        for index in range(children.count):
            is_new: Index = self.numbers[index] == first_new + front
            back = children.count - 1 - (index - front)
            edge = back + (front - back) * is_new
            edges.child[edge] = self.numbers[index]
            edges.parent[edge] = nodes.number[children.parent[index]]
            front += is_new
        edges.count = children.count
        self.until_check -= (1 + children.count) * children.width
        return edges

    def add_nodes(self, first: Index) -> int:
        if len(self.g) < self.keys.count:
            self.h = self.budget.more_floats(self.h, self.keys.capacity)
            self.g = self.budget.more_ints(self.g, self.keys.capacity)
            self.parent = self.budget.more_ints(self.parent, self.keys.capacity)
        for node in range(first, self.keys.count):
            self.g[node] = UNREACHED
        self.statistics.positions = self.keys.count
        return 0

    def report(self, nodes: Nodes) -> int:
        """Tell the watch, now and then, and the trace what is about to be expanded."""
        if self.until_check <= 0:
            self.until_check = BETWEEN_CHECKS
            self.job.watch.check(self.g[nodes.number[0]], self.keys.count)
        index: Index = 0
        while self.trace is not None and index < nodes.count:
            board, node = self.mover.parents.board(nodes, index), nodes.number[index]
            g, h = self.g[node], self.h[node]
            index += 1
            waiting = nodes.left_waiting + nodes.count - index
            if self.trace(Expansion(board, g, h, g + h, waiting)) is False:
                self.trace = None
        return 0

    def moves_to(self, node: Index) -> list[Move]:
        backward = Keys(self.keys.width, self.budget)
        while node != START:
            backward.extend(self.keys, node, node + 1)
            node = self.parent[node]
        path = Keys(self.keys.width, self.budget)
        path.extend(self.keys, START, START + 1)
        path.extend_backward(backward)
        return replay(self.mover, self.job.start, path)
