"""`compare` from several starts."""

import csv
import json
import os
import weakref
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

import huarong as library
from huarong.heuristics.specification import UsersFunction
from huarong.render.reports.comparisons import heuristics_report
from huarong.render.reports.plots import comparison_figure

SET = f"set{os.sep}"
OPEN, NEAR, HOME = "A../.../...//.../.../..A", ".../A../...//.../.../..A", "../.A//../.A"
STUCK = "BAAC/BAAC/DEFG/DEFG/H..I"


def table(comparison):
    return {row[0]: row[1:] for row in heuristics_report(comparison).tables[1].rows}


def test_each_start_has_the_figures_that_it_has_alone():
    names = ["classic", "cha-chi-nan-fei", "qi-tou-bing-jin"]
    together = library.compare("corridor", "standard", start=names)
    alone = [library.compare("corridor", start=name)["corridor"] for name in names]
    savings = [entry.saving for entry in alone]
    assert [start.runs["corridor"].saving for start in together.starts] == savings
    lengths = [library.solve(name).length for name in names]
    assert [start.optimal_length for start in together.starts] == lengths
    entry = together["corridor"]
    assert (entry.mean_saving, entry.median_saving) == (fmean(savings), sorted(savings)[1])
    assert entry.result.expanded == alone[0].result.expanded
    assert table(together)["mean"] == ["", f"{fmean(savings):.1%}"]
    assert "A* from heng-dao-li-ma alone" in together._repr_html_()
    assert list(comparison_figure(together).axes[-1].lines[0].get_xdata()) == savings


def test_one_start_is_reported_alike_in_a_list_or_not():
    for start in ([NEAR], NEAR, [[1, 2, 3], [4, 5, 6], [7, 0, 8]]):
        comparison = library.compare("zero", OPEN, start=start)
        assert len(heuristics_report(comparison).tables) == 1
        assert "starts" not in comparison.to_json()
    with pytest.raises(library.InputError, match="empty"):
        library.compare("zero", OPEN, start=[])


def test_what_is_left_out_of_the_mean_says_why():
    solved, relabelled = "BCDE/BCDE/F..G/HAAI/HAAI", "XKKC/XKKC/DEEF/DGHF/I..J"
    starts = ["classic", STUCK, solved, OPEN, relabelled]
    comparison = library.compare(["gap", "zero"], start=starts)
    assert [start.left_out for start in comparison.starts] == [
        None,
        "unsolvable",
        "already solved",
        "a heuristic does not fit",
        "repeats heng-dao-li-ma",
    ]
    assert [start.optimal_length for start in comparison.starts] == [116, None, 0, 4, 116]
    assert all(entry.mean_saving == entry.saving for entry in comparison.entries)
    assert table(comparison)[OPEN][:2] == ["4", "n/a"]
    text = heuristics_report(comparison).text()
    assert "over 1 of the 5 puzzles" in text and "n/a: heuristic 'gap' is only for" in text


def test_a_search_that_gives_up_is_left_out():
    starts = [OPEN, "fifteen-puzzle"]
    comparison = library.compare("zero", OPEN, start=starts, max_memory=4 << 20)
    assert (comparison.status, comparison.starts[1].left_out) == ("gave_up", "a search gave up")
    assert table(comparison)["fifteen-puzzle"][:2] == ["28", "?"]
    assert comparison["zero"].savings == (comparison["zero"].saving,)


def test_a_function_that_fails_on_one_start_does_not_fit_it():
    def third_row(board):
        return board.rows[2].count("?")

    run = library.compare(third_row, OPEN, start=["A.//.A", OPEN]).starts[0].runs["third_row"]
    assert run.status == "does_not_fit" and run.reason.endswith("tuple index out of range")
    with pytest.raises(library.HeuristicError):
        library.compare(third_row, "A.//.A", start=["A.//.A", OPEN])


