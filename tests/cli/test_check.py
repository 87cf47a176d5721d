import json

import pytest

SHORT = "AB./...//..A/..."
TILES = "1 2 3/4 . 5/7 8 6//1 2 3/4 5 6/7 8 ."
CARS = "rule: axis/..../..B./AAB.//..../..../..AA"
HARD = "ABCDE/FGHIJ/KLMN./PQRS.//SRQPN/MLKJI/HGFE./DCBA."


@pytest.mark.parametrize(
    ("puzzle", "solution", "codes", "words"),
    [
        (SHORT, "B D\nA R\nA R\n", (0, 0), "Legal and optimal: 3 steps."),
        (
            SHORT,
            "A D\nA R\nA R\nA U\n",
            (0, 1),
            "Legal, but not optimal: 4 steps, where 3 will do.",
        ),
        (SHORT, "B D\n", (1, 1), "Wrong: unfinished"),
        (SHORT, "No solution\n", (1, 1), "Wrong: the file says there is no solution"),
        ("AB.//..A", "No solution\n", (0, 0), "Right: this puzzle is proven unsolvable."),
        (HARD, "No solution\n", (3, 3), "Gave up"),
    ],
)
def test_verdicts(huarong, puzzle, solution, codes, words):
    limit = ["--timeout", "0.1"] if puzzle == HARD else []
    for options, code in zip(([], ["--optimal"]), codes, strict=True):
        result = huarong("check", puzzle, "-", *options, *limit, input=solution, code=code)
        assert words in result.stdout


def test_the_first_bad_step_is_drawn(huarong, folder):
    (folder / "out").write_text("2...\n\n.2..\n\n...2\n")
    assert huarong("check", "2...//...2", "out", code=1).stdout.splitlines() == [
        "after step 1    step 2",
        ". A . .         . . . A",
        "",
        "The goal is 2 steps from the last legal board, and 3 from the start.",
        "Wrong: step 2: A goes further than one step.",
    ]


def test_it_reads_what_solve_writes(huarong):
    solution = huarong("solve", SHORT, "--metric", "move", "--json").stdout
    answer = json.loads(huarong("check", SHORT, "-", "--json", input=solution).stdout)
    assert [answer[key] for key in ("legal", "length", "optimal", "fault")] == [True, 1, True, None]


def test_bad_input(huarong):
    assert "absent.txt: no such file" in huarong("check", SHORT, "absent.txt", code=2).stderr
    assert "cannot both" in huarong("check", "-", "-", code=2).stderr


@pytest.mark.parametrize(
    ("puzzle", "form", "text"),
    [(TILES, "directions", "RD\n"), (TILES, "tiles", "5 6\n"), (CARS, "cars", "B-1 A+2\n")],
)
def test_short_notations_out_and_in(huarong, puzzle, form, text):
    assert huarong("solve", puzzle, "--to", form).stdout == text
    assert huarong("check", puzzle, "-", input=text).stdout.startswith("Legal and optimal: 2 s")
    assert "a move list holds any" in huarong("solve", SHORT, "--to", form, code=2).stderr


def test_what_was_assumed_or_passed_over_is_said(huarong):
    assert huarong("check", TILES, "-", input="My try\nLU\n").stdout.splitlines() == [
        "Assumed: the directions are the tiles', not the gap's.",
        "Passed over line 1: My try",
        "Legal and optimal: 2 steps.",
    ]


@pytest.mark.parametrize("options", [[], ["--boards"], ["--trace", "3"], ["--metric", "move"]])
@pytest.mark.parametrize("puzzle", [SHORT, TILES, CARS, "classic", "A.//A.", "AB.//..A"])
def test_it_reads_what_solve_prints(huarong, puzzle, options):
    report = huarong("solve", puzzle, *options, code=int(puzzle == "AB.//..A")).stdout
    huarong("check", puzzle, "-", "--optimal", input=report)


@pytest.mark.parametrize("limit", [["--timeout", "1e-9"], ["--max-memory", "100K"]])
@pytest.mark.parametrize("solution", ["class", "class/long.txt"])
def test_a_long_replay_gives_up_at_a_limit(huarong, folder, solution, limit):
    (folder / "class").mkdir()
    (folder / "class/long.txt").write_text("A R\nA L\n" * 20_000 + "A RR\n")
    answer = json.loads(huarong("check", "A..//..A", solution, *limit, "--json", code=3).stdout)
    assert (answer["legal"], answer["fault"]) == (None, None)


@pytest.mark.parametrize("options", [[], ["--csv"], ["--json"]])
def test_a_folder_says_what_was_assumed_too(huarong, folder, options):
    (folder / "class").mkdir()
    (folder / "class/ann.txt").write_text("My try\nLU\n")
    printed = huarong("check", TILES, "class", *options).stdout
    assert "the directions are the tiles'" in printed
    assert "line 1: My try" in printed


def test_a_notation_that_cannot_fit_is_refused_before_the_search(huarong):
    huarong("solve", HARD, "--to", "cars", "--timeout", "1e-9", code=2)
