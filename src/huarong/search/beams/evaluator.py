"""What a beam asks an evaluator: where to stop, which positions are alike, and which to keep."""

from collections.abc import Callable

import cython

from huarong.runtime.memory import Budget, ints

if not cython.compiled:
    from math import sqrt

    from huarong.engine.encoding import Encoding, Group
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Floats, Index, Ints, Word, Words, bit, count_bits, scramble
    from huarong.engine.successors import SuccessorGenerator

BETWEEN_POLLS = 1 << 18 if cython.compiled else 1 << 9  # words of keys generated


class WorkMeter:
    """Counts one attempt's work. `poll` is called now and then, and may raise to stop the work."""

    def __init__(self, budget: Budget, poll: Callable[[], object]) -> None:
        self.budget, self.poll = budget, poll
        self.expanded = self.generated = self.until_poll = 0

    def spend(self, expanded: Index, generated: Index, key_words: Index) -> int:
        self.expanded += expanded
        self.generated += generated
        self.until_poll -= (expanded + generated) * key_words
        if self.until_poll < 0:
            self.until_poll = BETWEEN_POLLS
            with cython.gil:
                self.poll()
        return 0


FAR = 1 << 12  # the steps to a spot that cannot be reached


class Spots:
    """A spot is a place where a piece of some group can stand, whichever piece it is."""

    def __init__(self, encoding: Encoding) -> None:
        group: Group
        number: Index
        self.encoding, budget = encoding, encoding.budget
        self.count = sum([len(group.anchors) for group in encoding.groups])
        self.first: Ints = ints(len(encoding.groups) + 1)
        """Each group's first spot."""
        self.of: Ints = budget.ints(encoding.placements)
        # By spot.
        self.placement: Ints = budget.ints(self.count)
        self.group: Ints = budget.ints(self.count)
        self.size: Ints = budget.ints(self.count)
        self.row: Ints = budget.ints(self.count)
        self.col: Ints = budget.ints(self.count)
        self.centre_row: Floats = budget.floats(self.count)
        self.centre_col: Floats = budget.floats(self.count)
        self.cells: Words = budget.words(self.count * encoding.board_words)
        self.border: Words = budget.words(len(self.cells))
        """Masks of its cells, and of those that touch them."""
        self.sides: Ints = budget.ints(self.count)
        """How many cells touch it."""
        for number, group in enumerate(encoding.groups):
            first: Index = self.first[number]
            count: Index = len(group.anchors)
            self.first[number + 1] = first + count
            for index in range(count * len(group.pieces)):
                self.of[encoding.first[group.first_slot] + index] = first + index % count
            for spot in range(first, first + count):
                placement = encoding.first[group.first_slot] + spot - first
                self.placement[spot], self.group[spot] = placement, number
                self.size[spot] = len(group.offsets)
                self.row[spot] = encoding.anchor[placement] // encoding.width
                self.col[spot] = encoding.anchor[placement] % encoding.width
                self.outline(spot, group.offsets)

    def outline(self, spot: Index, offsets: list[Index]) -> None:
        offset: Index
        encoding, first = self.encoding, spot * self.encoding.board_words
        width, anchor = encoding.width, encoding.anchor[self.placement[spot]]
        size: float = len(offsets)  # Compiled code would divide two integers as C does.
        for offset in offsets:
            cell = anchor + offset
            self.centre_row[spot] += cell // width / size
            self.centre_col[spot] += cell % width / size
            self.mark(self.cells, first, cell)
            self.mark(self.border, first, cell - width)
            self.mark(self.border, first, cell + width)
            self.mark(self.border, first, cell - (cell % width > 0))
            self.mark(self.border, first, cell + (cell % width < width - 1))
        for word in range(first, first + encoding.board_words):
            self.border[word] &= ~self.cells[word]
            self.sides[spot] += count_bits(self.border[word])

    def mark(self, masks: Words, first: Index, cell: Index) -> None:
        if 0 <= cell < len(self.encoding.bit_of) and (number := self.encoding.bit_of[cell]) >= 0:
            masks[first + number // 64] |= bit(number % 64)

    def between_centres(self, one: Index, other: Index) -> float:
        down = self.centre_row[one] - self.centre_row[other]
        across = self.centre_col[one] - self.centre_col[other]
        return sqrt(down * down + across * across)

    def at(self, group: Index, anchor: int) -> int:
        index: Index = self.encoding.groups[group].anchors.index(anchor)
        return self.first[group] + index

    def beside(self, spot: Index, direction: Index) -> Index:
        """Or the same spot, if a piece cannot go that way."""
        return self.of[self.encoding.target[4 * self.placement[spot] + direction]]

    def apart(self, one: Index, other: Index) -> Index:
        """The Manhattan distance between two spots."""
        down, across = self.row[one] - self.row[other], self.col[one] - self.col[other]
        return max(down, -down) + max(across, -across)

    def measure(self, queue: Ints, count: Index, steps: Ints) -> None:
        """Set the `steps` from the first few spots of `queue`, all of one group, to the group's
        other spots, for a piece that has the board to itself."""
        group = self.group[queue[0]]
        for spot in range(self.first[group], self.first[group + 1]):
            steps[spot] = FAR
        for index in range(count):
            steps[queue[index]] = 0
        head: Index = 0
        while head < count:
            here = queue[head]
            head += 1
            for direction in range(self.encoding.fan):
                there = self.beside(here, direction)
                if steps[there] == FAR:
                    steps[there], queue[count] = steps[here] + 1, there
                    count += 1


NICHES = 1 << 12
DROPPED = -1  # the score of a child that the beam must not keep


class Evaluator:
    """An evaluator serves one thread. A subclass defines `rate`.

    The beam stops once `needed` of the `wanted` spots are filled, which at first is the goal.
    It tells positions apart by their *signature*, the XOR of their spots' codes.
    """

    def __init__(self, spots: Spots, budget: Budget, seed: Word) -> None:
        encoding: Encoding = spots.encoding
        self.spots, self.successors = spots, SuccessorGenerator(encoding)
        self.needed = encoding.places_to_fill
        self.wanted: Ints = budget.ints(spots.count)
        self.code: Words = budget.words(spots.count)
        self.seed = seed
        for spot in range(spots.count):
            self.wanted[spot] = encoding.is_goal[spots.placement[spot]]
            self.code[spot] = self.random_code(spot)
        self.slots, self.children = encoding.slots, self.successors.children
        self.standing: Ints = budget.ints(self.successors.batch * self.slots)
        """Each slot's spot, in each row of the batch."""
        # By child.
        self.source: Ints = budget.ints(self.children.capacity)
        self.target: Ints = budget.ints(self.children.capacity)
        self.score: Ints = budget.ints(self.children.capacity)
        """Lower is better, and DROPPED is out."""
        self.niche: Ints = budget.ints(self.children.capacity)
        """A child competes only with those of its niche."""
        self.noise = 1
        """Chance adds less than this to each score."""

    def begin_layer(self, depth: Index) -> None:
        """The children to come lie so many moves from the beam's start."""

    def rate(self, rows: Index, niches: Ints, first: Index) -> int:
        """Give a score and a niche to each child of the batch that was just expanded.
        Its parents had the `niches` from `first` on."""
        return 0

    def expand(self, keys: Keys, start: Index, stop: Index) -> Index:
        """Expand a batch, and give its pieces and moves as spots."""
        stop = self.successors.expand(keys, start, stop)
        for index in range((stop - start) * self.slots):
            self.standing[index] = self.spots.of[self.successors.parents.placed[index]]
        for child in range(self.children.count):
            self.source[child] = self.spots.of[self.children.source[child]]
            self.target[child] = self.spots.of[self.children.target[child]]
        return stop

    def filled(self, row: Index) -> Index:
        count: Index = 0
        for slot in range(self.slots):
            count += self.wanted[self.standing[row * self.slots + slot]]
        return count

    def random_code(self, number: Word) -> Word:
        return scramble(scramble(scramble(number + 1) ^ self.seed))
