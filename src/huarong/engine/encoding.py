"""All that is special to one puzzle, as flat arrays that the general engine reads.

A *slot* is a piece's rank: the pieces of a group fill its slots in reading order.
A *placement* is a slot at one of its anchors, and a position is one placement for each slot.
An *arc* is one step from a placement, numbered `4 * placement + direction`.
A *footprint* is a placement's cells. On boards of several words, like-shaped slots share theirs.
"""

from collections.abc import Collection, Iterable

import cython

from huarong.puzzle import Board, InputError, Kind, Metric, Piece, Puzzle
from huarong.runtime.memory import Budget, ints, words

if not cython.compiled:
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index, Ints, Words, bit

OPEN, GATE, WALL = 0, 1, 2


class Group:
    """Interchangeable pieces that roam the same part of the board.

    Cells are numbered in reading order. An anchor is the top left cell of a piece's bounding box.
    A group is stored as a bitmap of its anchors, or as one field for each piece, in rising order.
    """

    def __init__(self, piece: Piece, kind: Kind, directions: str, board: Board) -> None:
        self.pieces = [piece]
        self.kind = kind
        self.directions = directions
        self.width: Index = board.width
        self.last_row: Index = board.height - piece.height
        self.last_col: Index = board.width - piece.width
        self.offsets: list[Index] = [row * self.width + col for row, col in piece.shape]
        self.anchors: list[Index] = []
        self.index_at: Ints = ints(board.height * self.width)
        """For each cell, one more than its index among the anchors; 0 if it is none."""
        self.goals: list[Index] = []
        self.first_slot = 0
        self.is_bitmap = False
        self.fields: list[tuple[int, int]] = []
        """For each piece, the word and the bit where its field, or the group's bitmap, starts."""

    def index(self, row: Index, col: Index) -> Index:
        """Which anchor this cell is, or -1."""
        if 0 <= row <= self.last_row and 0 <= col <= self.last_col:
            return self.index_at[row * self.width + col] - 1
        return -1

    def field_bits(self) -> Index:
        return (len(self.anchors) - 1).bit_length()

    def roam(self, row: Index, col: Index, terrain: Ints, hardest: Index, waiting: Ints) -> None:
        """Find the anchors that a piece could reach from here if it were alone on the board."""
        rises: bool = "U" in self.directions
        strays: bool = "L" in self.directions
        count = self.visit(row, col, terrain, hardest, waiting, 0)
        while count:
            count -= 1
            row, col = waiting[count] // self.width, waiting[count] % self.width
            for way in range(-1, 2, 2):
                if rises:
                    count = self.visit(row + way, col, terrain, hardest, waiting, count)
                if strays:
                    count = self.visit(row, col + way, terrain, hardest, waiting, count)
        for cell in range(len(terrain)):
            if self.index_at[cell]:
                self.anchors.append(cell)
                self.index_at[cell] = len(self.anchors)

    def visit(
        self, row: Index, col: Index, terrain: Ints, hardest: Index, waiting: Ints, count: Index
    ) -> Index:
        offset: Index
        cell = row * self.width + col
        if not (0 <= row <= self.last_row and 0 <= col <= self.last_col) or self.index_at[cell]:
            return count
        for offset in self.offsets:
            if not 0 <= cell + offset < len(terrain) or terrain[cell + offset] > hardest:
                return count
        self.index_at[cell] = 1
        waiting[count] = cell
        return count + 1


def group_pieces(puzzle: Puzzle, dropped: Iterable[Group]) -> list[Group]:
    group: Group
    left_out = {piece for group in dropped for piece in group.pieces}
    board = puzzle.start
    terrain: Ints = ints(board.height * board.width)
    waiting: Ints = ints(len(terrain))
    for level, cells in (GATE, board.gates), (WALL, board.walls):
        for row, col in cells:
            cell: Index = row * board.width + col
            terrain[cell] = level

    by_kind: dict[Kind, list[Group]] = {}
    for piece in board.pieces:
        if left_out and piece in left_out:
            continue
        kind = puzzle.kind(piece)
        groups = by_kind.setdefault(kind, [])
        for group in groups:
            if group.index(piece.row, piece.col) >= 0:
                group.pieces.append(piece)
                break
        else:
            group = Group(piece, kind, puzzle.directions(piece), board)
            hardest = GATE if kind in puzzle.goal_kinds else OPEN
            group.roam(piece.row, piece.col, terrain, hardest, waiting)
            groups.append(group)

    for place in puzzle.goal:
        for group in by_kind.get(puzzle.kind(place), ()):
            if group.index(place.row, place.col) >= 0:
                group.goals.append(place.row * board.width + place.col)
    return [group for groups in by_kind.values() for group in groups]


