"""Every fitted file is loaded again and audited, and compared with the naive oracle."""

import itertools
import json
import math
import runpy
from collections import defaultdict
from pathlib import Path
from random import Random

import naive
import numpy as np
import pytest
from random_puzzles import random_puzzle

import huarong as library
from huarong.lab.experiment import Experiment
from huarong.lab.fitting import fit as fitting
from huarong.lab.fitting.conditions import ConditionSets, bits, conditions_on
from huarong.lab.fitting.dataset import Dataset, Feature, group_by
from huarong.puzzle import METRICS
from huarong.runtime.limits import Limits
from huarong.space.sets import scope_of

FORMS = "table", "weights", "rules"
SMALL = "dads-puzzle"
FEATURES = """
from fractions import Fraction

import numpy as np

import huarong


def big(board):
    return next(p for p in board.pieces if p.height == p.width == 2)


def counts(board):
    row = big(board).row
    below = [p for p in board.pieces if p.row >= row + 2]
    return {"row": row, "below": len(below), "twice the row": 2 * row, "one": 1}


def odd(board):
    row, col = big(board)[1:3]
    return {"for": Fraction(col, 3), 7: row > 1, "a\\nb'": np.float32(0.1) * row, "max": -row / 7}


def with_puzzle(board, puzzle):
    return abs(puzzle.goal[0].row - big(board).row)


@huarong.batched
def batch(boards):
    return {"top": (boards[:, 0] == 0).sum(1), "low": 0.5 * (boards[:, 3:] == 1).sum((1, 2))}
"""


def distances(puzzle, metric=None):
    space = library.explore(puzzle, metric)
    boards = map(space.board, range(len(space)))
    return {board: space.distance(board) for board in boards}


def written(found, name="fitted.py"):
    found.save(name)
    return f"{name}:estimate"


@pytest.mark.parametrize("seed", range(36))
def test_a_fit_on_any_puzzle_never_exceeds_the_oracle(seed):
    puzzle, metric, form = random_puzzle(Random(seed)), METRICS[seed % 3], FORMS[seed // 3 % 3]
    if naive.length(puzzle, metric) is None:
        with pytest.raises(library.InputError, match="no position here can reach a goal"):
            library.fit(on=puzzle)
        return
    found = library.fit(on=puzzle, metric=metric, form=form)
    audit = library.audit(written(found), puzzle, metric=metric)
    assert audit.admissible
    assert (audit.mean_h, audit.states) == (pytest.approx(found.mean_h), found.states)
    assert found.mean_h <= found.ceiling + 1e-9 <= found.mean_true + 2e-9
    assert runpy.run_path("fitted.py")["estimate"](puzzle.start) <= naive.length(puzzle, metric)


@pytest.mark.parametrize("on", ["classic", "rush-9", "123/456/7.8", "AB./.CC//..A/B.."])
def test_a_stock_feature_is_the_same_on_arrays_as_on_one_board(on):
    dataset = Dataset(Experiment(scope_of(on), {}))
    features = dataset.features(["stock"])
    assert len(features) > 20
    for number in Random(0).choices(range(len(dataset)), k=12):
        names = {"board": dataset.puzzle(number).start}
        for name, expression in dataset.stock.setup.items():
            names[name] = eval(expression, names)
        for feature in features:
            assert eval(dataset.stock.features[feature.name], names) == feature.values[number]


def test_a_table_holds_the_least_distance_of_each_group():
    Path("m.py").write_text(FEATURES)
    counts, least = runpy.run_path("m.py")["counts"], defaultdict(lambda: math.inf)
    true = distances(SMALL)
    for board, distance in true.items():
        key = tuple(counts(board).values())
        least[key] = min(least[key], distance)
    found = library.fit("m.py:counts", SMALL)
    assert (found.form, found.size) == ("table", len(least))
    assert all(found.estimate(board) == least[tuple(counts(board).values())] for board in true)
    assert found.mean_h == found.ceiling
    assert [one.name for one in found.features if one.adds_nothing] == ["twice_the_row", "one"]
    assert "from m import counts as counts_of" in found.source()


def test_weights_are_as_good_as_any_on_a_grid():
    true = distances("classic")
    h = library.estimator("manhattan", "classic")
    least, sizes = defaultdict(lambda: math.inf), defaultdict(int)
    for board, distance in true.items():
        m = h(board)
        least[m] = min(least[m], distance)
        sizes[m] += 1
    means = []
    for weight in np.arange(0, 30, 0.25):
        constant = min(distance - weight * m for m, distance in least.items())
        means.append(sum(n * max(0, weight * m + constant) for m, n in sizes.items()) / len(true))
    assert library.fit("manhattan", "classic", form="weights").mean_h >= max(means) - 1e-2


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["odd", "with_puzzle", "batch"])
def test_any_kind_of_function_is_a_feature_from_any_folder(name, form):
    Path("my features").mkdir()
    Path("my features/1.py").write_text(FEATURES)
    Path("out").mkdir()
    found = library.fit(f"my features/1.py:{name}", "quzzle", form=form)
    audit = library.audit(written(found, "out/fitted.py"), "quzzle")
    assert (audit.admissible, audit.within_rounding) == (True, 0)
    assert audit.mean_h == pytest.approx(found.mean_h)
    assert found.mean_h > 0