def test_the_length_is_the_optimum_even_if_no_heuristic_finds_it():
    def shuns_the_middle(board):
        return 50 * (board.pieces[0][1:3] == (0, 1))

    start = "A../...//..A/..."
    comparison = library.compare("zero", OPEN, start=[start, OPEN], baseline=shuns_the_middle)
    assert table(comparison)[start][-1].endswith("shuns_the_middle finds length 4")
    assert "include 1 puzzle where" in heuristics_report(comparison).text()
    alone = library.compare(shuns_the_middle, OPEN, start=[start, OPEN], baseline=shuns_the_middle)
    assert (alone.entries[0].result.length, alone.starts[0].optimal_length) == (4, 2)


def test_two_puzzles_of_one_name_both_count():
    starts = [replace(library.load(text), name="mine") for text in (OPEN, NEAR)]
    comparison = library.compare("zero", OPEN, start=starts)
    assert [start.name for start in comparison.starts] == ["mine", "mine #2"]
    assert len(comparison["zero"].savings) == 2


@pytest.mark.parametrize(
    ("on", "starts", "audited"),
    [
        ("standard", ["cha-chi-nan-fei", STUCK, OPEN], [True, False, False]),
        ("classic", ["XKKC/XKKC/DEEF/DGHF/.IJ.", "cha-chi-nan-fei"], [True, False]),
        ("AB..//.A..", [".X.Y//.X..", "BA..//.A..", "AB..//..A."], [True, False, False]),
        ("A.#.//.A#.", [".A#.//.A#.", "..#A//.A#."], [True, False]),
    ],
)
def test_a_start_outside_the_audit_is_marked(on, starts, audited):
    comparison = library.compare("zero", on, start=starts)
    assert [start.audited for start in comparison.starts] == audited
    assert "outside the audit" in table(comparison)[comparison.starts[-1].name][-1]


def test_built_heuristics_are_not_kept_from_start_to_start(monkeypatch):
    built, most, bind = [], [], UsersFunction.bind

    def watched(spec, encoding, limits):
        most.append(sum(one() is not None for one in built))
        built.append(weakref.ref(heuristic := bind(spec, encoding, limits)))
        return heuristic

    monkeypatch.setattr(UsersFunction, "bind", watched)
    library.compare(lambda board: 0, OPEN, start=[NEAR, HOME, "A..//..A", "A.//.A"])
    assert most == [0] * 5


def test_files_and_folders_in_json_and_csv(huarong):
    Path("set").mkdir()
    Path("set/one.txt").write_text(OPEN)
    Path("set/two.txt").write_text(f"{NEAR}\n{HOME}\n")
    command = "compare", "zero", "--on", OPEN, "--start", "set", "--start", "A..//..A"
    found = json.loads(huarong(*command, "--json").stdout)
    assert [(one["name"], one["optimal_length"], one["left_out"]) for one in found["starts"]] == [
        (f"{SET}one.txt", 4, None),
        (f"{SET}two.txt:1", 3, None),
        (f"{SET}two.txt:2", 0, "already solved"),
        ("A..//..A", 2, None),
    ]
    savings = [one["searches"][1]["saving"] for one in found["starts"] if not one["left_out"]]
    assert found["heuristics"][1]["mean_saving"] == fmean(savings) < 0

    rows = list(csv.DictReader(huarong(*command, "--csv").stdout.splitlines()))
    assert [(row["name"], row["heuristic"], row["length"]) for row in rows[1:3]] == [
        (f"{SET}one.txt", "zero", "4"),
        (f"{SET}two.txt:1", "manhattan", "3"),
    ]
    assert float(rows[1]["mean_saving"]) == fmean(savings)
    old = huarong(*command[:4], "--csv").stdout.splitlines()[0]
    assert ",".join(rows[0]).startswith(old)

    Path("set/two.txt").write_text("A..\n..\n\n...\n..A\n")
    assert huarong(*command, code=2).stderr.startswith(f"{SET}two.txt:2:")