def lay_out_key(groups: list[Group]) -> int:
    """Pack the groups into as few words as possible, and return how many that is.

    Bitmaps are quicker to update than fields, so they are used where they cost no extra word.
    """
    group: Group
    if pack(groups, 0) == 1:
        return 1
    # Large pieces seldom move. With theirs as the highest bits, a child sorts near to its parent.
    groups = sorted(groups, key=area)
    choices = 0, 1, 64
    widths = [pack(groups, choice) for choice in choices]
    width = pack(groups, choices[widths.index(min(widths))])
    for group in groups:
        group.fields = [(width - 1 - word, shift) for word, shift in group.fields]
    return width


def area(group: Group) -> int:
    return len(group.offsets)


def pack(groups: list[Group], most_pieces_in_fields: Index) -> Index:
    """Use fields for the groups of so few pieces, where that is smaller, and bitmaps elsewhere."""
    group: Group
    room = [64]
    for group in groups:
        count, size = len(group.pieces), len(group.anchors)
        in_fields = count <= most_pieces_in_fields and count * group.field_bits() < size
        group.is_bitmap = size <= 64 and not in_fields
        if group.is_bitmap:
            group.fields = [divmod(take(room, size), 64)] * count
    for group in groups:
        if not group.is_bitmap:
            group.fields = [divmod(take(room, group.field_bits()), 64) for _ in group.pieces]
    return len(room)


def take(room: list[Index], bits: Index) -> Index:
    """Claim bits in the first word that has them, and return where they start."""
    word: Index = 0
    while room[word] < max(bits, 1):
        word += 1
        if word == len(room):
            room.append(64)
    start: Index = 64 * word + 64 - room[word]
    room[word] -= bits
    return start


FAR = 1 << 28
EVERY_CELL = 0xFFFF_FFFF_FFFF_FFFF


