import csv
import json
import os
import shutil
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from batch_jobs import eventually

from huarong import InputError, check_class, grade, load, solve
from huarong.classroom.sandbox import confinement
from huarong.formats import course_solution
from huarong.render.reports.feedback import feedback, gradescope

pytestmark = pytest.mark.usefixtures("sandbox")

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
    if os.name != "posix" and any(name.endswith(".sh") for name in files):
        pytest.skip("these programs are for a POSIX shell")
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


@pytest.mark.usefixtures("real_workers")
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
    kinds = "passed longer wrong wrong crashed silent time memory missing unreadable"
    assert [row["runs"][0]["outcome"] for row in rows] == kinds.split()
    assert [(row["passed"], row["total"]) for row in rows] == [(1, 1)] + [(0, 1)] * 9
    told = {path.name[0]: path.read_text() for path in Path("told").iterdir()}
    assert "The first wasted step is number 2, A L" in told["b"]
    assert "better: A R" in told["b"]
    assert "1. A R  2. A R" in told["d"]
    assert "It exited with code 3" in told["e"]
    assert "    oh dear" in told["e"]
    assert "No *.sh was handed in" in told["i"]
    assert "Its answer cannot be read: " in told["j"]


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
        "output": "The results are not shown yet.",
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


def test_gradescope_shows_the_score_only_with_the_tests():
    hand_in({"right.py": WALKER.replace("abs(way)", "1")})
    [row] = grade("class", ["A.//.A", ROW], command="{python} {program}", hunt=True)
    hidden, visible = gradescope(row), gradescope(row, "visible")
    assert (hidden["output"], "score" in hidden) == ("The results are not shown yet.", False)
    assert (visible["output"], visible["score"]) == ("1 of 2 puzzles passed.", 1)
    assert [(test["score"], test["max_score"]) for test in hidden["tests"]] == [
        (1, 1),
        (0, 1),
        (0, 0),
    ]
    assert "smallest failure" in hidden["tests"][2]["output"]


def test_gradescopes_results_outlast_a_kill(spawn):
    hand_in({"main.sh": "grep -q '^A...$' && sleep 600; echo 'A RR'"})
    how = "--command", "sh main.sh", "--gradescope", "results.json", "--jobs", "1"
    command = spawn("grade", "class", *[ROW] * 20, "A...//...A", *how)

    def scores():
        return [test["score"] for test in json.loads(Path("results.json").read_text())["tests"]]

    eventually(lambda: Path("results.json").exists() and sum(scores()) == 20)
    command.kill()
    assert scores() == [1] * 20 + [0]
    assert "not completed" in json.loads(Path("results.json").read_text())["output"]


def test_feedback_for_the_longest_names(huarong):
    hand_in({f"{'名' * 82}{end}.sh": "echo A RR" for end in "ab"})
    huarong("grade", "class", ROW, "--command", "sh {program}", "--feedback", "told")
    assert sorted(path.read_text()[82:86] for path in Path("told").iterdir()) == ["a.sh", "b.sh"]


def test_feedback_on_a_full_disk_loses_no_mark(huarong):
    hand_in({"ann.sh": "echo A RR", "bob.sh": "echo A RR"})
    Path("told").mkdir()
    Path("told/ann.sh.feedback.txt").symlink_to("/dev/full")
    how = "--command", "sh {program}", "--feedback", "told", "--csv"
    done = huarong("grade", "class", ROW, *how, code=2)
    assert done.stdout.splitlines()[1:] == ["ann.sh,1,1,passed,", "bob.sh,1,1,passed,"]
    assert "ann.sh.feedback.txt: cannot write it: no space left" in done.stderr
    assert "1 of 1" in Path("told/bob.sh.feedback.txt").read_text()


