from random import Random

import naive
import pytest
from random_puzzles import embedded, random_puzzle

import huarong
from huarong.puzzle import METRICS
from huarong.search.options import ALGORITHMS


@pytest.mark.parametrize("seed", range(150))
def test_every_algorithm_agrees_with_the_oracle(seed):
    puzzle = random_puzzle(Random(seed))
    for metric in METRICS:
        best = naive.length(puzzle, metric)
        for algo in ALGORITHMS:
            result = huarong.solve(puzzle, metric=metric, algo=algo)
            assert result.status == ("unsolvable" if best is None else "solved")
            if best is not None:
                naive.assert_solves(puzzle, result.moves, metric)
                assert result.optimal == (algo not in ("dfs", "greedy"))
                assert result.length == best or not result.optimal


@pytest.mark.parametrize("seed", range(30))
def test_boards_of_several_words(seed):
    random = Random(seed)
    small = random_puzzle(random)
    puzzle = embedded(small, 13, 15, random.randint(2, 7), random.randint(0, 8))
    for metric in METRICS:
        result = huarong.solve(puzzle, metric=metric)
        assert result.length == naive.length(small, metric)
        if result.length is not None:
            naive.assert_solves(puzzle, result.moves, metric)


@pytest.mark.parametrize("seed", range(40))
def test_legal_moves(seed):
    puzzle = random_puzzle(Random(seed))
    for metric in METRICS:
        boards = [puzzle.start.after(move) for move in huarong.legal_moves(puzzle, metric)]
        expected = naive.children(puzzle, puzzle.start, metric)
        assert len(boards) == len(expected)
        assert set(boards) == set(expected)


@pytest.mark.parametrize(
    "text",
    [
        "BAAC/BAAC/DEEF/DGHF/I..J",
        "BAAC/BAAC/DEEF/DGHF/I...",
        "..AA/BBAA/.CD./ECFG/EHFI",
        "BBCoooDoCoEEDAAFoooooFoGHHHooGoooooo",
        "BB.CC/B.D.C/EFAGH/.AAA.//..A../.AAA./...../.....",
    ],
)
@pytest.mark.parametrize("metric", METRICS)
def test_the_shortcuts_lose_nothing_against_a_plain_sweep(text, metric):
    """Mirrors and move tables need more than the oracle's sizes."""
    puzzle, random = huarong.parse(text), Random(text)
    space = huarong.explore(puzzle, metric)
    for _ in range(12):
        for _ in range(150):
            move = random.choice(huarong.legal_moves(puzzle, "move"))
            puzzle = puzzle.starting_from(puzzle.start.after(move))
        for algo in "bfs", "astar":
            result = huarong.solve(puzzle, metric=metric, algo=algo)
            assert result.length == space.distance(puzzle.start)
            if result.length is not None:
                naive.assert_solves(puzzle, result.moves, metric)


def test_a_search_that_grows_fast_is_spared_its_last_layer():
    depths = []
    plain = huarong.solve("easy-1", metric="move", trace=lambda node: depths.append(node.g))
    result = huarong.solve("easy-1", metric="move")
    assert (result.length, result.optimal) == (plain.length, True) == (5, True)
    assert result.expanded <= sum(depth < 4 for depth in depths) < depths.count(4)
    naive.assert_solves(result.puzzle, result.moves, "move")


@pytest.mark.parametrize("seed", range(40))
def test_depth_first_search_tries_moves_in_reading_order(seed):
    puzzle, metric = random_puzzle(Random(seed)), METRICS[seed % 3]
    stack, seen, expanded = [puzzle.start], {naive.position(puzzle, puzzle.start)}, []
    while stack and not naive.is_goal(puzzle, board := stack.pop()):
        expanded.append(naive.position(puzzle, board))
        for piece in sorted(board.pieces, key=lambda piece: piece.cells, reverse=True):
            for moved in reversed(naive.destinations(puzzle, board, piece, metric)):
                child = board.with_pieces(tuple(moved if p == piece else p for p in board.pieces))
                if naive.position(puzzle, child) not in seen:
                    seen.add(naive.position(puzzle, child))
                    stack.append(child)
    trace = []
    result = huarong.solve(puzzle, metric=metric, algo="dfs", trace=trace.append)
    found = [naive.position(puzzle, expansion.board) for expansion in trace]
    assert found == ([] if result.reason else expanded)
