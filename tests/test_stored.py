"""What release 0.2.0 wrote still opens, and today's files have all that its readers look for."""

import csv
import json
import shutil
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from huarong import check, load, solve, stored_tables
from huarong.tiles import table_cache

STORED = Path(__file__).parent / "stored-0.2.0"
KORF_2 = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"
KORF_12 = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"
TABLE_DIGEST = "6084cbc4772f45426e85e78743821e671a640abf00c8e84219e2ea5c4b3b50a7"
"""Of the file that it stored for these six tiles, which is too large to keep here."""


@pytest.fixture(autouse=True)
def copies(folder):
    shutil.copytree(STORED, folder, dirs_exist_ok=True)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_batch_continues(huarong, name):
    done = huarong("batch", "puzzles.txt", "classic", "-o", name, "-j", "1", code=2)
    assert "continuing after 3 puzzles" in done.stderr
    assert Path(name).read_bytes().startswith((STORED / name).read_bytes())
    lines = Path(name).read_text("utf-8-sig").splitlines()
    rows = csv.DictReader(lines) if name.endswith(".csv") else map(json.loads, lines)
    assert [int(row["length"] or 0) for row in rows] == [116, 0, 9, 116]


def test_a_checkpoint_of_tiles_leads_to_the_optimum():
    puzzle = load(KORF_2, goal="blank-first")
    result = solve(puzzle, algo="idastar", heuristic="manhattan", checkpoint="tiles.ckpt")
    assert (result.length, result.optimal) == (55, True)


def test_a_table_has_the_same_name_and_bytes(folder, monkeypatch):
    monkeypatch.setenv("HUARONG_CACHE", str(folder))
    table_cache.forget_all()
    pattern = "pattern:1,2,3,4,5,6,.+7,10,11,.+8,9,12,13,14,."
    solve(load(KORF_12, goal="blank-first"), algo="idastar", heuristic=pattern)
    [table] = stored_tables()
    assert table.path.name == "huarong-v1-4x4-6-7e-0.table"
    assert sha256(table.path.read_bytes()).hexdigest() == TABLE_DIGEST


def test_a_solution_is_judged():
    verdict = check("123/4.5/786", Path("tiles.solution.json").read_text())
    assert (verdict.legal, verdict.length, verdict.optimal) == (True, 2, True)


def test_arrays_have_the_same_names_and_meaning(huarong):
    huarong("explore", "AB./C..//.BA/..C", "--npz", "new.npz")
    with np.load("space.npz") as old, np.load("new.npz") as new:
        assert all(old[name].dtype == new[name].dtype for name in old.files)
        old_rows, new_rows = (
            sorted(zip(file["boards"].tolist(), file["distances"].tolist(), strict=True))
            for file in (old, new)
        )
        assert old_rows == new_rows
        assert old["version"] == new["version"]


def test_a_grade_has_the_same_keys(huarong):
    Path("class/ann").mkdir(parents=True)
    Path("class/ann/p.py").write_text('print("A R; A R")')
    Path("one.txt").write_text("A..//..A")
    how = "--program", "p.py", "--command", "{python} {program}", "--trust", "--json"
    new = json.loads(huarong("grade", "class", "one.txt", *how).stdout)
    old = json.loads(Path("grade.jsonl").read_text())
    [old_run], [new_run] = old.pop("runs"), new.pop("runs")
    del old_run["seconds"]
    assert old_run.pop("verdict").items() <= new_run["verdict"].items()
    assert old_run.items() <= new_run.items()
    assert old.items() <= new.items()
