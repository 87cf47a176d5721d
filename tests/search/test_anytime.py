"""Every solution here goes through the referee, which shares no code with the engine."""

import json
import threading
from dataclasses import replace
from itertools import groupby
from random import Random

import naive
import pytest
from click.testing import CliRunner
from random_puzzles import random_puzzle

import huarong
from huarong.cli.group import main
from huarong.lab.referee import Referee
from huarong.puzzle import METRICS
from huarong.puzzle.tiles import has_wrong_parity
from huarong.search import anytime, portfolio
from huarong.search.beams import improver, shortening

CROWD = """\
AABCCDE
AABFFDE
GHHIJKK
GLMIJNO
PPQRR..
STQUV..

.......
.......
.......
.......
.....AA
.....AA
"""
DOMINOES = "AABBCC/DDEEFF/GGHHII/JJ..../......//IIHHGG/FFEEDD/CCBBAA/....JJ/......"


def assert_sound(puzzle, moves, metric):
    referee = Referee(puzzle)
    for move in moves:
        referee.play(move.piece, (move.row, move.col), move.path)
    assert puzzle.is_solved(referee.board)
    assert referee.lengths[metric] <= len(moves)


def tiles(height, width, gap=None):
    def grid(cells):
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return "\n".join(" ".join(map(str, row)) for row in rows)

    random, goal = Random(1), list(range(1, height * width))
    goal.insert(len(goal) if gap is None else gap, 0)
    while True:
        puzzle = huarong.parse(f"{grid(random.sample(goal, len(goal)))}\n\n{grid(goal)}")
        if not has_wrong_parity(puzzle):
            return puzzle


@pytest.mark.parametrize("seed", range(60))
def test_it_ends_with_the_oracles_answer(seed, monkeypatch):
    monkeypatch.setattr(anytime, "HEAD_START", 0)
    puzzle, metric, found = random_puzzle(Random(seed)), METRICS[seed % 3], []
    result = huarong.solve(
        puzzle, algo="anytime", metric=metric, work=10**9, on_solution=found.append
    )
    assert result.length == naive.length(puzzle, metric)
    assert result.optimal == (result.length is not None)
    assert result.status == ("solved" if result.optimal else "unsolvable")
    for moves in found:
        assert_sound(puzzle, moves, metric)
    assert [*map(len, found)] == sorted({*map(len, found)}, reverse=True)


@pytest.mark.parametrize("shape", [(5, 5), (6, 6, 14), (10, 10), (2, 20), (22, 3, 0), (16, 16)])
def test_tiles_are_solved_by_the_first_attempt(shape):
    puzzle = tiles(*shape)
    result = huarong.solve(puzzle, algo="anytime", work=anytime.HEAD_START + 100_000)
    assert_sound(puzzle, result.moves, "step")
    assert not result.optimal
    assert 0 < result.lower_bound < result.length


@pytest.mark.parametrize("shape", [(7, 7), (6, 6, 14), (3, 12, 0), (9, 10, 35)])
def test_a_network_soon_halves_what_the_first_attempt_wastes(shape):
    puzzle, found = tiles(*shape), []
    result = huarong.solve(puzzle, algo="anytime", work=5_000_000, on_solution=found.append)
    assert_sound(puzzle, result.moves, "step")
    assert result.length - result.lower_bound < (len(found[0]) - result.lower_bound) / 2


def test_the_work_of_an_attempt_that_is_cut_short_is_counted(monkeypatch):
    monkeypatch.setattr(improver, "FIRST_WIDTH", 1 << 20)
    monkeypatch.setattr(anytime, "HEAD_START", 0)
    meters = []

    def stop_once_begun(progress):
        if meters and meters[0].expanded > 100_000:
            raise huarong.GaveUp("enough")

    make = improver.WorkMeter
    monkeypatch.setattr(improver, "WorkMeter", lambda *a: meters.append(make(*a)) or meters[-1])
    result = huarong.solve("climb-pro-24", algo="anytime", timeout=60, progress=stop_once_begun)
    assert (result.status, result.expanded > 100_000) == ("gave_up", True)


def test_beams_spare_idastar_its_last_bound(monkeypatch):
    monkeypatch.setattr(portfolio, "HEAD_START_SECONDS", 0)
    monkeypatch.setattr(portfolio, "FIRST_CHECK_SECONDS", 0)
    monkeypatch.setattr(portfolio, "SHARE_TO_FIND", 0.999)
    monkeypatch.setattr(portfolio, "SHARE_TO_SHORTEN", 0.9)
    result = huarong.solve(tiles(3, 4))
    proof = huarong.solve(tiles(3, 4), algo="idastar")
    assert (result.length, result.optimal) == (proof.length, True)
    assert all(done.bound < result.length for done in result.iterations)


def test_a_goal_of_many_larger_pieces():
    puzzle = huarong.parse(DOMINOES)
    result = huarong.solve(puzzle, algo="anytime", metric="move", work=5_000_000)
    assert_sound(puzzle, result.moves, "move")


@pytest.mark.parametrize("puzzle", [huarong.parse(CROWD), tiles(6, 7)], ids=["blocks", "tiles"])
def test_threads_change_nothing(puzzle):
    one, three = [
        huarong.solve(puzzle, algo="anytime", work=4_000_000, seed=7, threads=threads)
        for threads in (1, 3)
    ]
    assert_sound(puzzle, one.moves, "step")
    assert replace(one, seconds=0, build_seconds=0) == replace(three, seconds=0, build_seconds=0)


def test_it_goes_on_when_the_proof_runs_out_of_memory():
    puzzle = huarong.parse(CROWD)
    result = huarong.solve(puzzle, algo="anytime", work=8_000_000, max_memory=4 << 20)
    assert_sound(puzzle, result.moves, "step")
    assert "budget" in result.reason