class Encoding:
    """With groups that are `dropped`, this is the encoding of a smaller puzzle. Those groups leave
    the board, or stay as *filler*: a mask of cells, at the key's end."""

    def __init__(
        self,
        puzzle: Puzzle,
        metric: Metric,
        budget: Budget | None = None,
        dropped: Collection[Group] = (),
        has_filler: bool = False,
    ) -> None:
        group: Group
        self.puzzle = puzzle
        self.metric = metric
        self.budget = budget = budget or Budget()
        self.width: Index = puzzle.start.width
        self.number_floor(puzzle.start)
        self.board_words = (self.floor + 63) // 64
        self.blanks: Index = self.floor
        self.places_to_fill = puzzle.places_to_fill
        self.groups: list[Group] = group_pieces(puzzle, dropped)
        for group in [*self.groups, *dropped] if has_filler else self.groups:
            self.blanks -= len(group.pieces) * len(group.offsets)
        for group in dropped:
            self.places_to_fill -= min(len(group.pieces), len(group.goals))
        self.filler_words = self.board_words if has_filler else 0
        self.key_words = lay_out_key(self.groups) + self.filler_words
        # Bitmaps come first and in the key's order, so that unpacking them is one scan.
        self.groups.sort(key=key_order)
        self.slots = self.placements = 0
        self.fan = 2
        """How many of a placement's four arcs are in use."""
        self.is_all_bitmaps = True
        self.is_ordered = False
        """Are there fields that a move can put out of order?"""
        for group in self.groups:
            self.slots += len(group.pieces)
            self.placements += len(group.pieces) * len(group.anchors)
            self.is_all_bitmaps &= group.is_bitmap
            self.fan = max(self.fan, len(group.directions))
        footprints, first_footprints = share_footprints(self.groups, self.board_words > 1)

        # By slot.
        self.pieces: list[Piece] = []
        self.first: Ints = ints(self.slots + 1)
        """Its first placement."""
        self.inset: Ints = ints(self.slots)
        """How far its first cell is from its anchor."""
        self.mate_above: Ints = ints(self.slots)
        self.mate_below: Ints = ints(self.slots)
        """How far off the same anchor is in the next or last slot of ordered fields; else -FAR."""
        # By placement.
        self.slot: Ints = budget.ints(self.placements)
        self.anchor: Ints = budget.ints(self.placements)
        self.is_goal: Ints = budget.ints(self.placements)
        self.footprint: Ints = budget.ints(self.placements)
        self.code: Words = budget.words(self.placements)
        self.word: Ints = budget.ints(self.placements)
        """A key is the XOR of its placements' codes, each in this word."""
        self.target: Ints = budget.ints(4 * self.placements)
        """Where each of its arcs leads."""
        # By footprint. One heuristic may have a smaller puzzle for each piece.
        allot = budget.counted_words if dropped else budget.words
        self.cells: Words = allot(footprints * self.board_words)
        self.halo: Words = allot(footprints * self.board_words)
        """The cells that a step from here could enter."""
        self.needs: Words = allot(4 * footprints * self.board_words)
        """For each arc, the cells that must be empty. One that leads nowhere needs them all."""
        # Every goal has `key & goal_mask == goal_value`, which rules out most keys at once.
        self.goal_mask: Words = words(self.key_words)
        self.goal_value: Words = words(self.key_words)

        slot: Index = 0
        for group in self.groups:
            group.first_slot = slot
            self.pieces += sorted(group.pieces, key=reading_order)
            for rank in range(len(group.pieces)):
                self.add_slot(group, slot + rank, rank, first_footprints[slot + rank])
                self.add_arcs(group, slot + rank)
            self.require_goal(group)
            slot += len(group.pieces)

    def number_floor(self, board: Board) -> None:
        """A mask of cells has no bit for a wall, which often saves it a second word."""
        self.bit_of: Ints = ints(board.height * self.width)
        self.cell_of: Ints = ints(len(self.bit_of))
        for row, col in board.walls:
            wall: Index = row * self.width + col
            self.bit_of[wall] = -1
        self.floor: Index = 0
        for cell in range(len(self.bit_of)):
            if self.bit_of[cell] == 0:
                self.bit_of[cell], self.cell_of[self.floor] = self.floor, cell
                self.floor += 1

    def placements_of(self, slots: list[Index]) -> Ints:
        slot: Index
        found: Ints = ints(sum([self.first[slot + 1] - self.first[slot] for slot in slots]))
        count: Index = 0
        for slot in slots:
            for placement in range(self.first[slot], self.first[slot + 1]):
                found[count] = placement
                count += 1
        return found

    def placement_of_each_bit(self) -> Ints:
        """For a key of one word of bitmaps. A group's slots share bits, so its first will do."""
        return self.placements_of([group.first_slot for group in self.groups])

    def first_cell(self, placement: Index) -> Index:
        """In reading order. Unlike an anchor, no other piece can share it."""
        return self.anchor[placement] + self.inset[self.slot[placement]]

    def add_slot(self, group: Group, slot: Index, rank: Index, footprint: Index) -> None:
        offset: Index
        shift: Index
        count: Index = len(group.anchors)
        word, shift = group.fields[rank]
        self.first[slot + 1] = self.first[slot] + count
        self.inset[slot] = group.offsets[0]
        has_above = not group.is_bitmap and rank + 1 < len(group.pieces)
        self.mate_above[slot] = count if has_above else -FAR
        self.mate_below[slot] = count if not group.is_bitmap and rank > 0 else -FAR
        self.is_ordered |= has_above
        for index in range(count):
            placement = self.first[slot] + index
            anchor: Index = group.anchors[index]
            self.slot[placement] = slot
            self.anchor[placement] = anchor
            self.footprint[placement] = footprint + index
            self.word[placement] = word
            self.code[placement] = bit(shift + index) if group.is_bitmap else bit(shift) * index
            for offset in group.offsets:
                cell: Index = self.bit_of[anchor + offset]
                self.cells[(footprint + index) * self.board_words + cell // 64] |= bit(cell % 64)
        for anchor in group.goals:
            self.is_goal[self.first[slot] + group.index_at[anchor] - 1] = True

    def add_arcs(self, group: Group, slot: Index) -> None:
        """Opposite directions are neighbours, so that `direction ^ 1` turns back."""
        size = self.board_words
        first: Index = self.first[slot]
        for direction in range(self.fan):
            letter = group.directions[direction : direction + 1]
            rows: Index = (letter == "D") - (letter == "U")
            cols: Index = (letter == "R") - (letter == "L")
            for placement in range(first, self.first[slot + 1]):
                anchor: Index = self.anchor[placement]
                index = group.index(anchor // self.width + rows, anchor % self.width + cols)
                target = placement if index < 0 else first + index
                self.target[4 * placement + direction] = target
                arc = 4 * self.footprint[placement] + direction
                for word in range(size):
                    here = self.footprint[placement] * size + word
                    entered = self.cells[self.footprint[target] * size + word] & ~self.cells[here]
                    self.halo[here] |= entered
                    self.needs[arc * size + word] = EVERY_CELL if target == placement else entered

    def require_goal(self, group: Group) -> None:
        """Add to the goal's mask the placements that every goal has."""
        rank: Index
        anchor: Index
        if not group.goals or self.puzzle.has_choice_of_places(group.kind):
            return
        if not group.is_bitmap and len(group.goals) != len(group.pieces):
            return
        for rank, anchor in enumerate(sorted(group.goals)[: len(group.pieces)]):
            placement: Index = self.first[group.first_slot + rank] + group.index_at[anchor] - 1
            word, code = self.word[placement], self.code[placement]
            field = ((1 << group.field_bits()) - 1) << group.fields[rank][1]
            self.goal_mask[word] |= code if group.is_bitmap else field
            self.goal_value[word] |= code

    def pack(self, pieces: Iterable[Piece]) -> Keys:
        """The key of the position where this puzzle's pieces stand like these."""
        group: Group
        index: Index
        standing: dict[Kind, list[Piece]] = {}
        count: Index = 0
        for piece in pieces:
            standing.setdefault(self.puzzle.kind(piece), []).append(piece)
            count += 1
        key = Keys(self.key_words, self.budget)
        key.count = 1
        taken: Words = words(self.board_words)
        slot: Index = 0
        for group in self.groups:
            found = [group.index(piece.row, piece.col) for piece in standing.get(group.kind, ())]
            indices = sorted([index for index in found if index >= 0])
            if len(indices) != len(group.pieces) or count != self.slots:
                raise InputError("this board's pieces are not the puzzle's, or cannot get there")
            for index in indices:
                placement: Index = self.first[slot] + index
                key.words[self.word[placement]] ^= self.code[placement]
                for word in range(self.board_words):
                    cells = self.cells[self.footprint[placement] * self.board_words + word]
                    if taken[word] & cells:
                        raise InputError("two pieces on this board overlap")
                    taken[word] |= cells
                slot += 1
        return key


def share_footprints(groups: list[Group], shares: bool) -> tuple[int, list[int]]:
    """How many there are, and each slot's first. Unshared, a footprint is its placement."""
    group: Group
    total, firsts = 0, []
    known: dict[object, int] = {}
    for group in groups:
        look = (group.directions, *group.offsets, -1, *group.anchors) if shares else None
        for _ in group.pieces:
            if not shares or look not in known:
                known[look], total = total, total + len(group.anchors)
            firsts.append(known[look])
    return total, firsts


def reading_order(piece: Piece) -> tuple[int, int]:
    return piece.row, piece.col


def key_order(group: Group) -> tuple[bool, tuple[int, int]]:
    return not group.is_bitmap, group.fields[0]