@pytest.mark.parametrize(
    "fetch", ["; cat output.txt", "&& mv ./output.txt {output}", "; grep A <'output.txt'"]
)
def test_an_output_that_was_handed_in_is_not_marked(fetch):
    for name, code in ("ann", "exit 1"), ("bob", ""), ("cy", "cat data.txt >> output.txt"):
        hand_in(
            {f"{name}/main.sh": code, f"{name}/output.txt": "A RR\n", f"{name}/data.txt": "A RR"}
        )
    found = outcomes("class", ROW, command=f"sh main.sh data.txt {fetch}")
    assert found == {"ann": ["crashed"], "bob": ["crashed"], "cy": ["passed"]}


@pytest.mark.parametrize("field", ["{board}", '"{board}"'])
def test_a_board_on_the_command_line(field):
    lines = ["1,0,2,3,4,5,6,7,8", "1, 2, 0, 3, 4, 5, 6, 7, 8"]
    Path("p.txt").write_text("\n".join(lines))
    Path("q.txt").write_text(whole := "# $(exit 1) `x` 'y\nA..\n\n..A")
    hand_in({"ann.sh": 'printf "%s|" "$@" >&2; echo L'})
    how = {"command": f"sh {{program}} ast {field}"}
    [row] = grade("class", ["p.txt", lines[0]], goal="blank-first", **how)
    assert [run.printed for run in row.runs] == [f"ast|{line}|" for line in (*lines, lines[0])]
    assert [run.text for run in row.runs[:2]] == [f"{line}\n" for line in lines]
    assert row.runs[0].outcome == "passed"
    assert next(grade("class", "q.txt", **how)).runs[0].printed == f"ast|{whole}|"


def test_what_confinement_forbids_is_no_failure(sandbox):
    hand_in({"ann.sh": f"echo A RR > /tmp/huarong-{os.getpid()} && cat /tmp/huarong-{os.getpid()}"})
    [run] = next(grade("class", ROW, **SHELL)).runs
    assert run.outcome == {"bubblewrap": "passed", "landlock": "error"}[sandbox]


def test_python_itself_prints_nothing_in_the_sandbox():
    hand_in({"ann.py": "raise SystemExit('oh dear')"})
    [run] = next(grade("class", ROW, command="{python} {program}")).runs
    assert run.printed == "oh dear"


def test_empty_folders_are_kept():
    hand_in({"ann/main.sh": "touch logs/a made/b && echo A RR"})
    Path("class/ann/logs").mkdir()
    shutil.make_archive("class/bob", "zip", "class/ann")
    assert outcomes("class", ROW, build="mkdir made", **SHELL) == {
        "ann": ["passed"],
        "bob.zip": ["passed"],
    }


def test_a_build_keeps_nothing_that_a_link_leads_to(folder):
    Path("answer.txt").write_text("A RR")
    hand_in({"ann/main.sh": "cat a/answer.txt || cat b"})
    build = f"ln -s {folder} a; ln -s {folder}/answer.txt b"
    assert outcomes("class", ROW, build=build, **SHELL) == {"ann": ["crashed"]}


def test_a_loose_program_has_what_is_shared():
    hand_in({"ann.sh": "sh tools.sh", "tools.sh": "echo A RR"})
    assert outcomes("class", ROW, allow=["class/tools.sh"], **SHELL) == {"ann.sh": ["passed"]}


def test_an_archive_in_a_students_folder_is_their_work():
    hand_in({"ann/report.pdf": "", "bob/main.sh": "echo 'A R'", "cy/main (1).sh": ""})
    for student in "ann", "bob":
        with zipfile.ZipFile(f"class/{student}/a1.zip", "w") as archive:
            archive.writestr("a1/main.sh", "echo 'A R; A R'")
    ann, bob, cy = (row.runs[0] for row in grade("class", ROW, **SHELL | {"program": "main.sh"}))
    assert (ann.outcome, bob.outcome) == ("passed", "error")
    assert "among bob/main.sh, bob/a1.zip/a1/main.sh" in bob.note
    assert cy.note == "no main.sh was handed in, only main (1).sh"


def test_a_full_disk_is_no_students_fault(monkeypatch):
    hand_in({"ann.sh": "exit 1"})
    full = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    with ThreadPoolExecutor(1) as here:
        [row] = grade("class", ROW, executor=here, **SHELL)
    assert row.runs[0].outcome == "error"
    assert "disk of temporary files is full" in row.error


