import csv
import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from huarong import InputError, grade, load, solve
from huarong.batch.workers import confinement
from huarong.formats import course_solution
from huarong.render.reports.feedback import feedback, gradescope

pytestmark = pytest.mark.usefixtures("means")

ROW = "A..//..A"
COURSE = {
    "csc384-2022": "7377\n7344\n5566\n1102\n1102\n",
    "csc384-2023": "2^22\n2v<>\n<><>\n11.^\n11.v\n",
    "csc384-2024": "2...\n....\n\n.2..\n....\n",
}
SHELL = {"command": "sh {program}", "program": "*.sh"}
WALKER = """
import re, sys
start, goal = [line for line in sys.stdin.read().split() if re.fullmatch("[A.]+", line)]
way = goal.index("A") - start.index("A")
print("\\n".join(["A R" if way > 0 else "A L"] * abs(way)))
"""


def hand_in(files):
    for name, text in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)


def outcomes(*args, **how):
    return {row.submission: [run.outcome for run in row.runs] for row in grade(*args, **how)}


@pytest.mark.parametrize("algo", ["astar", "dfs"])
@pytest.mark.parametrize("year", COURSE)
def test_each_years_command_line(year, algo):
    Path("p.txt").write_bytes(("\ufeff" + COURSE[year] + "\n").replace("\n", "\r\n").encode())
    answer = course_solution(solve("p.txt").boards(), year)
    reads = (
        f"flag, algo, _, source, _, out = sys.argv[1:]; assert (flag, algo) == ('--algo', {algo!r})"
    )
    if year == "csc384-2022":
        reads = f"source, dfs, astar = sys.argv[1:]; out = {algo}"
    code = f"assert open(source, newline='').read() == {COURSE[year]!r}"
    hand_in({"ann/hrd.py": f"import sys\n{reads}\n{code}\nopen(out, 'w').write({answer!r})"})
    assert outcomes("class", "p.txt", algo=algo) == {"ann": ["passed"]}


def test_every_outcome(huarong):
    hand_in(
        {
            "a.sh": "echo 'A R; A R'",
            "b.sh": "echo 'A R; A L; A R; A R'",
            "c.sh": "echo A L",
            "d.sh": "echo No solution",
            "e.sh": "echo 'oh dear' >&2; exit 3",
            "f.sh": "",
            "g.sh": "while :; do :; done",
            "h.sh": "python -c 'import time; held = b\"x\" * 2**28; time.sleep(60)'",
            "i/notes.txt": "",
            "j.sh": r"printf '\0\1'",
            "README.md": "",
        }
    )
    how = "--command", "sh {program}", "--program", "*.sh", "--timeout", "1", "--max-memory", "100M"
    done = huarong("grade", "class", ROW, *how, "--json", "--feedback", "told", code=1)
    rows = list(map(json.loads, done.stdout.splitlines()))
    kinds = "passed longer wrong wrong crashed silent time memory missing wrong"
    assert [row["runs"][0]["outcome"] for row in rows] == kinds.split()
    assert [(row["passed"], row["total"]) for row in rows] == [(1, 1)] + [(0, 1)] * 9
    told = {path.name[0]: path.read_text() for path in Path("told").iterdir()}
    assert "The first wasted step is number 2, A L" in told["b"]
    assert "better: A R" in told["b"]
    assert "1. A R  2. A R" in told["d"]
    assert "It exited with code 3" in told["e"]
    assert "    oh dear" in told["e"]
    assert "No *.sh was handed in" in told["i"]


def test_any_right_answer_passes_for_dfs_and_a_true_no_solution_for_all():
    hand_in({"b.sh": "echo 'A R; A L; A R; A R'", "d.sh": "echo No solution; exit 1"})
    assert outcomes("class", [ROW, "A#.//.#A"], algo="dfs", **SHELL) == {
        "b.sh": ["passed", "wrong"],
        "d.sh": ["wrong", "passed"],
    }


def test_students_text_stays_text(huarong):
    name = "=1+1 $(touch made) \x1b[2J.sh"
    hand_in({name: r"printf '<b>\033[2J\nLegal and optimal\n=cmd()' >&2; test -e made || exit 9"})
    how = "grade", "class", ROW, "--command", 'sh "{program}" || sh {program}', "--program", "*.sh"
    table = huarong(*how, code=1).stdout
    [row] = csv.DictReader(huarong(*how, "--csv", code=1).stdout.splitlines())
    assert (row["submission"][:5], row["note"], row[ROW]) == ("'=1+1", "'=cmd()", "crashed")
    assert "\x1b" not in table
    assert "\nLegal and optimal" not in table


