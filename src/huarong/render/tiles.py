"""A board as coloured tiles, in the 256 colours that every terminal has."""

from typing import NamedTuple

from huarong.puzzle import Board, Piece, Puzzle
from huarong.render.geometry import label_spot
from huarong.render.palette import DARK_FILLS, FILLS, role_of
from huarong.render.text import columns, pad, printable

BLACK, WHITE, GREY, SILVER = 16, 231, 242, 252


class _Tile(NamedTuple):
    piece: Piece | None
    fill: int
    ink: int


def tiles(board: Board, puzzle: Puzzle | None, marked: tuple[Piece, ...]) -> tuple[list[str], int]:
    """The lines, and their width. A cell is two lines high, less a gap where its piece ends."""
    tile_at = dict.fromkeys(board.walls, _Tile(None, GREY, WHITE))
    for piece in board.pieces:
        tile_at |= dict.fromkeys(piece.cells, _tile(piece, puzzle, piece in marked))
    labels = {_label_cell(piece): printable(piece.label) for piece in board.pieces}
    width = max(map(columns, labels.values()), default=1) + 2

    def joined(*cells: tuple[int, int]) -> _Tile | None:
        found = {tile_at.get(cell) for cell in cells}
        return found.pop() if len(found) == 1 else None

    def top(row: int, left: int, right: int, size: int) -> str:
        here = joined((row, left), (row, right))
        if here is None:
            return " " * size
        if here == joined((row - 1, left), (row - 1, right)):
            return _paint(" " * size, here)
        return f"\x1b[38;5;{here.fill}m{'▄' * size}\x1b[0m"

    def middle(row: int, left: int, right: int, size: int) -> str:
        here = joined((row, left), (row, right))
        if left != right:
            return _paint(" ", here)
        empty = "-" if (row, left) in board.gates else "·"
        return _paint(pad(labels.get((row, left), "") if here else empty, size, "^"), here)

    # Even places are cells, and odd ones the gaps between them.
    spans = [(at // 2, (at + 1) // 2, 1 if at % 2 else width) for at in range(2 * board.width - 1)]
    lines = [
        "".join(part(row, *span) for span in spans)
        for row in range(board.height)
        for part in (top, middle)
    ]
    return lines, sum(size for *_, size in spans)


def _label_cell(piece: Piece) -> tuple[int, int]:
    x, y = label_spot(piece.shape)
    return piece.row + int(y - 0.25), piece.col + int(x - 0.25)


def _tile(piece: Piece, puzzle: Puzzle | None, marked: bool) -> _Tile:
    if marked:
        return _Tile(piece, SILVER, BLACK)
    name = role_of(piece, puzzle)
    red, green, blue = (max(0, (level - 35) // 40) for level in bytes.fromhex(FILLS[name][1:]))
    return _Tile(piece, 16 + 36 * red + 6 * green + blue, WHITE if name in DARK_FILLS else BLACK)


def _paint(text: str, tile: _Tile | None) -> str:
    return f"\x1b[1;38;5;{tile.ink};48;5;{tile.fill}m{text}\x1b[0m" if tile else text