def test_the_default_search_keeps_its_best_at_a_limit(tmp_path):
    puzzle, file = huarong.parse(CROWD), tmp_path / "moves.txt"
    options = ["solve", "-", "--max-memory", "30M", "--json", "-o", str(file)]
    run = CliRunner().invoke(main, options, input=CROWD)
    answer = json.loads(run.stdout)
    assert (run.exit_code, answer["length"], answer["moves"]) == (3, None, [])
    moves = [huarong.Move(m["piece"], *m["from"], m["path"]) for m in answer["best"]["moves"]]
    assert_sound(puzzle, moves, "step")
    comment, *lines = file.read_text().splitlines()
    assert comment == "# This solution is not proven optimal."
    assert answer["lower_bound"] < answer["best"]["length"] == len(lines)


@pytest.mark.parametrize("algo", [None, "anytime"])
def test_ctrl_c_carries_the_best(algo, monkeypatch):
    def interrupt(moves):
        raise KeyboardInterrupt

    monkeypatch.setattr(portfolio, "HEAD_START_SECONDS", 0)
    puzzle = huarong.parse(CROWD)
    with pytest.raises(KeyboardInterrupt) as stop:
        huarong.solve(puzzle, algo=algo, on_solution=interrupt, timeout=600)
    result = stop.value.result.with_best()
    assert_sound(puzzle, result.moves, "step")
    assert not result.optimal


@pytest.mark.parametrize("seed", range(30))
def test_attempts_change_no_length(seed, monkeypatch):
    monkeypatch.setattr(portfolio, "HEAD_START_SECONDS", 0)
    puzzle, metric = random_puzzle(Random(seed)), METRICS[seed % 3]
    result = huarong.solve(puzzle, metric=metric)
    assert result.length == naive.length(puzzle, metric)
    if result.length is not None:
        assert result.optimal
        assert_sound(puzzle, result.moves, metric)


def test_with_no_room_for_a_thread_the_default_search_goes_on_alone(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(portfolio, "HEAD_START_SECONDS", 0)
    monkeypatch.setattr(anytime, "HEAD_START", 0)
    assert huarong.solve("classic", threads=1).length == 116
    result = huarong.solve(huarong.parse(CROWD), algo="anytime", work=10**6)
    assert (result.status, "memory" in result.reason) == ("gave_up", True)


@pytest.mark.parametrize("algo", ["astar", "idastar"])
@pytest.mark.parametrize("seed", range(30))
def test_a_weight_proves_its_bound(seed, algo):
    puzzle = tiles(3, 3, seed) if seed < 4 else random_puzzle(Random(seed))
    weight, shortest = (1.3, 2, 5)[seed % 3], huarong.solve(puzzle, metric="step").length
    result = huarong.solve(puzzle, algo=algo, heuristic="manhattan", metric="step", weight=weight)
    assert (result.length is None) == (shortest is None)
    if shortest is not None:
        assert_sound(puzzle, result.moves, "step")
        assert result.lower_bound <= shortest <= result.length <= weight * result.lower_bound
        assert result.optimal == (result.length == result.lower_bound)


@pytest.mark.parametrize("seed", range(40))
def test_shortening_reaches_the_optimum_of_a_small_puzzle(seed):
    puzzle, metric = random_puzzle(Random(seed)), METRICS[seed % 3]
    long = huarong.solve(puzzle, algo="dfs", metric=METRICS[seed // 3 % 3])
    if long.status == "solved":
        moves = huarong.shorten(puzzle, long.moves, metric, width=4096)
        assert_sound(puzzle, moves, metric)
        assert len(moves) == naive.length(puzzle, metric)


def test_a_long_solution_is_shortened_in_stretches(monkeypatch):
    monkeypatch.setattr(shortening, "STRETCHES", (10, 30))
    puzzle = huarong.load("classic")
    long = huarong.solve(puzzle, algo="dfs").moves
    moves = huarong.shorten(puzzle, long, width=16)
    assert_sound(puzzle, moves, "step")
    assert len(moves) < len(long) / 2


def test_shortening_refuses_what_is_no_solution():
    moves = huarong.solve("classic").moves
    for bad, cause in [
        (moves[:-1], "do not end at the goal"),
        ([moves[0]._replace(path="UUU")], "cannot go UUU"),
        ([moves[0]._replace(row=9)], "there is no"),
    ]:
        with pytest.raises(huarong.InputError, match=cause):
            huarong.shorten("classic", bad)


@pytest.mark.parametrize(
    "options",
    [{"weight": 0.5}, {"weight": float("nan")}, {"algo": "bfs", "weight": 2}, {"work": 5}],
)
def test_unfit_options_are_refused(options):
    with pytest.raises(huarong.InputError):
        huarong.solve("classic", **options)


@pytest.mark.parametrize("metric", ["step", "slide", "move"])
def test_shortening_with_no_time_gives_the_solution_back_in_the_metrics_units(metric):
    given = huarong.solve("classic", algo="dfs", metric="move").moves
    moves = huarong.shorten("classic", given, metric, timeout=1e-6)
    naive.assert_solves(huarong.load("classic"), moves, metric)
    runs = {"step": list, "slide": groupby, "move": lambda path: [path]}[metric]
    assert 116 < len(moves) <= sum(len(list(runs(move.path))) for move in given)


def test_a_time_limit_ends_it_with_or_without_a_solution():
    result = huarong.solve(tiles(10, 10), algo="anytime", timeout=0.05)
    assert "time" in result.reason
    assert result.status == ("solved" if result.moves else "gave_up")
