import sys
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

import huarong

CORRIDOR = "A....//....A"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def mean_h(heuristic):
    return huarong.audit(heuristic, CORRIDOR).mean_h


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        (True, 1),
        (Fraction(1, 2), 0.5),
        (Decimal("1.5"), 1.5),
        (np.int8(2), 2),
        (np.float32(0.25), 0.25),
        (10**400, inf),
    ],
)
def test_any_real_number_will_do(value, meant):
    assert mean_h(lambda board: value) == meant


@pytest.mark.parametrize("value", [None, "3", nan, -1, -inf, -(10**400), 1j, [1], -1e-9])
def test_anything_else_is_reported_with_its_board_and_line(value):
    def estimate(board):
        if board.pieces[0].col == 2:
            return value
        return 0

    with pytest.raises(huarong.HeuristicError, match="not a number from 0 up") as caught:
        huarong.solve(huarong.load(CORRIDOR), heuristic=estimate)
    error = caught.value
    assert (error.source, error.line) == (__file__, estimate.__code__.co_firstlineno + 2)
    assert error.board.rows == ("..A..",)


def test_a_second_argument_is_the_puzzle_unless_it_is_a_setting():
    assert mean_h(lambda board, task: task.goal[0].col) == 4
    assert mean_h(lambda board, puzzle=None: puzzle.goal[0].col) == 4
    assert mean_h(lambda board, weight=3: weight) == 3
    assert mean_h(partial(lambda board, weight: weight, weight=2)) == 2
    assert mean_h(cache(lambda board: 1)) == 1
    with pytest.raises(huarong.InputError, match=r"takes \(a, b, c\), but a heuristic takes"):
        mean_h(lambda a, b, c: 0)


def test_a_solution_is_never_optimal_on_a_users_word():
    result = huarong.solve(huarong.load(CORRIDOR), heuristic=lambda board: 0)
    assert (result.length, result.optimal) == (4, False)


def test_a_file_runs_once_until_it_or_a_sibling_changes(capsys):
    write("a b/sibling.py", "VALUE = 1")
    write("a b/mine.py", "from sibling import VALUE\nprint('loaded')\ndef h(board): return VALUE")
    huarong.compare(["a b/mine.py:h", "max(zero,a b/mine.py:h)"], CORRIDOR)
    assert capsys.readouterr().out == "loaded\n"
    write("a b/sibling.py", "VALUE = 22")
    assert mean_h("a b/mine.py:h") == 22


@pytest.mark.parametrize("arguments", ["board: Board", "board: hints.Board, puzzle: Puzzle"])
def test_annotations_may_name_what_is_not_imported(arguments):
    write("typed.py", f"class Helper: ...\ndef h({arguments}) -> Steps: return 1")
    assert mean_h("typed.py:h") == 1


def test_files_of_one_name_keep_their_own_siblings():
    for value in "12":
        write(f"{value}/helper.py", f"VALUE = {value}")
        write(f"{value}/mine.py", "import helper\ndef h(board): return helper.VALUE")
    audits = huarong.audit_each(["1/mine.py:h", "2/mine.py:h"], CORRIDOR)
    assert [audit.mean_h for audit in audits] == [1, 2]


def test_a_sibling_can_be_imported_late():
    write("lib/late_sibling.py", "VALUE = 3")
    write("lib/mine.py", "def h(board):\n    import late_sibling\n    return late_sibling.VALUE")
    assert mean_h("lib/mine.py:h") == 3


def test_a_file_as_windows_saves_it():
    Path("mine.py").write_bytes("\ufeff# 曹操\r\ndef h(board):\r\n    return 2\r\n".encode())
    assert mean_h(f"{Path.cwd() / 'mine.py'}:h") == 2


