"""From keys back to moves under the user's own labels."""

import cython

from huarong.puzzle import Board, Move

if not cython.compiled:
    from huarong.engine.keys import Keys
    from huarong.engine.machine import Index
    from huarong.engine.mover import Mover
    from huarong.engine.tables import Tables


def replay(mover: Mover, start: Keys, path: Keys) -> list[Move]:
    """The moves that lead through the keys of `path`, which may be folded by the mover's mirror."""
    labels = label_cells(mover.tables.puzzle.start)
    here = Keys(start.width, start.budget)
    here.copy(start, 0, 1)
    folds: bool = mover.folds
    moves = []
    for index in range(1, path.count):
        mover.expand(here, 0, 1)
        child: Index = 0
        while mover.children.compare(child, path, index):
            child += 1
        moves.append(describe(mover, child, labels))
        source, target = mover.flood.source[child], mover.flood.target[child]
        labels[first_cell(mover.tables, target)] = labels[first_cell(mover.tables, source)]
        if folds:
            mover.folds = False
            mover.expand(here, 0, 1)
            mover.folds = True
        here.clear()
        here.copy(mover.children, child, child + 1)
    return moves


def first_moves(mover: Mover, start: Keys, board: Board | None = None) -> list[Move]:
    """Every move from the puzzle's start, or this key's `board`, in the order of the children."""
    mover.expand(start, 0, 1)
    labels = label_cells(board or mover.tables.puzzle.start)
    return [describe(mover, child, labels) for child in range(mover.children.count)]


def label_cells(board: Board) -> list[str]:
    """Each piece's label, at the first of its cells."""
    labels = [""] * (board.height * board.width)
    for piece in board.pieces:
        labels[piece.row * board.width + piece.col + piece.shape[0][1]] = piece.label
    return labels


def first_cell(tables: Tables, placement: Index) -> Index:
    inset: Index = tables.pieces[tables.slot[placement]].shape[0][1]
    return tables.anchor[placement] + inset


def describe(mover: Mover, child: Index, labels: list[str]) -> Move:
    tables, source = mover.tables, mover.flood.source[child]
    row, col = tables.anchor[source] // tables.width, tables.anchor[source] % tables.width
    fields = labels[first_cell(tables, source)], row, col, mover.flood.spell(child)
    return tuple.__new__(Move, fields)  # several times quicker than Move(...)
