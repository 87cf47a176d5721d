import json

import pytest

SHORT = "AB./...//..A/..."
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
        "Wrong: step 2: A goes further than one step.",
    ]


def test_it_reads_what_solve_writes(huarong):
    solution = huarong("solve", SHORT, "--metric", "move", "--json").stdout
    answer = json.loads(huarong("check", SHORT, "-", "--json", input=solution).stdout)
    assert [answer[key] for key in ("legal", "length", "optimal", "fault")] == [True, 1, True, None]


def test_bad_input(huarong):
    assert "absent.txt: no such file" in huarong("check", SHORT, "absent.txt", code=2).stderr
    assert "cannot both" in huarong("check", "-", "-", code=2).stderr
