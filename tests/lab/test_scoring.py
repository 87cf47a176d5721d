import csv
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import naive
import pytest
from random_puzzles import random_puzzle

from huarong import InputError, check, legal_moves, score
from huarong.puzzle import METRICS

TILES, CARS = "123/4.5/786", "rule: axis/..../..B./AAB./....//..../..../..AA/...."


def scores(pairs, **options):
    with ThreadPoolExecutor(1) as executor:
        return list(score(pairs, executor=executor, **options))


@pytest.mark.parametrize("seed", range(30))
def test_what_remains_is_the_oracles_distance(seed):
    random, metric = Random(seed), METRICS[seed % 3]
    puzzle, moves = random_puzzle(random), []
    board, true = puzzle.start, naive.distances(puzzle, metric)
    for _ in range(4):
        moves.append(random.choice(legal_moves(puzzle.starting_from(board))))
        board = board.after(moves[-1])
    moves += [moves[-1]._replace(piece="nobody"), moves[0]] * (seed % 2)
    verdict = check(puzzle, moves, metric)
    assert verdict.remaining == true[naive.position(puzzle, board)]
    assert verdict.best == naive.length(puzzle, metric)


def test_a_wrong_answer_stays_wrong_if_its_distance_takes_too_long():
    verdict = check("climb-pro-24", "", timeout=0.05)
    assert (verdict.legal, verdict.remaining, verdict.reason) == (False, None, "the time ran out")


@pytest.mark.parametrize(
    ("puzzle", "answer", "notation", "legal"),
    [
        (TILES, "RD", "directions", True),
        (TILES, '["right", "down"]', "directions", True),
        (TILES, "LU", "directions", False),
        (TILES, "5 6", "directions", None),
        (TILES, "5 L, 6 U", "directions", None),
        (TILES, "5 6", "tiles", True),
        (TILES, "2\n5 6", "tiles", False),
        (TILES, "5 L, 6 U", "moves", True),
        (TILES, "left 5, up 6", "moves", None),
        (TILES, "123\n4.5\n786\n\n123\n45.\n786\n\n123\n456\n78.", "grids", True),
        (TILES, "RD", "grids", None),
        (TILES, '[{"piece": "5", "path": "L"}, {"piece": "6", "path": "U"}]', "json", True),
        (TILES, '[{"piece": "5", "path": "L"}, {"piece": "6", "path": "U"}]', "moves", None),
        (TILES, "RD", "json", None),
        (CARS, "B-1 A+2", "cars", True),
        (CARS, "B+1 A+2", "cars", False),
    ],
)
def test_a_named_notation_is_the_only_reading(puzzle, answer, notation, legal):
    assert check(puzzle, answer).legal
    if legal is None:
        with pytest.raises(InputError):
            check(puzzle, answer, notation=notation)
    else:
        assert check(puzzle, answer, notation=notation).legal is legal


def test_a_notation_must_suit_the_puzzle(huarong):
    said = huarong("check", "classic", "-", "--notation", "cars", input="", code=2).output
    assert said == "this puzzle has no notation 'cars', but moves, grids, json\n"


def test_progress():
    answers = ["RD", [5, 6], 5, "U", None, "what now?", {}, "No solution"]
    rows = scores([*((TILES, answer) for answer in answers), ("AB.//..A", "No solution")])
    assert [row.progress for row in rows] == [1, 1, 0.5, 0, 0, 0, 0, 0, 1]
    assert [row.number for row in rows if row.unreadable] == [6, 7]


def test_a_puzzle_is_never_a_file():
    Path("tiles.txt").write_text(TILES)
    bad, named = scores([("tiles.txt", "RD"), {"Puzzle": "classic", "Answer": "", "ID": 7}])
    assert (bad.progress, bad.unreadable, bad.error[:14]) == (None, False, "in the puzzle:")
    assert (named.id, named.verdict.remaining) == (7, 116)


ROWS = [{"puzzle": TILES, "answer": "R, D"}, {"puzzle": [[1, 2], [0, 3]], "answer": "U"}]


@pytest.mark.parametrize(
    "text",
    [
        "\r\n\r\n".join(map(json.dumps, ROWS)),
        json.dumps(ROWS, indent=1),
        "```jsonl\n{}\n{}\n```\n".format(*map(json.dumps, ROWS)),
        f"```json\n{json.dumps(ROWS, indent=1)}\n```\n",
        f'```\npuzzle,answer\n{TILES},"```\nR, D\n```"\n12/.3,U\n```',
        f'\ufeffPuzzle,Answer\r\n{TILES},"R, D"\r\n,\r\n"1 2\r\n0 3",U\r\n',
        f"Our run\n\nanswer;model;puzzle\nR, D;x;{TILES}\nU;y;12/.3",
        f"puzzle\tanswer\n{TILES}\tR, D\n12/.3\tU\n",
    ],
)
def test_files_as_people_save_them(text):
    Path("pairs").write_text(text, "utf-8", newline="")
    assert [row.verdict.remaining for row in scores("pairs")] == [0, 2]


def test_a_bad_row_spoils_no_other(huarong):
    Path("pairs.csv").write_text(f"puzzle,answer,id\n{TILES},R,D,a\n{TILES}\n{TILES},R,=b\n")
    printed = huarong("score", "pairs.csv", "--csv", "-j1", code=2).stdout
    rows = list(csv.DictReader(printed.splitlines()))
    assert [(row["number"], row["progress"]) for row in rows] == [
        ("2", ""),
        ("3", ""),
        ("4", "0.5"),
    ]
    assert ("too many cells" in rows[0]["error"], rows[2]["id"]) == (True, "'=b")


@pytest.mark.parametrize("text", ["", "a,b\n1,2", '[{"puzzle"', 'puzzle,answer\n"1'])
def test_a_file_of_no_pairs_is_refused(text):
    Path("pairs").write_text(text)
    with pytest.raises(InputError, match=r"^pairs"):
        scores("pairs")