@pytest.mark.parametrize("form", FORMS)
def test_a_refuted_heuristic_is_mended(form):
    assert not library.audit("corridor-literal", "classic").admissible
    found = library.fit("corridor-literal", "classic", form=form)
    assert found.mean_h > library.audit("corridor", "classic").mean_h
    refuting = library.overestimates("corridor-literal", "classic", worst=100).worst
    assert all(found.estimate(one.board) <= one.true for one in refuting)


def test_a_set_has_several_inventories_and_unsolvable_layouts():
    found = library.fit(["manhattan", "gap"], form="table")
    assert (found.states, found.solvable) == (363_480, 267_115)
    assert found.ceiling > 9.72
    for name in "classic", "cha-chi-nan-fei", "张曹曹马/张曹曹马/黄关关赵/黄卒卒赵/卒空空卒":
        assert 0 < library.estimate(written(found), name) <= library.solve(name).length
    with pytest.raises(library.InputError, match="not those that the heuristic was fitted on"):
        library.estimate("fitted.py:estimate", "..../..../AA../AA../B...")


@pytest.mark.parametrize("most", [1, 2, 7])
def test_there_are_no_more_returns_than_were_asked_for(most):
    found = library.fit(on=SMALL, rules=most)
    assert found.source().count("return ") == found.size == most


def test_each_rule_returns_the_least_distance_that_it_covers():
    found = library.fit(["rows_to_go", "cols_to_go", "flats_below", "empty_level"], SMALL, rules=6)
    head, rules = found.source().split("\n\n    if ", 1)
    names = {}
    exec(f"{head}\n    return locals()", names)
    known = [(names["estimate"](board), true) for board, true in distances(SMALL).items()]
    lines = [line.strip() for line in f"if {rules}".splitlines()]
    assert len(lines) == 11
    for test, value in itertools.batched(lines[:-1], 2, strict=True):
        covered = [true for features, true in known if eval(test[3:-1], dict(features))]
        assert min(covered) == int(value.removeprefix("return "))


def test_rules_for_one_start_save_more_there_and_the_saving_is_real():
    usual, tuned = (library.fit(on="classic", rules=4, start=one) for one in (None, "classic"))
    [saving] = tuned.savings
    assert saving.share > usual.savings[0].share > 0.2
    assert saving.after.expanded == library.solve("classic", heuristic=written(tuned)).expanded
    assert saving.after.length == 116


def test_a_safe_weight_is_the_largest_that_an_audit_allows():
    [feature] = library.fit("flats_below", "classic").features
    manhattan = library.estimator("manhattan", "classic")

    def flats_below(board):
        row = next(p.row for p in board.pieces if p.height == p.width == 2)
        return sum(p.row >= row + 2 and p.width == 2 for p in board.pieces)

    true = distances("classic")
    for safe, base in (feature.alone, lambda _: 0), (feature.added, manhattan):
        assert safe.weight == min(d - base(b) for b, d in true.items() if flats_below(b))
        board = safe.puzzle.start
        assert base(board) + safe.weight * flats_below(board) == true[board] == safe.true


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return {'a': 1 / 0}", "m.py:2: f raised ZeroDivisionError"),
        ("return {'a': float('nan')}", "m.py:2: f returned {'a': nan}, but each board needs"),
        ("return {'a': 'text'}", "needs a finite number"),
        ("return {board.rows[0]: 1}", "and no other name"),
        ("return [1, 2]", "not a number from 0 up"),
        ("return -1", "not a number from 0 up"),
    ],
)
def test_a_bad_feature_gets_a_clear_error_and_no_file(huarong, body, said):
    Path("m.py").write_text(f"def f(board):\n    {body}\n")
    assert said in huarong("fit", "m.py:f", "--on", SMALL, "-o", "out.py", code=2).stderr
    assert not Path("out.py").exists()


