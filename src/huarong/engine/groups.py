"""Sort a puzzle's pieces into groups, and give each group its bits of the key."""

import cython

from huarong.engine.memory import ints
from huarong.puzzle import Board, InputError, Kind, Piece, Puzzle
from huarong.puzzle.limits import check_size

if not cython.compiled:
    from huarong.engine.machine import Index, Ints

OPEN, GATE, WALL = 0, 1, 2


class Group:
    """Interchangeable pieces that roam the same part of the board.

    Cells are numbered in reading order. An anchor is the top left cell of a piece's bounding box.
    A group is stored as a bitmap of its anchors, or as one field for each piece, in rising order.
    """

    def __init__(self, piece: Piece, directions: str, width: Index) -> None:
        self.pieces = [piece]
        self.directions = directions
        self.offsets: list[Index] = [row * width + col for row, col in piece.shape]
        self.anchors: list[Index] = []
        self.goals: list[Index] = []
        self.first_slot = 0
        self.is_bitmap = False
        self.fields: list[tuple[int, int]] = []
        """For each piece, the word and the bit where its field, or the group's bitmap, starts."""

    def field_bits(self) -> int:
        return (len(self.anchors) - 1).bit_length()


def group_pieces(puzzle: Puzzle) -> list[Group]:
    group: Group
    board = puzzle.start
    check_size(board.height, board.width, len(board.pieces))
    width: Index = board.width
    terrain: Ints = ints(board.height * width)
    for level, cells in (GATE, board.gates), (WALL, board.walls):
        for row, col in cells:
            if not (0 <= row < board.height and 0 <= col < width):
                raise InputError(f"the wall or gate at {row},{col} is off the board")
            cell: Index = row * width + col
            terrain[cell] = level

    by_kind: dict[Kind, list[Group]] = {}
    for piece in board.pieces:
        kind = puzzle.kind(piece)
        groups = by_kind.setdefault(kind, [])
        for group in groups:
            if 0 <= piece.col < width and piece.row * width + piece.col in group.anchors:
                group.pieces.append(piece)
                break
        else:
            group = Group(piece, puzzle.directions(piece), width)
            hardest = GATE if kind in puzzle.goal_kinds else OPEN
            group.anchors = roam(terrain, board, piece, group, hardest)
            groups.append(group)

    for place in puzzle.goal:
        for group in by_kind.get(puzzle.kind(place), ()):
            if 0 <= place.col < width and place.row * width + place.col in group.anchors:
                group.goals.append(place.row * width + place.col)
    return [group for groups in by_kind.values() for group in groups]


def fits(terrain: Ints, offsets: list[Index], anchor: Index, hardest: Index) -> bool:
    offset: Index
    for offset in offsets:
        if not 0 <= anchor + offset < len(terrain) or terrain[anchor + offset] > hardest:
            return False
    return True


def roam(terrain: Ints, board: Board, piece: Piece, group: Group, hardest: Index) -> list[Index]:
    """The anchors that a piece could reach if it were alone on the board."""
    row: Index
    col: Index
    width: Index = board.width
    last_row: Index = board.height - piece.height
    last_col: Index = width - piece.width
    rises, strays = "U" in group.directions, "L" in group.directions
    seen = bytearray(len(terrain))
    anchors = []
    waiting = [(piece.row, piece.col)]
    while waiting:
        row, col = waiting.pop()
        anchor = row * width + col
        if 0 <= row <= last_row and 0 <= col <= last_col and not seen[anchor]:
            seen[anchor] = True
            if fits(terrain, group.offsets, anchor, hardest):
                anchors.append(anchor)
                if rises:
                    waiting += (row - 1, col), (row + 1, col)
                if strays:
                    waiting += (row, col - 1), (row, col + 1)
    if not anchors:
        raise InputError(f"piece {piece.label!r} stands off the board, or on a wall or a gate")
    anchors.sort()
    return anchors


def lay_out_key(groups: list[Group]) -> int:
    """Pack the groups into as few words as possible, and return how many that is.

    Bitmaps are quicker to update than fields, so they are used where they cost no extra word.
    """
    if pack(groups, 0) == 1:
        return 1
    choices = 0, 1, 64
    widths = [pack(groups, choice) for choice in choices]
    return pack(groups, choices[widths.index(min(widths))])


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
