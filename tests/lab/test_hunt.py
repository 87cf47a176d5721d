"""Audits of spaces that are not swept."""

import json
from math import inf
from pathlib import Path
from random import Random
from unittest.mock import patch
from zlib import crc32

import naive
import pytest
from random_puzzles import random_puzzle

from huarong import InputError, audit, audit_class, compare, estimator, load, solve
from huarong.engine.machine import COMPILED
from huarong.lab import hunt
from huarong.puzzle import METRICS
from huarong.puzzle.tiles import has_wrong_parity

pytestmark = pytest.mark.skipif(not COMPILED, reason="looks at many thousands of positions")
FIFTEEN = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"
TWENTY_FOUR = " ".join(map(str, [*range(1, 24), 0, 24]))


def manhattan(board):
    homes = [divmod(int(tile.label) - 1, board.width) for tile in board.pieces]
    return sum(
        abs(t.row - r) + abs(t.col - c) for t, (r, c) in zip(board.pieces, homes, strict=True)
    )


def assert_refutes(found, h, metric="step"):
    assert h(found.board) == found.h > len(found.moves)
    naive.assert_solves(found.puzzle, found.moves, metric)


@pytest.mark.parametrize("seed", range(24))
def test_a_hunt_claims_only_what_the_oracle_confirms(seed):
    puzzle, metric = random_puzzle(Random(seed), 150), METRICS[seed % 3]
    true = naive.distances(puzzle, metric)

    def h(board):
        """The truth, but too high on a few positions."""
        position = naive.position(puzzle, board)
        distance = true[position]
        is_off = seed % 4 and crc32(repr(sorted(map(repr, position))).encode()) % 9 == 0
        return inf if distance is None else distance + 2 * bool(is_off and distance)

    whole = audit(h, puzzle, metric=metric)
    part = audit(h, puzzle, metric=metric, sweep=False, samples=8000)
    assert part.admissible is (None if whole.admissible else False)
    assert part.consistent is not True
    assert part.coverage.within_reach == bool(whole.solvable)
    for count in "states", "edges", "overestimates", "inconsistent_edges", "above_baseline":
        assert getattr(part, count) <= getattr(whole, count)
    if part.edges == whole.edges:
        assert part.inconsistent_edges == whole.inconsistent_edges
    if found := part.counterexample:
        assert_refutes(found, h, metric)
        assert found.true == naive.length(found.puzzle, metric) == len(found.moves)


def test_near_the_goal_every_position_is_checked():
    found = audit(lambda board: 3 * manhattan(board), FIFTEEN)
    assert (found.status, found.admissible, found.goal_aware) == ("done", False, True)
    assert (found.counterexample.h, found.counterexample.true) == (3, 1)
    # The layers' sizes are from Korf and Schultze (2005).
    assert [layer.positions for layer in found.layers] == [1, 2, 4, 10, 24, 54, 107, 212, 446]
    assert found.coverage == (8, 860, 0, True)


@pytest.mark.parametrize(("on", "least"), [(FIFTEEN, 35), (TWENTY_FOUR, 55)])
def test_a_fault_far_from_the_goal_is_found_and_shrunk(on, least):
    def h(board):
        return manhattan(board) * (2 if manhattan(board) >= least else 1)

    found = audit(h, on, samples=40_000).counterexample
    assert_refutes(found, h)
    assert found.true == least


def test_a_fault_that_only_solving_shows():
    conflict = estimator("linear-conflict", FIFTEEN)

    def h(board):
        return conflict(board) + 2 * (
            conflict(board) > 20 and conflict(board) >= manhattan(board) + 8
        )

    found = audit(h, FIFTEEN, samples=100_000, timeout=600)
    assert_refutes(found.counterexample, h)
    assert found.coverage.solved
    assert solve(found.counterexample.puzzle).length == found.counterexample.true


def test_a_giant_of_blocks():
    plain = estimator("manhattan", "climb-pro-24")
    with patch.object(hunt, "FIRST_SECONDS", 600):
        found = audit(lambda board: 2 * plain(board), "climb-pro-24", timeout=600)
    assert_refutes(found.counterexample, lambda board: 2 * plain(board))
    assert (found.counterexample.true, found.coverage.radius) == (1, None)