def test_a_feature_that_changes_its_mind_proves_nothing():
    true, calls = distances(SMALL), itertools.count()

    def fickle(board):
        return true[board] if next(calls) <= len(true) else 0

    with pytest.raises(library.InputError, match="two different values"):
        library.fit(fickle, SMALL)


def test_a_function_with_no_file_can_be_used_but_not_saved():
    found = library.fit(
        lambda board: {"row": max(board.pieces, key=lambda p: len(p.shape)).row}, SMALL
    )
    assert library.audit(found.estimate, SMALL).admissible
    with pytest.raises(library.InputError, match="at the top level"):
        found.save("fitted.py")
    assert not Path("fitted.py").exists()


def test_an_interrupted_fit_leaves_the_old_file(huarong, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path("out.py").write_text("old")
    monkeypatch.setattr(fitting, "_spot_check", interrupt)
    huarong("fit", "--on", SMALL, "-o", "out.py", code=130)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.py", "old")]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("flat_below", 2, "did you mean 'flats_below'"),
        ("--rules 0", 2, "from 1 to 1,000"),
        ("--rules 3 --form table", 2, "is for the form rules"),
        ("--on quzzle --start classic", 2, "not among the positions"),
        ("--on fifteen-puzzle", 3, "too many positions"),
        ("--max-memory 10M", 3, "more memory"),
        ("--timeout 0.001", 3, "time limit"),
        ("m.py:f --on quzzle -o m.py", 2, "m.py"),
        ("-o out.txt", 2, "must end in .py"),
    ],
)
def test_refusals(huarong, arguments, code, said):
    Path("m.py").write_text("def f(board): return 0")
    assert said in huarong("fit", *arguments.split(), code=code).stderr
    assert Path("m.py").read_text() == "def f(board): return 0"


def test_a_puzzles_name_stays_a_comment():
    puzzle = library.load("quzzle")
    puzzle = type(puzzle)(puzzle.start, puzzle.goal, name='"""\rraise SystemExit # coding: rot13')
    library.fit("manhattan", puzzle).save("fitted.py")
    assert runpy.run_path("fitted.py")["estimate"](puzzle.start) > 0


def test_the_command_prints_the_file_or_json(huarong):
    printed = huarong("fit", "manhattan", "--on", SMALL)
    assert "Proven: estimate, with" in printed.stderr
    report = json.loads(huarong("fit", "manhattan", "--on", SMALL, "--json").stdout)
    assert report["source"] == printed.stdout
    assert "positions reachable from 'dads-puzzle', counted in steps" in printed.stdout
    assert report["features"][0]["safe_weight"]["weight"] == 1
    assert report["savings"][0]["length"] == 83
    assert "flats_below" in json.loads(huarong("fit", "--list", "--json").stdout)["features"]
    assert "<table" in library.fit("manhattan", SMALL)._repr_html_()


def test_the_report_shows_a_board_without_its_headers(huarong):
    report = huarong("fit", "manhattan", "--on", "rule: axis/AA.B/...B/....//..AA/..../....").stderr
    assert report.splitlines()[1].split()[2].count("/") == 2


@pytest.mark.parametrize("seed", range(8))
def test_sets_of_bits_agree_with_plain_lists(seed):
    random = np.random.default_rng(seed)
    size = int(random.choice([1, 63, 64, 65, 300]))
    features = [Feature(f"f{n}", random.integers(0, 9, 400).astype(np.int8)) for n in range(3)]
    positions, chosen = random.permutation(400)[:size], random.random(size) < 0.3
    conditions = conditions_on(features, positions)
    sets, ends = (
        ConditionSets(conditions, positions, Limits()),
        random.integers(0, size + 1, len(conditions)),
    )
    members = [np.flatnonzero(c.holds(c.feature.values[positions]) & chosen) for c in conditions]
    assert sets.firsts(bits(chosen)).tolist() == [min(one, default=-1) for one in members]
    below = [sum(one < end) for one, end in zip(members, ends, strict=True)]
    assert sets.counts(bits(chosen), ends).tolist() == below


def test_groups_stay_apart_when_their_number_would_overflow():
    random = np.random.default_rng(0)
    rows = random.choice([-128, 0, 127], (40, 30)).astype(np.int8)[random.integers(0, 40, 500)]
    groups = group_by([*rows.T, np.full(500, 1 / 3)], 500)
    assert len(groups.first) == len(set(map(tuple, rows)))
    assert (rows[groups.first[groups.of]] == rows).all()