@pytest.mark.parametrize(
    ("code", "spelling", "message"),
    [
        ("", "other.py:h", "other.py: no such file"),
        ("def guess(b): 0", "mine.py", "mine.py: name a function, as mine.py:FUNCTION; the file"),
        ("def guess(b): 0", "mine.py:gues", "mine.py: unknown function 'gues'; did you mean 'gu"),
        ("h = 3", "mine.py:h", "mine.py: h is not a function"),
        ("\ndef h(b)\n  pass", "mine.py:h", "mine.py:2: SyntaxError: expected ':'"),
        ("\nimport nowhere", "mine.py:h", "mine.py:2: loading the file raised ModuleNotFoundE"),
        ("raise SystemExit(0)", "mine.py:h", "mine.py:1: the file exits while loading"),
        ("input()", "mine.py:h", "mine.py:1: loading the file raised EOFError"),
        ("def h(b):\n  raise SystemExit", "mine.py:h", "mine.py:2: h raised SystemExit\n"),
        ("def h(b):\n  return h(b)", "mine.py:h", "mine.py:2: h raised RecursionError"),
        (
            "import statistics\ndef mid():\n  return statistics.mean([])\ndef h(b): return mid()",
            "mine.py:h",
            "mine.py:3: h raised StatisticsError: mean requires at least one data point\n"
            "    return statistics.mean([])\non this board:\n    ....A",
        ),
    ],
)
def test_a_fault_in_a_file_names_its_place(code, spelling, message):
    write("mine.py", code)
    with pytest.raises(huarong.InputError) as caught:
        mean_h(spelling)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        ("import helper", "helper.value()"),
        ("from helper import value", "value()"),
        ("import tools.deep", "tools.deep.VALUE"),
        ("from tools import deep", "deep.VALUE"),
    ],
)
def test_late_imports_of_one_name_stay_apart_too(statement, value):
    for own in "12":
        write(f"{own}/helper.py", "def value():\n    import tools.deep as d\n    return d.VALUE")
        write(f"{own}/tools/deep.py", "from mine import OWN as VALUE")
        write(f"{own}/mine.py", f"OWN = {own}\ndef h(board):\n    {statement}\n    return {value}")
    audits = huarong.audit_each(["1/mine.py:h", "2/mine.py:h"], CORRIDOR)
    assert [audit.mean_h for audit in audits] == [1, 2]
    assert not {"helper", "tools", "mine"} & set(sys.modules)


def test_a_plain_folder_hides_no_module_and_a_package_comes_before_the_script():
    write("json/notes.txt", "")
    write("mine/__init__.py", "TEXT = '3'")
    write("mine.py", "import json, mine\ndef h(board): return json.loads(mine.TEXT)")
    assert mean_h("mine.py:h") == 3


def test_a_file_named_without_its_extension():
    with pytest.raises(huarong.InputError, match=r"name your own as FILE\.py:FUNCTION"):
        mean_h("mine:h")


def test_the_timeout_is_looked_at_between_slow_calls(monkeypatch):
    calls = []
    for module in "huarong.runtime.limits", "huarong.heuristics.user.custom":
        monkeypatch.setattr(f"{module}.perf_counter", lambda: len(calls))  # a second for each
    puzzle = huarong.load("...../.A.B./...../.C.D./.....//A..../...../...../...../.....")
    result = huarong.solve(puzzle, heuristic=lambda board: calls.append(board) or 0, timeout=3.5)
    assert (result.status, len(calls)) == ("gave_up", 4)


@pytest.mark.parametrize(("on", "is_tiles"), [("eight-puzzle", True), ("classic", False)])
def test_one_who_expected_a_sequence_is_told_what_a_board_has(on, is_tiles):
    with pytest.raises(huarong.HeuristicError, match="a Board has rows") as caught:
        huarong.estimate(lambda tiles: sum(tiles), on)
    assert ("--course tuple" in str(caught.value)) == is_tiles


def test_a_program_that_fails_for_want_of_its_arguments_is_told_to_guard_itself(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("import sys\nwords = sys.argv[1:]\nfile = words[0]\ndef h(board): return 0\n")
    with pytest.raises(huarong.HeuristicError, match=r"IndexError.*__main__.*--adapter"):
        huarong.estimate(f"{file}:h", "classic")
