"""`--goal`, and what is assumed without it, in every command that reads a puzzle."""

import json

import pytest
from click.testing import CliRunner

from huarong import load, solve_all
from huarong.cli.group import main

TILES = "10/32"
COMMANDS = [
    ["solve", TILES],
    ["solve", TILES, "--to", "moves", "-o", "moves.txt"],
    ["show", TILES],
    ["show", TILES, "--to", "native"],
    ["check", TILES, "solution.txt"],
    ["explore", TILES],
    ["census", TILES],
    ["generate", TILES, "--length", "2"],
    ["audit", "zero", "--on", TILES],
    ["compare", "zero", "--on", TILES],
    ["batch", TILES, "-j", "1"],
]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solution.txt").write_text("2 U\n")


def run(*args):
    return CliRunner().invoke(main, args)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_an_assumed_goal_is_said_and_a_given_one_is_not(command):
    assert "Assumed: the goal is ordered, 12/3.\n" in run(*command).output
    assert json.loads(run(*command, "--json").stdout)["assumed"] == ["the goal is ordered, 12/3."]
    assert json.loads(run(*command, "--goal", "ordered", "--json").stdout)["assumed"] == []


def test_rows_made_under_another_goal_are_not_continued(tmp_path):
    (tmp_path / "tiles.txt").write_text("125340678\n120345678\n102345678\n")
    (tmp_path / "goal.txt").write_text("012345678")
    command = "batch", "tiles.txt", "-j", "1", "-o", "rows.jsonl"
    assert run(*command, "--goal", "goal.txt").exit_code == 0
    rows = (tmp_path / "rows.jsonl").read_text()
    assert [json.loads(row)["length"] for row in rows.splitlines()] == [3, 2, 1]
    assert run(*command, "--goal", "goal.txt").exit_code == 0
    (tmp_path / "goal.txt").write_text("123456780")
    assert run(*command, "--goal", "goal.txt").exit_code == run(*command).exit_code == 2
    assert (tmp_path / "rows.jsonl").read_text() == rows


def test_no_output_replaces_the_goal(tmp_path):
    (tmp_path / "goal.txt").write_text("12/30")
    assert run("solve", TILES, "--goal", "goal.txt", "-o", "goal.txt").exit_code == 2
    assert run("batch", TILES, "--goal", "goal.txt", "-o", "goal.txt", "--overwrite").exit_code == 2
    assert (tmp_path / "goal.txt").read_text() == "12/30"


def test_solve_all_gives_the_goal_to_every_kind_of_source():
    answers = solve_all(["125340678", load("120345678")], goal="blank-first", jobs=1)
    assert [answer.result.length for answer in answers] == [3, 2]
