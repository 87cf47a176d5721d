"""Keeping repeats out: mirror images, and puzzles that can reach each other."""

from bisect import bisect_right
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import product

from huarong.engine.encoding import Encoding
from huarong.engine.keys import Keys, KeySet
from huarong.engine.layered_search import LayeredSearch
from huarong.engine.mirror import find_mirror
from huarong.engine.move_tables import quickest
from huarong.engine.successors import SuccessorGenerator
from huarong.puzzle import PIECE_RULES, Board, Cell, Piece, Puzzle
from huarong.runtime.limits import Limits

_TRANSPOSED = {"LR": "UD", "UD": "LR"}
_RULE_FOR = {directions: rule for rule, directions in PIECE_RULES.items()}


class Duplicates:
    """Remembers the positions of one encoding, with mirror images counting as one."""

    def __init__(self, encoding: Encoding) -> None:
        self._successors = SuccessorGenerator(encoding, find_mirror(encoding))
        self._seen: set[tuple[int, ...]] = set()

    def is_new(self, key: Keys) -> bool:
        """Is this the first time that the position, or its mirror image, is asked about?"""
        before = len(self._seen)
        self._seen.add(tuple(self._successors.fold(key).words[: key.width]))
        return len(self._seen) > before

    def puzzle(self, key: Keys) -> Puzzle:
        return self._successors.encoding.puzzle.starting_from(
            self._successors.parents.board(key, 0)
        )


class Families:
    """A family is the puzzles that can reach each other, or each other's mirror image.

    Only puzzles with the same pieces in the same lanes take a search to tell apart.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._components: dict[Hashable, _Components] = {}
        self.count = 0

    def is_new(self, puzzle: Puzzle) -> bool:
        """Is the puzzle the first of its family that is asked about?"""
        return self.count == self.number(puzzle)

    def number(self, puzzle: Puzzle) -> int:
        """Families are numbered from 0 as they are met."""
        components, key = self._place(_image(puzzle, False, False, False))
        if (known := components.family_of(key, self._limits)) is not None:
            return known
        for symmetry in product((False, True), repeat=3):
            components, key = self._place(_image(puzzle, *symmetry))
            components.unexplored.append((key, self.count))
        self.count += 1
        return self.count - 1

    def _place(self, puzzle: Puzzle) -> tuple[_Components, Keys]:
        encoding, board = Encoding(puzzle, "step", self._limits.budget), puzzle.start
        groups = frozenset([(g.kind, len(g.pieces), *g.anchors) for g in encoding.groups])
        inventory = board.height, board.width, board.walls, board.gates, groups
        components = self._components.setdefault(inventory, _Components(encoding))
        return components, components.encoding.pack(board.pieces)


class _Components:
    """The positions of the families that have one board and one set of pieces."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.unexplored: list[tuple[Keys, int]] = []
        self._ends: list[int] = []
        self._families: list[int] = []

    @cached_property
    def _keys(self) -> KeySet:
        """Made late, since most mirror images are never asked about."""
        return KeySet(self.encoding.key_words, self.encoding.budget)

    def family_of(self, key: Keys, limits: Limits) -> int | None:
        keys = self._keys
        while self.unexplored:
            limits.check(0, keys.count)
            (start, family), first = self.unexplored[-1], self._ends[-1] if self._ends else 0
            keys.add(start, 0, 1)
            successors = quickest(SuccessorGenerator(self.encoding))
            LayeredSearch(keys, first, limits, [successors]).finish()
            self.unexplored.pop()  # only now, since a limit may cut the search short
            self._ends.append(keys.count)
            self._families.append(family)
        number = keys.find(key, 0)
        return None if number < 0 else self._families[bisect_right(self._ends, number)]


def _image(puzzle: Puzzle, upturned: bool, mirrored: bool, transposed: bool) -> Puzzle:
    """The puzzle reflected, under labels that tell only how each piece moves and where it goes."""
    board = puzzle.start

    def reflected(cell: Cell) -> Cell:
        row = board.height - 1 - cell[0] if upturned else cell[0]
        col = board.width - 1 - cell[1] if mirrored else cell[1]
        return (col, row) if transposed else (row, col)

    pieces, goal, rules = [], {}, {}
    for piece in board.pieces:
        ways = puzzle.directions(piece)
        ways = _TRANSPOSED.get(ways, ways) if transposed else ways
        places = sorted(_moved(p, "", reflected) for p in puzzle.places.get(puzzle.kind(piece), ()))
        label = f"{ways} {places}"
        pieces.append(_moved(piece, label, reflected))
        goal[label] = [place._replace(label=label) for place in places]
        if ways in _RULE_FOR:
            rules[label] = _RULE_FOR[ways]
    size = (board.width, board.height) if transposed else (board.height, board.width)
    walls, gates = (frozenset(map(reflected, cells)) for cells in (board.walls, board.gates))
    all_places = tuple([place for places in goal.values() for place in places])
    return Puzzle(Board(*size, tuple(pieces), walls, gates), all_places, piece_rules=rules)


def _moved(piece: Piece, label: str, where: Callable[[Cell], Cell]) -> Piece:
    return Piece.covering(label, map(where, piece.cells))