def test_a_solution_carries_the_hunt_across_a_crowded_board():
    plain = estimator("manhattan", "climb-15")
    farthest = plain(load("climb-15").start)

    def h(board):
        return 1e5 if plain(board) >= farthest else 0

    with patch.multiple(hunt, MOST_FAILURES=-1, FIRST_SECONDS=600):
        found = audit(h, "climb-15", metric="move", sweep=False, samples=9000)
    assert_refutes(found.counterexample, h, "move")
    assert found.coverage.within_reach and found.consistent is False


def test_no_counterexample_is_no_verdict(huarong):
    arguments = "audit", "linear-conflict", "--on", FIFTEEN, "--samples", "9000"
    found = json.loads(huarong(*arguments, "--json", code=3).stdout)
    assert (found["status"], found["admissible"], found["dominates"]) == ("gave_up", None, None)
    assert found["states"] >= 9000 > found["coverage"]["near"]
    told = huarong(*arguments, "--plot", "plot.svg", code=3).stdout
    assert "No verdict" in told and "steps of the goal were checked exactly" in told
    assert Path("plot.svg").exists()


def test_a_hunt_keeps_to_the_parity_of_the_start(huarong, monkeypatch):
    monkeypatch.setattr(hunt, "BEAM_POSITIONS", 500)
    puzzle = load("14-15")

    def h(board):
        assert has_wrong_parity(puzzle.starting_from(board))
        return 3 * manhattan(board)

    for found in audit(h, puzzle, samples=999), compare(h, puzzle, samples=999)["h"].audit:
        assert (found.admissible, found.goal_aware, found.consistent) == (None, None, False)
        assert (found.solvable, found.coverage) == (0, (None, 0, 0, False))
    told = huarong("audit", "zero", "--on", "14-15", "--samples", "99", code=3).stdout
    assert "No goal was found within reach" in told


def test_a_hunt_keeps_to_the_side_of_a_piece_that_cannot_be_passed():
    found = audit(lambda board: inf, ".A.B/.A.B//...A/...A", sweep=False)
    assert (found.admissible, found.states, found.solvable) == (None, 6, 0)


def test_a_start_that_is_too_hard_to_solve_refutes_nothing():
    with patch.object(hunt, "FIRST_WORK", [1]):
        found = audit(lambda board: inf, "climb-pro-24", sweep=False, samples=999)
    assert (found.admissible, found.solvable, found.coverage.within_reach) == (None, 0, False)


def test_what_does_not_fit_the_memory_is_hunted_unless_a_sweep_is_asked_for():
    how = {"on": "eight-puzzle", "max_memory": 2 << 20}
    assert audit(lambda board: 1, **how).admissible is False
    assert audit(lambda board: 1, sweep=True, **how).states is None
    assert "needs a sweep" in audit("exact", FIFTEEN).reason
    with pytest.raises(InputError, match="always swept"):
        audit("zero", "standard", sweep=False)


def test_a_limit_keeps_what_was_covered(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("huarong.runtime.limits.perf_counter", lambda: clock[0])

    def slow(board):
        clock[0] += 0.001
        return 0

    found = audit(slow, FIFTEEN, timeout=1.5)
    assert (found.admissible, found.coverage.radius, found.states) == (None, 8, 860)


def test_compare_searches_and_hunts():
    found = compare({"twice": lambda board: 2 * manhattan(board)}, "15-puzzle", samples=5000)
    assert [entry.audit.admissible for entry in found.entries] == [None, False]
    assert (found.status, found.dominance, found["manhattan"].result.length) == ("gave_up", [], 28)


def test_a_class_is_refuted_in_a_space_too_large_to_sweep():
    Path("class").mkdir()
    Path("class/a.py").write_text("def h(state):\n    return 2 * (state[15] != 0)")
    [row] = audit_class("class", load(FIFTEEN), course="tuple", jobs=1, trust=True)
    assert (row.audit.admissible, row.audit.counterexample.true) == (False, 1)
