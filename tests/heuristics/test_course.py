import gc
import tempfile
from pathlib import Path

import pytest

import huarong

SMALL = "<><>/<><>/2.11/2.11/<><>"
CLASSES = """
import argparse, sys
print("hello")

class Piece:
    def __init__(self, is_goal, is_single, coord_x, coord_y, orientation):
        self.is_goal, self.coord_x, self.coord_y = is_goal, coord_x, coord_y

class Board:
    def __init__(self, pieces):
        self.big = next(piece for piece in pieces if piece.is_goal)
    def distance(self):
        return 3 - self.big.coord_y + abs(self.big.coord_x - 1)
    def f(self, g):
        return g + self.distance()
    def __hidden(self):
        return self.distance()

class State:
    def __init__(self, board, f, depth, g, parent, note="none"):
        assert (f, depth, g, parent, note) == (0, 0, 0, None, "none")
        self.board = board
    def distance(self):
        return self.board.distance()
    def of(self, board):
        return board.distance()
    @property
    def h(self):
        return self.board.distance()
    @staticmethod
    def static(state):
        return state.h

class Solver:
    def __init__(self, initial_state):
        self.first = initial_state.board
    def estimate(self, state):
        return state.h

def of_board(board):
    return board.distance()

def misnamed(state):
    return 3 - state.big.coord_y + abs(state.big.coord_x - 1)

def f_of(depth, node):
    return depth + node.h

def of_state(state):
    return state.h
"""
READER = """
def read_from_file(filename):
    row, col = divmod(READ.index("1"), 5)
    board = Board([Piece(True, False, col, row, None)])
    board.extra = board.distance()
    return board

def of_extra(board):
    return board.extra
"""
OPENING = READER.replace("READ", "open(filename, 'r').read()")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def audited(code, function, course, on=SMALL):
    Path("hrd.py").write_text(code)
    return huarong.audit(f"hrd.py:{function}", on, course=course)


def assert_is_manhattan(audit):
    assert audit.mean_h > 0
    assert (audit.above_baseline, audit.below_baseline) == (0, 0)
    gc.collect()
    assert [path.name for path in Path().iterdir()] == ["hrd.py"]


@pytest.mark.parametrize(
    ("function", "course"),
    [
        ("of_board", "board"),
        ("of_extra", "board"),
        ("of_state", "state"),
        ("Board.distance", "board"),
        ("Board.distance", "state"),
        ("Board.__hidden", "board"),
        ("State.distance", "state"),
        ("State.of", "board"),
        ("State.h", "state"),
        ("State.static", "state"),
        ("Solver.estimate", "state"),
        ("Board.f", "board"),
        ("f_of", "state"),
        ("of_board", "auto"),
        ("of_state", "auto"),
        ("misnamed", "auto"),
        ("State.of", "auto"),
    ],
)
def test_every_usual_form_of_heuristic(function, course):
    assert_is_manhattan(audited(CLASSES + OPENING, function, course))


@pytest.mark.parametrize(
    "reader",
    [
        "",
        "def pieces_from_file(name): return []",
        READER.replace("READ", "__import__('pathlib').Path(filename).read_text()"),
        OPENING.replace("return board\n", "return 'size', board\n"),
        OPENING.replace("return board\n", "return State(board, 0, 0, 0, None)\n"),
    ],
)
def test_other_readers_or_none(reader):
    assert_is_manhattan(audited(CLASSES + reader, "of_board", "board"))


@pytest.mark.parametrize(
    "program",
    [
        "args = argparse.ArgumentParser().parse_args()\nopen(args.outputfile, 'w')",
        "if len(sys.argv) != 4:\n    sys.exit('usage')",
        "board = read_from_file('in.txt')\nopen('out.txt', 'w').write(str(board))",
        "def main():\n    open('out.txt', 'w')\n    read_from_file('in.txt')\nmain()",
        "if __name__ == '__main__':\n    open('out.txt', 'w')",
        "sys.exit(0)",
    ],
)
def test_the_program_does_not_run_but_the_set_up_does(program):
    set_up = """
TABLE = {}
def fill():
    TABLE.update(weight=1) if not TABLE else sys.exit("filled twice")
fill()
def weighted(board):
    return TABLE.get("weight", 0) * board.distance()
"""
    assert_is_manhattan(audited(CLASSES + OPENING + program + set_up, "weighted", "board"))


def test_the_reader_gets_the_courses_own_marks():
    code = "def read_from_file(name): return open(name).read()\ndef h(text): raise ValueError(text)"
    Path("hrd.py").write_text(code)
    with pytest.raises(huarong.HeuristicError) as caught:
        huarong.solve(huarong.load("classic"), heuristic=huarong.from_course("hrd.py:h", "board"))
    assert caught.value.__cause__.args == ("^11^\nv11v\n^<>^\nv22v\n2..2\n",)


def test_a_file_with_no_classes_and_a_reader_of_its_own():
    code = """
def grid_from_file(name):
    return open(name).read().split()
def h(grid):
    row, col = divmod("".join(grid).index("1"), 4)
    return 3 - row + abs(col - 1)
print(h(grid_from_file('missing.txt')))
"""
    assert_is_manhattan(audited(code, "h", "auto"))


def test_solve_takes_course_code_inside_a_maximum():
    Path("hrd.py").write_text(CLASSES + OPENING)
    heuristic = huarong.from_course("max(zero,hrd.py:of_state)", "state")
    puzzle = huarong.load(SMALL)
    mine, built_in = (huarong.solve(puzzle, heuristic=one) for one in (heuristic, "manhattan"))
    assert (mine.expanded, mine.optimal) == (built_in.expanded, False)


@pytest.mark.parametrize(
    ("code", "function", "course", "message"),
    [
        (CLASSES + OPENING, "of_board", None, "add --course board, state or auto"),
        (CLASSES, "estimate", "state", "did you mean 'Solver.estimate'"),
        (CLASSES, "of_state", "board", "of_state raised AttributeError"),
        (CLASSES + "def two(a, b): 0", "two", "board", "can be given only a board"),
        (CLASSES + "def read_from_file(name): 1/0", "of_board", "board", "making a Board for"),
        ("def h(board): 0", "h", "board", "not a 2023 hrd.py"),
    ],
)
def test_what_cannot_work_is_explained(code, function, course, message):
    with pytest.raises(huarong.InputError, match=message):
        audited(code, function, course)


def test_course_code_is_refused_on_another_game():
    with pytest.raises(huarong.InputError, match="knows only the 4x5 game"):
        audited(CLASSES, "of_board", "board", on="A..//..A")
