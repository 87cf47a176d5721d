"""A batch's file: old ones go on, spreadsheets read it, and it has one writer."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from huarong.runtime.files import lock

STORED = Path(__file__).parent / "stored"
MARK = b"\xef\xbb\xbf"
SHORT = "A..//..A"


def rows_in(path):
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return list(csv.DictReader(lines) if path.endswith(".csv") else map(json.loads, lines))


@pytest.mark.parametrize("name", ["0.1.0.csv", "0.1.0.jsonl"])
@pytest.mark.parametrize("torn", [0, 9])
def test_a_file_of_the_first_release_continues(huarong, name, torn):
    shutil.copy(STORED / "puzzles.txt", ".")
    old = (STORED / name).read_bytes()
    old = old[: len(old) - torn]
    Path(name).write_bytes(old)
    sources = "puzzles.txt", SHORT, "classic"
    done = huarong("batch", *sources, "-o", name, "--metric", "move", "--timeout", "1m", "-j", "1")
    assert f"continuing after {3 if torn else 4} puzzles" in done.stderr
    assert Path(name).read_bytes().startswith(old[: old.rfind(b"\n") + 1])
    rows = rows_in(name)
    assert [int(row["length"] or 0) for row in rows] == [1, 1, 0, 1, 81]
    assert not any(None in row for row in rows)


def test_a_batch_takes_a_weight(huarong):
    hardest = "8 6 7/2 5 4/3 0 1"  # takes 31 steps
    huarong("batch", hardest, "--goal", "ordered", "--weight", "5", "-o", "o.jsonl", "-j", "1")
    [row] = rows_in("o.jsonl")
    assert row["lower_bound"] < 31 < row["length"] <= 5 * 31


def test_csv_says_how_each_was_solved(huarong):
    huarong("batch", "name: 曹操/A..//..A", "--heuristic", "manhattan", "-o", "o.csv", "-j", "1")
    assert Path("o.csv").read_bytes().startswith(MARK + b"id,")
    [row] = rows_in("o.csv")
    said = [row[key] for key in ("name", "algo", "heuristic", "assumed", "version")]
    assert said == ["曹操", "astar", "manhattan", "", "2"]
    assert float(row["build_seconds"]) >= 0


@pytest.mark.parametrize(
    "args", [["batch", SHORT], ["check", SHORT, "class"], ["compare", "zero", "--on", SHORT]]
)
def test_every_csv_file_starts_with_one_mark(spawn, args):
    Path("class").mkdir()
    Path("class/ann.txt").write_text("A R\nA R\n")
    for _ in range(2):
        with Path("o.csv").open("ab") as file:
            assert spawn(*args, "--csv", stdout=file).wait(60) == 0
    written = Path("o.csv").read_bytes()
    assert (written.index(MARK), written.count(MARK)) == (0, 1)
    assert spawn(*args, "--csv").communicate(timeout=60)[0][:1].isalpha()


def test_a_comparison_saved_as_csv_has_the_mark(huarong):
    huarong("compare", "zero", "--on", SHORT, "-o", "o.csv")
    assert Path("o.csv").read_bytes().startswith(MARK)


@pytest.mark.parametrize("how", [[], ["--overwrite"]])
def test_a_second_writer_is_refused(huarong, how):
    huarong("batch", SHORT, "-o", "out", "-j", "1")
    before = Path("out").read_bytes()
    with Path("out").open("ab") as held:
        lock(held)
        refused = huarong("batch", SHORT, SHORT, "-o", "out", *how, code=2)
    assert "another run is writing" in refused.stderr
    assert Path("out").read_bytes() == before
    huarong("batch", SHORT, SHORT, "-o", "out", "-j", "1", *how)
    assert len(rows_in("out")) == 2


@pytest.mark.parametrize(
    ("args", "file", "text"),
    [
        (["check", SHORT, "class"], "class/ann/moves.txt", "A R\nA R\n"),
        (["audit", "class", "--on", SHORT, "--trust"], "class/ann/h.py", "def h(board): return 0"),
    ],
)
@pytest.mark.parametrize("output", ["class/out.json", "class/ann/out.json", "class/to/out.json"])
def test_a_table_may_go_into_the_folder_that_it_is_about(spawn, args, file, text, output):
    for path in file, output:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(text)
    with Path(output).open("wb") as table:
        assert spawn(*args, "--json", stdout=table).wait(60) == 0
    assert [row["file"] for row in rows_in(output)] == [file.removeprefix("class/")]
