"""Every file in `stored/` is as release 0.1.0 wrote it. Never write one again."""

import csv
import json
from pathlib import Path

import pytest
from random_puzzles import meaning

from huarong import check, load, parse, solve
from huarong.formats import split

STORED = Path(__file__).parent / "stored"
CLASSIC = "BAAC/BAAC/DEEF/DGHF/I..J"
PUZZLES = {
    "classic": CLASSIC,
    "singles": CLASSIC,
    "near": "BCDE/BCDE/AAFF/AAGH/I..J",
    "cars": "rule: axis/..B.../..B.../AAB..C/.....C/.DDD.C/......//"
    "....../....../....AA/....../....../......",
    "whole": "match: shape/BAAC/BAAC/DEEF/G..H//BAAC/BAAC/D..F/GEEH",
    "bricks": "cover: A/#--##/#.BC#/#.AA#/#####",
    "tiles": "123/405/786",
    "stuck": "AB.//..A",
}
LENGTHS = {
    "near": {"step": 10, "slide": 7, "move": 6},
    "cars": {"slide": 8},
    "whole": {"step": 1},
    "tiles": {"step": 2},
}


def names(pattern, but="pack"):
    return sorted(path.name for path in STORED.glob(pattern) if not path.name.startswith(but))


def text_of(name):
    return (STORED / name).read_text("utf-8")


@pytest.mark.parametrize("name", names("*.txt"))
def test_a_puzzle_file(name):
    stem, format, _ = name.split(".")
    puzzle = load(STORED / name)
    assert meaning(puzzle) == meaning(parse(PUZZLES[stem]))
    assert puzzle.format == ("tiles" if stem == "tiles" else format)
    assert meaning(load(STORED / name, format)) == meaning(puzzle)


def test_a_name_is_kept():
    assert load(STORED / "tiles.native.txt").name == "八"
    assert load(STORED / "pack.native.txt", pick=2).name == "1-2 (3 steps)"


@pytest.mark.parametrize("format", ["native", "common-code", "one-line"])
def test_a_generated_pack(format):
    puzzles = [parse(text) for _, text in split(text_of(f"pack.{format}.txt").splitlines())]
    boards = "GBCH/.BCI/DEEJ/DFAA/.FAA", "EEBC/GDBC/HD.F/AAIF/AAJ."
    assert list(map(meaning, puzzles)) == [meaning(parse(board)) for board in boards]
    assert [solve(puzzle).length for puzzle in puzzles] == [3, 3]


@pytest.mark.parametrize("name", names("*.out", but="stuck"))
def test_a_solution_file(name):
    stem, metric, notation, _ = name.split(".")
    puzzle = load(STORED / names(f"{stem}.*.txt")[-1])
    verdict = check(puzzle, text_of(name), None if notation == "json" else metric)
    assert (verdict.fault, verdict.optimal) == (None, True)
    assert (verdict.metric, verdict.length) == (metric, LENGTHS[stem][metric])


@pytest.mark.parametrize("notation", ["moves", "json", "printed"])
def test_no_solution(notation):
    verdict = check(PUZZLES["stuck"], text_of(f"stuck.{notation}.out"))
    assert (verdict.legal, verdict.length, verdict.optimal) == (True, None, True)
    assert not check("AB./...//..A/...", text_of(f"stuck.{notation}.out")).legal


def test_the_rows_of_a_batch_hold_puzzles_and_their_solutions():
    table = csv.DictReader(text_of("rows.csv").splitlines())
    rows = [(row["start"], row["moves"]) for row in table]
    for line in text_of("rows.jsonl").splitlines():
        rows.append(("/".join(json.loads(line)["start"]), line))
    # A row's `start` does not say that each 7 is a single.
    verdicts = [check("singles: 7/" * ("7" in start) + start, moves) for start, moves in rows]
    assert [(each.length, each.optimal) for each in verdicts] == [
        (3, True),
        (3, True),
        (10, True),
    ] * 2
