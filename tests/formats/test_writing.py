"""What is written reads back as the same puzzle, from any position."""

import random
from collections import Counter

import pytest

from huarong import InputError, Move, legal_moves, load, parse
from huarong.formats import FORMATS, catalogue, course_solution, move_list, to_text, write

AWKWARD = [
    "2113/2113/4556/4776/7007",
    "张曹曹马/张曹曹马/黄关关赵/黄卒卒赵/卒空空卒",
    "2222/2222/2211/2211/2..2",
    "<><>/<><>/11<>/11<>/..<>",
    "^2<>/v.../22.2//<>2^/222v/....",
    "卒卒A/...//.../卒.卒",
    "match: shape/AB./...//.../卒.卒",
    "match: shape/卒卒./...//.../X.Y",
    "match: label/1..2/....//..../2..1",
    "match: label/1122/1133/4556/4706/0000",
    "--A/--.//A../...",
    "oooooxoooBooAAoBooooCCCooooooooooooo",
    "Tiny/4/1 0 v 2/2 0 v 2/0 3 h 3/.",
    "3,2,/2,2,0,/0,-1,0,",
    "4,3,/2,2,13,0,/0,0,0,0,/1,-1,-1,1,",
    "1,4,/2,/0,/-1,/13,",
    "A/.\n:~.\n\n..A\n...",
    "~A.//..A",
    "cover: A/match: shape/AA../.-../B...",
    "AA" + "." * 34 + "//" + "." * 34 + "AA",
    "rule: axis/.BB.../..RR../" + "....../" * 4 + "/....../....RR" + "/......" * 4,
]


def meaning(puzzle):
    """The puzzle without its labels: each kind as its pieces and its places."""
    board, kinds = puzzle.start, {}
    for role, pieces in enumerate((board.pieces, puzzle.goal)):
        for piece in pieces:
            kinds.setdefault(puzzle.kind(piece), []).append((role, *piece[1:]))
    frame = board.height, board.width, board.walls, board.gates, puzzle.axis
    return frame, sorted(map(sorted, kinds.values()))


def wander(puzzle, rng, steps):
    for _ in range(steps):
        yield puzzle
        if moves := legal_moves(puzzle, "step"):
            puzzle = puzzle.starting_from(puzzle.start.after(rng.choice(moves)))


def test_every_format_reads_back_or_refuses():
    rng, held = random.Random(1), Counter()
    for first in [*map(parse, AWKWARD), *(entry.puzzle for entry in catalogue.entries()[::5])]:
        for puzzle in wander(first, rng, 12):
            for format in FORMATS:
                try:
                    text = write(puzzle, format)
                except InputError as error:
                    assert format != "native"
                    assert error.cause.startswith(f"{format} cannot hold this puzzle: ")
                    continue
                found = parse(text)
                assert (meaning(found), found.format) == (meaning(puzzle), format), text
                held[format] += 1
    assert min(held[format] for format in FORMATS) >= 5


@pytest.mark.parametrize("text", AWKWARD, ids=ascii)
def test_one_line_keeps_the_labels(text):
    for puzzle in wander(parse(text), random.Random(2), 40):
        line = to_text(puzzle)
        assert "\n" not in line
        assert not line.startswith("-")
        assert meaning(load(line)) == meaning(puzzle)
        # No line can hold a slash as a label, nor a single column long labels.
        if "\n" not in text and puzzle.start.width > 1:
            assert load(line).start == puzzle.start


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("csc384-2022", "2113\n2113\n4556\n4776\n7007\n"),
        ("csc384-2023", "^11^\nv11v\n^<>^\nv22v\n2..2\n"),
        ("common-code", "1A9BF0C00\n"),
        ("one-line", "BAACBAACDEEFDGHFI..J\n"),
        (
            "native",
            "name: heng-dao-li-ma\n\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n\n"
            "....\n....\n....\n.AA.\n.AA.\n",
        ),
    ],
)
def test_the_classic(format, text):
    assert write(load("classic"), format) == text


def test_course_solutions():
    start = parse("^2<>/v.../..../11../11..").start
    boards = [start, start.after(Move("A", 3, 0, "R"))]
    assert course_solution(boards, "csc384-2022") == (
        "Cost of the solution: 1\n3422\n3000\n0000\n1100\n1100\n\n3422\n3000\n0000\n0110\n0110\n\n"
    )
    assert course_solution(boards, "csc384-2023") == (
        "^2<>\nv...\n....\n11..\n11..\n\n^2<>\nv...\n....\n.11.\n.11.\n\n"
    )
    assert course_solution(None, "csc384-2024") == "No solution\n"
    with pytest.raises(InputError, match="only singles, dominoes"):
        course_solution([parse("AAA.//.AAA").start], "csc384-2024")


def test_a_move_list_places_shared_labels():
    moves = [Move("7", 3, 1, "DR"), Move("4", 2, 0, "U")]
    assert move_list(parse("2113/2113/4556/4776/7007").start, moves) == "7@3,1 DR\n4 U\n"
