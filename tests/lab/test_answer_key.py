from pathlib import Path
from random import Random

import naive
import pytest
from random_puzzles import random_puzzle

from huarong import Move, check, check_class, legal_moves, load, solve
from huarong.lab.answer_key import SMALL_SPACE, AnswerKey
from huarong.lab.check import check_moves
from huarong.runtime.limits import Limits


def detour(puzzle, metric, random):
    """Some good moves, some chance ones, then a shortest way to the goal."""
    moves = list(solve(puzzle, metric=metric).moves[: random.randrange(4)])
    board = puzzle.start
    for move in moves:
        board = board.after(move)
    for _ in range(3):
        options = legal_moves(puzzle.starting_from(board), metric)
        for move in random.sample(options, min(1, len(options))):
            moves.append(move)
            board = board.after(move)
    return [*moves, *solve(puzzle.starting_from(board), metric=metric).moves]


@pytest.mark.parametrize("sweep", [None, SMALL_SPACE])
@pytest.mark.parametrize("metric", ["step", "slide", "move"])
def test_the_first_wasted_move_against_the_oracle(metric, sweep):
    random, found = Random(metric), 0
    while found < 15:
        puzzle = random_puzzle(random, 100)
        best = naive.length(puzzle, metric)
        if best is None:
            continue
        replayed = check_moves(puzzle, detour(puzzle, metric, random), metric, Limits(), None)
        verdict = AnswerKey(puzzle, metric, solve, sweep_within=sweep).judge(replayed)
        assert (verdict.wasted is None) == (verdict.length == best)
        if waste := verdict.wasted:
            found += 1

            def distance(board, puzzle=puzzle):
                return naive.length(puzzle.starting_from(board), metric)

            assert waste.left == distance(waste.before) == best - waste.number + 1
            assert waste.left_after == distance(waste.before.after(waste.move)) >= waste.left
            if waste.left:
                assert distance(waste.before.after(waste.better)) == waste.left - 1


def test_moves_are_numbered_in_the_metric():
    text = "A R\nA R\nA D\nA L\nA R\nA R"
    puzzle = "A.../....//..../...A"
    assert [check(puzzle, text, metric).wasted.number for metric in ("step", "slide")] == [4, 1]


def test_moves_after_the_goal():
    waste = check("A..//.A.", "A R\nA R\nA L").wasted
    assert (waste.number, waste.better, waste.left, waste.left_after) == (2, None, 0, 1)


def test_a_false_no_solution_is_shown_a_solution():
    verdict = check("classic", "No solution")
    assert check("classic", verdict.way).optimal
    assert len(verdict.to_json()["way"]) == 116


def test_a_verdict_stands_where_its_reason_is_out_of_reach():
    puzzle = load("classic")

    def search(asked, metric, timeout):
        return solve(asked, timeout=timeout if asked == puzzle else 1e-9)

    moves = solve(puzzle).moves
    back = Move(moves[0].piece, *moves[0].end, "DURL"["UDLR".index(moves[0].path)])
    replayed = check_moves(puzzle, [moves[0], back, *moves], "step", Limits(), None)
    verdict = AnswerKey(puzzle, "step", search).judge(replayed)
    assert (verdict.optimal, verdict.best, verdict.wasted) == (False, 116, None)


def test_a_class_shares_one_search(tmp_path, monkeypatch):
    solved = []

    def noted(puzzle, **options):
        solved.append(puzzle)
        return solve(puzzle, **options)

    monkeypatch.setattr("huarong.classroom.check.solve", noted)
    for good in range(1, 5):
        Path(tmp_path, str(good)).write_text("A R\n" * good + "A L\n" + "A R\n" * (6 - good))
    rows = check_class("A.....//.....A", tmp_path)
    assert [row.verdict.wasted.number for row in rows] == [2, 3, 4, 5]
    assert len(solved) == 1
