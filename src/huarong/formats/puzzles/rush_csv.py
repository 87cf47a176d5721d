"""Rush Hour as a table: `car,orientation,col,row,length`, counted from 1. X is the red car."""

from collections.abc import Iterable

from huarong.formats.puzzles.cars import assumed_red, bar, car_bound_right
from huarong.formats.puzzles.layout import Goal, Layout
from huarong.formats.puzzles.pieces import check_free, letters
from huarong.formats.puzzles.spelling import relabelled
from huarong.formats.text.lines import Line, integer, words_of
from huarong.formats.text.sheet import Sheet
from huarong.puzzle import Board, Cell, InputError, Piece, Puzzle
from huarong.puzzle.limits import MAX_SIDE, check_size

_COLUMNS = ("car", "orientation", "col", "row", "length")
_MOST_TITLES = 5


def _heading(lines: list[Line]) -> int | None:
    """Its index among the first few lines. It may have other columns, or lack one of ours."""
    for at, (_, line) in enumerate(lines[:_MOST_TITLES]):
        if "orientation" in line.lower() and len({*_COLUMNS} - {*words_of(line.lower())}) <= 1:
            return at
    return None


def fits(sheet: Sheet) -> bool:
    return len(sheet.rows[-1][1]) > 3 and _heading(sheet.titles + sheet.lines) is not None


def read(sheet: Sheet) -> Layout:
    lines = sheet.titles + sheet.lines
    at = _heading(lines)
    if at is None or not lines[at + 1 :]:
        cause = f"this format is the line `{','.join(_COLUMNS)}`, then one car a line"
        raise InputError(cause, lines[0][0])
    titles, (line, heading) = lines[:at], lines[at]
    columns = words_of(heading.lower())
    for missing in {*_COLUMNS}.difference(columns):
        raise InputError(f"the heading lacks the column {missing!r}", line)
    for number, title in titles:  # as when a spreadsheet sorts the heading too
        if len(words := words_of(title.upper())) == len(columns) and {"H", "V"} & {*words}:
            raise InputError("this car stands above the heading, which must come first", number)
    cars: dict[str, Piece] = {}
    taken: dict[Cell, int] = {}
    for number, text in lines[at + 1 :]:
        car = _car(columns, number, text)
        if cars.setdefault(car.label, car) is not car:
            raise InputError(f"there is already a car {car.label}", number)
        check_free(car, taken, number, "car")
    side = _side(cars.values())
    check_size(side, side, len(cars), line)
    board = Board(side, side, tuple(cars.values()))

    def usual_goal() -> Goal:
        red = cars.get("X") or cars.get("x")
        if not red or red.height > 1:
            cause = "there is no horizontal car X; name the red car with --goal LABEL"
            raise InputError(cause, line)
        return assumed_red(red, board, line)

    size = f"the board is {side}x{side}, the smallest square that holds every car"
    unread = [f"the column {name!r} does not matter" for name in columns if name not in _COLUMNS]
    return Layout(board, usual_goal, axis=True, assumed=(size, *unread), titles=titles)


def _car(columns: list[str], line: int, text: str) -> Piece:
    words = words_of(text)
    fields = dict(zip(columns, words, strict=False))
    col, row, length = numbers = [integer(fields.get(name, "")) or 0 for name in _COLUMNS[2:]]
    way, label = fields.get("orientation", "").upper(), fields.get("car", "")
    if len(words) != len(columns) or way not in ("H", "V") or not label.isalnum() or label == "0":
        raise InputError("a car is a label, H or V, and three numbers, such as `X,H,1,3,2`", line)
    if not all(1 <= number <= MAX_SIDE for number in numbers):
        raise InputError(f"a car's column, row and length run from 1 to {MAX_SIDE}", line)
    return bar(label, row - 1, col - 1, length, way == "H", line)


def _side(cars: Iterable[Piece]) -> int:
    return max(max(car.row + car.height, car.col + car.width) for car in cars)


def write(puzzle: Puzzle) -> str:
    red, board = car_bound_right(puzzle), puzzle.start
    if board.walls or not board.height == board.width == _side(board.pieces):
        raise InputError("it holds only the smallest square around its cars, with no walls")
    labels = {car.label for car in board.pieces if car.label.isalpha() and car.label.isupper()}
    if red.label != "X" or len(labels) < len(board.pieces) or not "".join(labels).isascii():
        others = (label for label in letters() if label != "X")
        board = relabelled(puzzle, ["X", *(next(others) for _ in board.pieces)]).start
    rows = [
        (car.label, "HV"[car.height > 1], car.col + 1, car.row + 1, len(car.shape))
        for car in board.pieces
    ]
    return "".join(",".join(map(str, row)) + "\n" for row in [_COLUMNS, *rows])
