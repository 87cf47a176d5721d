"""The largest puzzles that are taken."""

from huarong.puzzle.errors import InputError, counted

MAX_SIDE = 128
MAX_CELLS = 1024
MAX_PIECES = 255


def check_size(height: int, width: int, pieces: int = 0, line: int | None = None) -> None:
    if height > MAX_SIDE or width > MAX_SIDE or height * width > MAX_CELLS:
        raise InputError(
            f"this board has {counted(height, 'row')} of {width} cells; "
            f"the limit is {MAX_CELLS} cells, and {MAX_SIDE} on a side",
            line,
        )
    if pieces > MAX_PIECES:
        raise InputError(f"this board has {pieces} pieces; the limit is {MAX_PIECES}", line)
