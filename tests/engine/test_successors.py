from itertools import islice
from random import Random

import naive
import pytest
from random_puzzles import large_puzzle, random_jam, random_puzzle

import huarong
from huarong.engine.encoding import Encoding
from huarong.engine.mirror import find_mirror
from huarong.engine.move_tables import BlankMoveTable, LaneMoveTable, quickest
from huarong.engine.positions import Positions
from huarong.engine.replay import first_moves
from huarong.engine.successors import SuccessorGenerator
from huarong.puzzle import METRICS


def listed(keys):
    return [tuple(keys.words[at * keys.width : (at + 1) * keys.width]) for at in range(len(keys))]


def wandered(random, puzzle, steps):
    board = puzzle.start
    for _ in range(steps):
        board = random.choice(naive.children(puzzle, board, "step") or [board])
    return puzzle.starting_from(board)


@pytest.mark.parametrize("seed", range(60))
def test_children_are_the_oracles_on_large_boards(seed):
    random = Random(seed)
    puzzle = wandered(random, large_puzzle(random), 8)
    encoding = Encoding(puzzle, METRICS[seed % 3])
    start = encoding.pack(puzzle.start.pieces)
    assert naive.position(puzzle, Positions(encoding).board(start, 0)) == naive.position(
        puzzle, puzzle.start
    )
    children = naive.children(puzzle, puzzle.start, encoding.metric)
    for successors in (
        SuccessorGenerator(encoding),
        SuccessorGenerator(encoding, find_mirror(encoding)),
    ):
        first_moves(successors, start)
        found = listed(successors.children)
        expected = [listed(successors.fold(encoding.pack(child.pieces)))[0] for child in children]
        assert sorted(found) == sorted(expected)


def test_the_large_boards_reach_every_kind_of_key():
    encodings = [Encoding(large_puzzle(Random(seed)), "step") for seed in range(60)]
    kinds = {(min(t.key_words, 3), t.is_ordered, find_mirror(t) is not None) for t in encodings}
    assert kinds >= {(words, True, mirror) for words in (1, 2, 3) for mirror in (False, True)}


@pytest.mark.parametrize(
    ("text", "is_symmetric"),
    [
        ("BAAC/BAAC/DEEF/DGHF/I..J", True),
        ("AABB/AACC/DE../FGHH/FGII//..../..../..../AA../AA..", False),  # the goal is at one side
        ("BB./B../.A.//.A./.../...", False),  # an L would turn into a J
        ("BB.CC/B...C/..A..//..A../...../.....", True),
        ("#../.../.A.//.A./.../...", False),
        ("-../B../.A.//.A./.../...", False),
        ("A.B/...//B.A/...", True),  # the two goal pieces swap names
    ],
)
def test_mirror_symmetry(text, is_symmetric):
    assert (find_mirror(Encoding(huarong.parse(text), "step")) is not None) == is_symmetric


def test_mirror_images_fold_to_one_key():
    left, right = (
        huarong.parse("^11^/v11v/^<>^/v22v/22.."),
        huarong.parse("^11^/v11v/^<>^/v22v/..22"),
    )
    encoding = Encoding(left, "step")
    successors = SuccessorGenerator(encoding, find_mirror(encoding))
    keys = [encoding.pack(puzzle.start.pieces) for puzzle in (left, right)]
    assert listed(keys[0]) != listed(keys[1])
    assert listed(successors.fold(keys[0])) == listed(successors.fold(keys[1]))


def assert_gives_the_floods_children(table, flooding, boards):
    for board in boards:
        key = flooding.encoding.pack(board.pieces)
        for expander in flooding, table:
            expander.expand(key, 0, 1)
        assert sorted(listed(table.children)) == sorted(listed(flooding.children))


@pytest.mark.parametrize("kind", [BlankMoveTable, LaneMoveTable])
@pytest.mark.parametrize("seed", range(45))
def test_a_move_table_gives_the_floods_children(seed, kind):
    random, table = Random(seed), None
    while not isinstance(table, kind):
        puzzle = random_puzzle(random) if kind is BlankMoveTable else random_jam(random)
        encoding = Encoding(puzzle, METRICS[seed % 3])
        flooding = SuccessorGenerator(encoding, find_mirror(encoding))
        table = quickest(flooding.twin())
    if kind is BlankMoveTable:
        table.open(encoding)
    boards = islice(naive.spread(puzzle, [puzzle.start], "step"), 40)
    assert_gives_the_floods_children(table, flooding, [board for board, _ in boards])


def test_a_lane_may_fill_the_whole_key():
    puzzle = huarong.parse(f"horizontal: A\nA{'.' * 63}\n\n{'.' * 63}A")
    flooding = SuccessorGenerator(Encoding(puzzle, "slide"))
    table = quickest(flooding.twin())
    assert isinstance(table, LaneMoveTable)
    assert_gives_the_floods_children(table, flooding, naive.component(puzzle))