def test_gradescopes_results(huarong):
    hand_in({"main.sh": "echo 'A R; A R'; echo '<script>' >&2", "src/other.sh": ""})
    how = "--command", "sh main.sh", "--gradescope", "results.json"
    huarong("grade", "class", ROW, "A...//...A", *how, code=1)
    results = json.loads(Path("results.json").read_text())
    tests = results.pop("tests")
    assert results == {
        "score": 1,
        "output": "1 of 2 puzzles passed.",
        "output_format": "text",
        "visibility": "after_published",
        "stdout_visibility": "hidden",
    }
    assert "<script>" in tests[1].pop("output")
    assert tests[1] == {
        "name": "A...//...A",
        "name_format": "text",
        "number": "2",
        "score": 0,
        "max_score": 1,
        "status": "failed",
        "output_format": "text",
    }
    assert (tests[0]["score"], tests[0]["status"]) == (1, "passed")


def test_an_archive_in_a_students_folder_is_their_work():
    hand_in({"ann/report.pdf": "", "bob/main.sh": "echo 'A R'", "cy/main (1).sh": ""})
    for student in "ann", "bob":
        with zipfile.ZipFile(f"class/{student}/a1.zip", "w") as archive:
            archive.writestr("a1/main.sh", "echo 'A R; A R'")
    ann, bob, cy = (row.runs[0] for row in grade("class", ROW, **SHELL | {"program": "main.sh"}))
    assert (ann.outcome, bob.outcome) == ("passed", "wrong")
    assert cy.note == "no main.sh was handed in, only main (1).sh"


def test_a_full_disk_is_no_students_fault(monkeypatch):
    hand_in({"ann.sh": "exit 1"})
    full = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    with ThreadPoolExecutor(1) as here:
        [row] = grade("class", ROW, executor=here, **SHELL)
    assert row.runs[0].outcome == "error"
    assert "disk of temporary files is full" in row.error


def test_how_work_is_handed_in():
    right = "echo 'A R; A R'"
    hand_in({"main.sh": "starter", "10/deep/Main.sh": right, "2.sh": right, "3/main.sh": right})
    hand_in({"3/old/main.sh": "", "4/a/main.sh": right, "4/b/main.sh": right, "7.zip": "torn"})
    hand_in({"8.tar.gz": "", "9.sh.txt": right, "marks.csv": "", "README": ""})
    for name, inside in ("5.zip", "a1/main.sh"), ("6.zip", "../main.sh"):
        with zipfile.ZipFile(f"class/{name}", "w") as archive:
            archive.writestr(inside, right)
            archive.writestr("__MACOSX/main.sh", "")
    rows = grade("class", ROW, command="sh {program}", program="main.sh")
    assert [(row.submission, row.runs[0].note) for row in rows] == [
        ("2.sh", ""),
        ("3", ""),
        ("4", "cannot tell the program among a/main.sh, b/main.sh"),
        ("5.zip", ""),
        ("6.zip", "this archive has a path that leads out of it"),
        ("7.zip", "cannot unpack it: File is not a zip file"),
        ("8.tar.gz", "no main.sh was handed in, only 8.tar.gz"),
        ("9.sh.txt", "no main.sh was handed in, only 9.sh.txt"),
        ("10", ""),
    ]
    for one in "class/3/old", "class/2.sh":
        assert [*outcomes(one, ROW, command="sh {program}", program="main.sh")] == [Path(one).name]


def test_a_program_reaches_no_answer(folder):
    Path("answer.txt").write_text("A R\nA R\n")
    hand_in(
        {
            "copies/main.sh": f"cp {folder}/answer.txt $1",
            "links/main.sh": f"ln -s {folder}/answer.txt $1",
            "pipes/main.sh": "mkfifo $1",
            "solver/main.sh": f"huarong solve {ROW} --to moves -o $1",
            "stale/main.sh": "",
            "stale/huarong-output.txt": "A R\nA R\n",
        }
    )
    assert outcomes("class", ROW, command="sh main.sh {output}") == {
        "copies": ["crashed"],
        "links": ["silent"],
        "pipes": ["silent"],
        "solver": ["crashed"],
        "stale": ["silent"],
    }
    trusted = outcomes("class", ROW, command="sh main.sh {output}", trust=True)
    assert trusted["copies"] == trusted["solver"] == ["passed"]


def test_no_run_leaves_anything_for_the_next():
    hand_in({"ann.sh": "test -e note -o -e /tmp/note && exit 1; touch note /tmp/note; echo 'A RR'"})
    assert outcomes("class", [ROW, ROW], jobs=1, **SHELL) == {"ann.sh": ["passed", "passed"]}


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_program_that_is_built():
    right = '#include <stdio.h>\nint main() { puts("A R; A R"); }'
    hand_in(
        {
            "ann/a.c": right,
            "bob/b.c": "int main( {",
            "cy/c.c": "int main() { *(volatile int *)0 = 1; }",
        }
    )
    ann, bob, cy = grade("class", ROW, build="cc *.c -o solver", command="./solver")
    assert (ann.passed, bob.runs[0].outcome) == (1, "unbuilt")
    assert "b.c:1" in feedback(bob)
    assert "b.c:1" in gradescope(bob)["tests"][0]["output"]
    assert cy.runs[0].note == "it was ended by SIGSEGV"