def test_an_unreadable_answer_is_not_judged():
    hand_in({"ann.sh": "echo A R; echo A goes right"})
    [row] = grade("class", ROW, **SHELL)
    assert (row.passed, row.runs[0].outcome, row.runs[0].verdict) == (0, "unreadable", None)
    assert "Its answer cannot be read: line 2: 'A goes right'" in feedback(row)
    [checked] = check_class(ROW, "class")
    assert (checked.unreadable, checked.error[:7]) == (True, "line 1:")


@pytest.mark.parametrize("data", ["A R\r\nA R\r\n".encode("utf-16"), b"# Andr\xe9\nA R\nA R\n"])
def test_an_answer_in_another_encoding(data):
    hand_in({"ann/main.sh": "cat mine"})
    Path("class/ann/mine").write_bytes(data)
    [row] = grade("class", ROW, command="sh main.sh")
    [checked] = check_class(ROW, "class", answer="mine")
    assert (row.passed, checked.verdict.optimal) == (1, True)


def test_a_flat_list_is_graded_at_its_size():
    hand_in({"ann.sh": 'test "$1" = 1,2,0,4,5,3 && echo D'})
    [row] = grade("class", "1,2,0,4,5,3", size="2x3", command="sh {program} {board}")
    assert row.passed == 1


@pytest.mark.usefixtures("real_workers")
def test_how_work_is_handed_in():
    right = "echo 'A R; A R'"
    hand_in({"10/deep/Main.sh": right, "2.sh": right, "3/main.sh": right})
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
        ("4", "cannot tell which to mark among 4/a/main.sh, 4/b/main.sh; name one with --program"),
        ("5.zip", ""),
        ("6.zip", "6.zip has a path that leads out of it"),
        ("7.zip", "cannot unpack 7.zip: File is not a zip file"),
        ("8.tar.gz", "no main.sh was handed in, only 8.tar.gz"),
        ("9.sh.txt", "no main.sh was handed in, only 9.sh.txt"),
        ("10", ""),
    ]
    for one in "class/3/old", "class/2.sh":
        assert [*outcomes(one, ROW, command="sh {program}", program="main.sh")] == [Path(one).name]


@pytest.mark.usefixtures("real_workers")
def test_a_program_reaches_no_answer(folder, sandbox):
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
        "copies": ["error" if sandbox == "landlock" else "crashed"],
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
@pytest.mark.usefixtures("real_workers")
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


@pytest.mark.usefixtures("real_workers")
def test_each_puzzle_is_solved_once(monkeypatch):
    solved = []

    def noted(puzzle, **options):
        solved.append(puzzle)
        return solve(puzzle, **options)

    monkeypatch.setattr("huarong.classroom.grade.solve", noted)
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
        (["class", ROW, "--command", "x", "--build", "y {board}"], "has no {board}"),
        (["class", ROW, "--command", "x 'y"], "no closing quotation"),
        (["class", ROW, "--command", "x {program}"], "say which file"),
        (["class", "classic", "--feedback", "class/told"], "name a folder outside"),
        pytest.param(
            ["class", "classic", "--allow", "nothing"],
            "no such file or folder to allow",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs a sandbox"),
        ),
        (["class", "class/puzzles"], "keep them apart"),
        (["class", "p.txt", "--gradescope", "p.txt"], "would be overwritten"),
    ],
)
def test_what_is_refused_at_once(huarong, args, message):
    hand_in({"ann/hrd.py": "", "puzzles/p.txt": COURSE["csc384-2023"]})
    Path("p.txt").write_text(COURSE["csc384-2023"])
    assert message in huarong("grade", *args, code=2).stderr


def test_with_no_sandbox_a_class_is_refused(monkeypatch):
    hand_in({"ann.sh": ""})
    monkeypatch.setattr(confinement, "_sandbox_or_reason", lambda: "the sandbox needs Linux")
    with pytest.raises(InputError, match="--trust"):
        list(grade("class", ROW, **SHELL))
