"""Left-right symmetry: where a puzzle has it, a search stores one of each mirror pair."""

import cython

from huarong.runtime.memory import ints

if not cython.compiled:
    from huarong.engine.encoding import Encoding, Group
    from huarong.engine.machine import Index, Ints


class Mirror:
    def __init__(self, encoding: Encoding, twins: list[Group]) -> None:
        group: Group
        twin: Group
        self.image: Ints = encoding.budget.ints(encoding.placements)
        """Each placement's reflection. For ordered fields it is given in the group's first slot,
        and moves up one for each piece from `first_mate` to `end_mate` that reflects before it."""
        self.first_mate: Ints = ints(encoding.slots)
        self.end_mate: Ints = ints(encoding.slots)
        for group, twin in zip(encoding.groups, twins, strict=True):
            count: Index = len(group.pieces)
            reflected = reflect(group.anchors, encoding.width, group.pieces[0].width)
            for rank in range(count):
                slot: Index = group.first_slot + rank
                twin_slot = twin.first_slot + (rank if twin.is_bitmap else 0)
                if not twin.is_bitmap and count > 1:
                    self.first_mate[slot] = group.first_slot
                    self.end_mate[slot] = group.first_slot + count
                for index in range(len(reflected)):
                    anchor: Index = reflected[index]
                    image = encoding.first[twin_slot] + twin.index_at[anchor] - 1
                    self.image[encoding.first[slot] + index] = image


def find_mirror(encoding: Encoding) -> Mirror | None:
    """The symmetry holds if each group has a twin with the reflected shape, anchors and goals."""
    group: Group
    width: Index = encoding.width
    by_look = {
        (group.pieces[0].shape, len(group.pieces), *group.anchors, -1, *sorted(group.goals)): group
        for group in encoding.groups
    }
    twins = []
    for group in encoding.groups:
        piece = group.pieces[0]
        shape = tuple(sorted([(row, piece.width - 1 - col) for row, col in piece.shape]))
        anchors = sorted(reflect(group.anchors, width, piece.width))
        goals = sorted(reflect(group.goals, width, piece.width))
        twin = by_look.pop((shape, len(group.pieces), *anchors, -1, *goals), None)
        if twin is None:
            return None
        twins.append(twin)
    return Mirror(encoding, twins)


def reflect(anchors: list[Index], width: Index, piece_width: Index) -> list[Index]:
    return [anchor + width - piece_width - 2 * (anchor % width) for anchor in anchors]