@pytest.mark.parametrize(
    ("tool", "name", "code", "command"),
    [
        ("cc", "a.c", 'int puts(const char *); int main() { puts("A RR"); }', "cc a.c && ./a.out"),
        ("node", "a.js", "process.memoryUsage(); console.log('A RR')", "node a.js"),
        (
            "javac",
            "A.java",
            'class A { public static void main(String[] a) { System.out.println("A RR"); } }',
            "javac A.java && java A",
        ),
    ],
)
def test_other_languages(tool, name, code, command):
    if not shutil.which(tool, path="/usr/bin"):
        pytest.skip(f"needs {tool}")
    hand_in({f"ann/{name}": code})
    assert outcomes("class", ROW, command=command) == {"ann": ["passed"]}


def test_what_a_program_is_given():
    Path("p.txt").write_text("3\n1 2 3\n4 5 6\n7 0 8\n")
    hand_in({"ann.sh": "cat >&2; echo R"})
    [[run]] = [row.runs for row in grade("class", "p.txt", **SHELL)]
    assert (run.name, run.outcome, run.printed) == ("p", "passed", "3\n1 2 3\n4 5 6\n7 0 8")
    [row] = grade("class", "classic", hand_out="csc384-2022", **SHELL)
    assert load(row.runs[0].printed).format == "csc384-2022"


def test_each_puzzle_is_solved_once(monkeypatch):
    solved = []

    def noted(puzzle, **options):
        solved.append(puzzle)
        return solve(puzzle, **options)

    monkeypatch.setattr("huarong.batch.grading.grade.solve", noted)
    for good in range(1, 4):
        hand_in({f"{good}.sh": "echo '" + "A R;" * good + "A L;" + "A R;" * (5 - good) + "'"})
    rows = grade("class", "A....//....A", **SHELL)
    assert [row.runs[0].verdict.wasted.number for row in rows] == [2, 3, 4]
    assert len(solved) == 1


def test_the_hunt_finds_the_smallest_failure():
    tired = WALKER.replace("abs(way)", "min(abs(way), 10)")
    hand_in({"right.py": WALKER, "tired.py": tired})
    puzzle = f"{'.' * 14}A..//{'.' * 16}A"
    right, tired = grade("class", puzzle, command="{python} {program}", hunt=True)
    assert (right.passed, right.hunt.smallest, right.hunt.length) == (1, None, 15)
    assert (tired.passed, tired.hunt.length) == (1, 11)
    assert solve(load(tired.hunt.smallest.text)).length == 11
    assert "smallest failure found has length 11" in feedback(tired)


def test_a_hunt_keeps_to_the_layout_that_programs_were_told():
    Path("p.txt").write_text("# first\nA..\n\n..A\n")
    hand_in({"right.py": WALKER})
    how = {"command": "{python} {program}", "hunt": True}
    with pytest.raises(InputError, match="--hand-out native"):
        list(grade("class", "p.txt", **how))
    assert next(grade("class", "p.txt", hand_out="native", **how)).hunt.smallest is None


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["nobody", "classic"], "no such file or folder"),
        (["class", "A../.."], "row"),
        (["class", ROW], "give a --command"),
        (["class", ROW, "--command", "x {inptu}"], "did you mean 'input'"),
        (["class", ROW, "--command", "x 'y"], "no closing quotation"),
        (["class", ROW, "--command", "x {program}"], "say which file"),
        (["class", "classic", "--feedback", "class/told"], "name a folder outside"),
        (["class", "classic", "--allow", "nothing"], "no such file or folder to allow"),
        (["class", "class/puzzles"], "keep them apart"),
        (["class", "p.txt", "--gradescope", "p.txt"], "would be overwritten"),
    ],
)
def test_what_is_refused_at_once(huarong, args, message):
    hand_in({"ann/hrd.py": "", "puzzles/p.txt": COURSE["csc384-2023"]})
    Path("p.txt").write_text(COURSE["csc384-2023"])
    assert message in huarong("grade", *args, code=2).stderr


def test_with_no_means_a_class_is_refused(monkeypatch):
    hand_in({"ann.sh": ""})
    monkeypatch.setattr(confinement, "_means_or_obstacle", lambda: "that takes Linux")
    with pytest.raises(InputError, match="--trust"):
        list(grade("class", ROW, **SHELL))
