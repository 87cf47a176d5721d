import csv
import json
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from batch_jobs import eventually, is_gone

from huarong import GaveUp, InputError, audit, audit_class, check_class, load, solve
from huarong.classroom.check import Checked
from huarong.classroom.python_files import find_function
from huarong.classroom.sandbox.isolation import call_isolated
from huarong.classroom.sandbox.running import RunLimits

IS_POSIX = os.name == "posix"
SMALL = "CC./BAA/DE.//.../.../AA."
ZERO = "def h(board):\n    return 0\n"
SPINS = """
import pathlib
def h(board):
    pathlib.Path("spinning").touch()
    while True: pass
"""


def is_spinning():
    return any("spinning" in names for _, _, names in os.walk("scratch"))


def hand_in(**files):
    for name, text in files.items():
        path = Path("class", *name.split("__")).with_suffix(".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


@pytest.mark.usefixtures("real_workers")
def test_a_class_of_heuristics(huarong):
    hand_in(
        ann__hrd="import tools\ndef h(board):\n    print('hello')\n    return tools.VALUE\n",
        ann__tools="VALUE = 0\n",
        bob__hrd="import tools\nopen('litter', 'w')\ndef h(board):\n    return tools.VALUE\n",
        bob__tools="VALUE = 2\n",
        crash="import os\ndef h(board):\n    os._exit(5)\n",
        odd="class Odd(BaseException): pass\ndef h(board):\n    raise Odd('very')\n",
        raises="def h(board):\n    return 1 / 0\n",
        syntax="def h(board:\n",
        waits="def h(board):\n    return input()\n",
    )
    done = huarong("audit", "class", "--on", SMALL, "--json", code=2)
    rows = {row["file"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert [(file, row.get("admissible")) for file, row in rows.items() if not row["error"]] == [
        ("ann/hrd.py", True),
        ("bob/hrd.py", False),
    ]
    assert rows["bob/hrd.py"]["overestimates"] == audit(lambda _: 2, SMALL).overestimates
    assert {file: row["error"].split("\n")[0] for file, row in rows.items() if row["error"]} == {
        "crash.py": "its process died with code 5",
        "odd.py": "Odd: very",
        "raises.py": "raises.py:2: h raised ZeroDivisionError: division by zero",
        "syntax.py": "syntax.py:1: SyntaxError: '(' was never closed",
        "waits.py": "waits.py:2: h raised EOFError" + ": EOF when reading a line" * IS_POSIX,
    }
    assert not list(Path().rglob("litter"))


def test_odd_names_work_and_no_student_goes_missing():
    dice = "import random\ndef h(board):\n    return 0 * random.random()\n"
    hand_in(**{"max(1)": ZERO, "~ann": ZERO, "random": ZERO, "dice": dice, "eve__hrd": ZERO})
    Path("class/bob").mkdir()
    Path("class/dan").mkdir()
    for name in "bob/a.txt", "bob/b.txt", "cy.ipynb", "eve/notes.txt", "README.md":
        Path("class", name).write_text(ZERO)
    assert {row.file: row.error for row in audit_class("class", "A.//.A")} == {
        "bob": "no heuristic's .py file was handed in, only a.txt, b.txt",
        "cy.ipynb": "no heuristic's .py file was handed in, only cy.ipynb",
        "dan": "nothing was handed in",
        **dict.fromkeys(["dice.py", "eve/hrd.py", "max(1).py", "random.py", "~ann.py"]),
    }


@pytest.mark.usefixtures("real_workers")
def test_archives_are_audited_as_the_folders_in_them():
    uses_tools = "import tools\ndef h(board):\n    return tools.VALUE\n"
    archives = {
        "ann.zip": {"a1/h.py": uses_tools, "a1/tools.py": "VALUE = 0", "__MACOSX/._h.py": "?"},
        "bob/upload.ZIP": {"h.py": uses_tools, "tools.py": "VALUE = 2", "old.zip": "torn"},
        "cy/backup.zip": {"h.py": uses_tools},
        "dan.zip": {"inner.zip": "torn"},
        "eve.zip": {"../h.py": ZERO},
    }
    hand_in(cy__h=ZERO)
    Path("class/bob").mkdir()
    Path("class/bob/comments.txt").write_text("Sorry that it is late.")
    Path("class/gus.zip").write_text("torn")
    for name, members in archives.items():
        with ZipFile(Path("class", name), "w") as archive:
            for member, text in members.items():
                archive.writestr(member, text)
    rows = audit_class("class", SMALL)
    assert [(row.file, row.error or row.audit.admissible) for row in rows] == [
        ("ann.zip/a1/h.py", True),
        ("bob/upload.ZIP/h.py", False),
        (
            "cy",
            "cannot tell which to mark among cy/h.py, cy/backup.zip/h.py; name one with --program",
        ),
        ("dan.zip", "no heuristic's .py file was handed in, only inner.zip"),
        ("eve.zip", "eve.zip has a path that leads out of it"),
        ("gus.zip", "cannot unpack gus.zip: File is not a zip file"),
    ]


@pytest.mark.usefixtures("real_workers")
def test_an_empty_folder_gets_a_row_and_clutter_none(huarong):
    for name in "ann", "bob", "cy":
        Path("class", name).mkdir(parents=True)
    for name in "ann/moves.txt", "cy/moves.txt", "bob/desktop.ini", "Thumbs.db":
        Path("class", name).write_text("A R\n")
    rows = map(
        json.loads, huarong("check", "A.//.A", "class", "--json", code=2).stdout.splitlines()
    )
    assert [(row["file"], row["error"]) for row in rows] == [
        ("ann/moves.txt", None),
        ("bob", "nothing was handed in"),
        ("cy/moves.txt", None),
    ]


def test_ctrl_c_prints_the_rows_that_are_done(huarong, monkeypatch):
    def one_row(*args, **how):
        yield Checked("ann.txt", None, "unreadable")
        raise KeyboardInterrupt

    monkeypatch.setattr("huarong.cli.classes.check_class", one_row)
    assert "ann.txt" in huarong("check", "A.//.A", ".", code=130).stdout


@pytest.mark.usefixtures("real_workers")
def test_limits_end_a_students_process():
    hand_in(spins=SPINS)
    [spins] = audit_class("class", SMALL, timeout=1)
    assert spins.reason == "the time limit of 1 s ran out"
    assert not psutil.Process().children(recursive=True)

    hand_in(sound=ZERO)
    hand_in(spins="import time\nheld = b'x' * 2**28\ntime.sleep(50)\n" + ZERO)
    sound, greedy = audit_class("class", SMALL, max_memory=200 * 2**20)
    assert (sound.status, greedy.reason) == ("done", "it took more than 200 MiB of memory")


def test_waiting_is_not_charged_but_has_an_end(monkeypatch):
    assert call_isolated(partial(time.sleep, 1.2), {}, RunLimits(1, 2**30, None)) is None
    monkeypatch.setattr("huarong.classroom.sandbox.running.WAIT_FACTOR", 0)
    monkeypatch.setattr("huarong.classroom.sandbox.running.LEAST_WAIT_SECONDS", 0.2)
    with pytest.raises(GaveUp, match="still waiting"):
        call_isolated(partial(time.sleep, 600), {}, RunLimits(60, 2**30, None))


def reads(path):
    code = f"from pathlib import Path\nW = {path}\nW = int(W.read_text()) if W.exists() else 0\n"
    return code + "def h(board):\n    return W\n"


def means_or_errors(**how):
    return {
        row.submission: row.error or row.audit.mean_h for row in audit_class("class", SMALL, **how)
    }


@pytest.mark.parametrize(
    ("script", "data", "path"),
    [
        ("ann__h", "ann/w.txt", "Path(__file__).with_name('w.txt')"),
        ("ann__h", "ann/.data/w.txt", "Path('.data/w.txt')"),
        ("ann__src__h", "ann/w.txt", "Path(__file__).parents[1] / 'w.txt'"),
    ],
)
def test_a_file_has_its_own_data(script, data, path):
    hand_in(**{script: reads(path)})
    Path("class", data).parent.mkdir(exist_ok=True)
    for name, text in (Path("class", data), "5"), (Path("class/w.txt"), "1"), (Path("w.txt"), "2"):
        name.write_text(text)
    assert means_or_errors() == {"ann": 5}


@pytest.mark.parametrize("trust", [False, True])
@pytest.mark.parametrize(
    ("script", "data", "shared", "path"),
    [
        ("ann__h", "given/w.txt", "given", "next(Path('..').glob('*/w.txt'), Path('none'))"),
        ("ann__h", "w.txt", "w.txt", "Path('../w.txt')"),
        ("ann", "w.txt", "w.txt", "Path(__file__).with_name('w.txt')"),
        ("ann", "ann.json", "ann.json", "Path(__file__).with_suffix('.json')"),
        ("ann", "w5.dat", "w5.dat", "Path(f'w{5}.dat')"),
        ("ann", "w.txt", "w.txt", "max(Path().iterdir())"),
    ],
)
def test_data_of_the_class_is_shared_or_missed(script, data, shared, path, trust):
    hand_in(**{script: reads(path)})
    Path("class", data).parent.mkdir(exist_ok=True)
    Path("class", data).write_text("5")
    error = next(
        one.error for one in audit_class("class", SMALL, trust=trust) if one.file.endswith(".py")
    )
    assert error.startswith(f"the code may read {Path('class', data)}, which is not this")
    assert [*means_or_errors(allow=[Path("class", shared)], trust=trust).values()] == [5]


@pytest.mark.parametrize("data", ["w.txt", "class/ann/w.txt"])
def test_data_in_the_current_folder_is_missed(data):
    hand_in(ann__h=reads(f"Path({data!r})"))
    Path(data).write_text("5")
    assert means_or_errors()["ann"].startswith(f"the code names {data} from your current folder")


def test_a_module_of_the_class_is_shared_or_missed():
    tries = "try:\n    from tools import W\nexcept ImportError:\n    W = 0\nh = lambda board: W\n"
    hand_in(ann=tries, tools="W = 5")
    assert "tools.py, which is not this student's" in means_or_errors()["ann.py"]
    assert means_or_errors(allow=["class/tools.py"]) == {"ann.py": 5}


def gives(name, value):
    return f"def {name}(board):\n    return {value}\n"


@pytest.mark.parametrize(
    ("files", "how", "found"),
    [
        ({"mine": gives("h", 5), "try": "import mine\n" + gives("zero", 0)}, {}, "mine.py:h"),
        ({"a": gives("score", 5), "test_a": gives("heuristic", 0)}, {}, "a.py:score"),
        ({"a": gives("score", 5), "tests__b": ZERO, "a_test": ZERO}, {}, "a.py:score"),
        ({"a": gives("score", 5), "constants": "W = 1"}, {}, "a.py:score"),
        ({"heuristic": gives("score", 5), "tools": gives("far", 0)}, {}, "heuristic.py:score"),
        ({"a": gives("estimate", 5), "tools": gives("manhattan", 0)}, {}, "a.py:estimate"),
        ({"a": gives("score", 5), "b": ZERO}, {"function": "score"}, "a.py:score"),
        ({"a": gives("h", 5), "b": ZERO}, {"program": "A.py"}, "a.py:h"),
        ({"a": gives("h", 5), "test_a": ZERO}, {"program": "*.py"}, "a.py:h"),
    ],
)
def test_which_file_holds_the_heuristic(files, how, found):
    hand_in(**{f"ann__{name}": text for name, text in files.items()})
    [row] = audit_class("class", SMALL, **how)
    assert (row.submission, f"{row.file}:{row.function}", row.audit.mean_h) == (
        "ann",
        f"ann/{found}",
        5,
    )


@pytest.mark.parametrize(
    "files",
    [
        {"a": gives("score", 5), "b": "import a\n" + gives("zero", 0)},
        {"a": "import b\n" + gives("score", 5), "b": gives("manhattan", 0)},
        {"a": gives("h", 5), "b": ZERO},
        {"a": "def h(:", "b": ZERO},
    ],
)
def test_no_guess_among_files(files):
    hand_in(**{f"ann__{name}": text for name, text in files.items()})
    error = "cannot tell which to mark among ann/a.py, ann/b.py; name one with --program"
    assert means_or_errors() == {"ann": error}


def test_a_test_file_is_never_the_heuristic():
    hand_in(ann__test_h=ZERO, test_all=ZERO)
    assert all("no heuristic's .py file" in error for error in means_or_errors().values())


def test_a_course_takes_hrd_py():
    hand_in(ann__hrd=gives("h", 1), ann__hrd_starter=ZERO)
    [row] = audit_class("class", "1 2/0 3", course="tuple")
    assert (row.file, row.audit.mean_h) == ("ann/hrd.py", 1)


def test_one_students_heuristic(huarong):
    hand_in(hrd="from tools import W\n" + gives("h", "W"), tools="W = 0")
    assert "--one" in huarong("audit", "class", "--on", SMALL, code=2).stderr
    row = json.loads(huarong("audit", "class", "--on", SMALL, "--one", "--json").stdout)
    assert (row["submission"], row["file"], row["admissible"]) == ("class", "hrd.py", True)


def test_a_baseline_brings_what_it_needs():
    hand_in(ann=gives("h", 5))
    Path("base.py").write_text("from tools import h")
    Path("tools.py").write_text(reads("Path(__file__).with_name('w.txt')"))
    Path("w.txt").write_text("7")
    [row] = audit_class("class", SMALL, baseline="base.py:h")
    assert row.audit.below_baseline == row.audit.states


def test_a_row_lists_what_was_not_run(huarong):
    hand_in(ann__h=ZERO + "if __name__ == '__main__':\n    input()\n")
    for form in [], ["--csv"]:
        assert "ann/h.py:3-4, which" in huarong("audit", "class", "--on", SMALL, *form).stdout


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("trust", [[], ["--trust"]])
def test_nothing_outlives_the_command(spawn, folder, name, trust):
    holds_the_lock = SPINS.replace("while True: pass", "sum(range(10**12))")
    hand_in(spins=holds_the_lock)
    Path("scratch").mkdir()
    command = spawn(
        "audit", "class", "--on", SMALL, *trust, env={"TMPDIR": str(folder / "scratch")}
    )
    eventually(is_spinning)
    workers = psutil.Process(command.pid).children(recursive=True)
    command.send_signal(getattr(signal, name))
    eventually(lambda: all(map(is_gone, workers)) and not list(Path("scratch").iterdir()))


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_ctrl_c_ends_a_students_process(spawn, folder):
    hand_in(spins=SPINS)
    Path("scratch").mkdir()
    how = {"env": {"TMPDIR": str(folder / "scratch")}, "start_new_session": True}
    command = spawn("audit", "class", "--on", SMALL, **how)
    eventually(is_spinning)
    workers = psutil.Process(command.pid).children(recursive=True)
    os.killpg(command.pid, signal.SIGINT)
    assert command.wait(60) == 130
    eventually(lambda: all(map(is_gone, workers)))


@pytest.mark.usefixtures("real_workers")
def test_a_named_function_a_baseline_file_and_csv(huarong):
    hand_in(**{"=ann": ZERO + "def one(board):\n    return 1\n"})
    Path("base.py").write_text(ZERO)
    done = huarong("audit", "class:one", "--on", SMALL, "--baseline", "base.py:h", "--csv", code=1)
    [row] = csv.DictReader(done.stdout.splitlines())
    assert [row[key] for key in ("file", "function", "admissible", "dominates")] == [
        "'=ann.py",
        "one",
        "false",
        "true",
    ]
    assert load(row["counterexample"]).is_solved(load(row["counterexample"]).start)
    assert "1 of 1 submission admissible" in huarong("audit", "class", "--on", SMALL).stdout


def test_what_is_refused_at_once(huarong):
    Path("class").mkdir()
    assert "no submissions" in huarong("audit", "class", code=2).stderr
    hand_in(ann=ZERO)
    assert "did you mean 'gap'" in huarong("audit", "class", "--baseline", "gapp", code=2).stderr
    assert "for a folder" in huarong("audit", "gap", "--csv", code=2).stderr


@pytest.mark.parametrize(
    ("source", "methods", "name"),
    [
        ("def anything(b): pass\ndef main(): anything(1)", False, "anything"),
        ("def far(b): pass\nheuristic = lambda b: 2 * far(b)", False, "heuristic"),
        ("class Node:\n heuristic = math.inf\ndef manhattan(b): pass", True, "manhattan"),
        ("def manhattan(b): pass\ndef advanced(b): pass", False, "advanced"),
        ("def astar(s): my_heuristic(s)\ndef my_heuristic(s): pass", False, "my_heuristic"),
        (
            "def manhattan_heuristic(s): pass\ndef advanced_heuristic(s): pass",
            False,
            "advanced_heuristic",
        ),
        ("def dfs(s): pass\ndef manhatten_dist(s): pass", False, "manhatten_dist"),
        ("def estimate(b): pass\ndef test_estimate(): estimate(1)", False, "estimate"),
        ("class State:\n def heuristic(self): pass\ndef dfs(s): pass", True, "State.heuristic"),
    ],
)
def test_finding_the_function(source, methods, name):
    assert find_function(source.encode(), "a.py", methods) == name


def test_no_guess_among_equals():
    with pytest.raises(InputError, match="among heuristic1, heuristic2"):
        find_function(b"def heuristic1(b): pass\ndef heuristic2(b): pass", "a.py", False)


def test_a_class_of_solutions(huarong):
    Path("class").mkdir()
    for name, text in {
        "1": "A R\nA R",
        "2": "A R\nA L\nA R\nA R",
        "10": "A L",
        "bin": "\0",
    }.items():
        Path("class", name).write_text(text)
    rows = list(
        csv.DictReader(huarong("check", "A..//..A", "class", "--csv", code=2).stdout.splitlines())
    )
    assert [(row["file"], row["legal"], row["optimal"], bool(row["error"])) for row in rows] == [
        ("1", "true", "true", False),
        ("2", "true", "false", False),
        ("10", "false", "false", False),
        ("bin", "", "", True),
    ]
    Path("class/bin").unlink()
    assert (
        "2 of 3 submissions legal, 1 optimal."
        in huarong("check", "A..//..A", "class", code=1).stdout
    )
    Path("class/10").unlink()
    huarong("check", "A..//..A", "class")
    huarong("check", "A..//..A", "class", "--optimal", code=1)


def test_one_solution_for_each_student(huarong):
    answers = {
        "ann/a.txt": "A RR",
        "ann/README.md": "Hi",
        "bob/astar.txt": "A RR",
        "bob/dfs.txt": "A R",
    }
    for name, text in (answers | {"cy.txt": "A R\nA \0", "marks.xlsx": ""}).items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)
    with ZipFile("class/dan.zip", "w") as archive:
        archive.writestr("a1/astar.txt", "A RR")

    def rows(*options):
        done = huarong("check", "A..//..A", "class", "--json", *options, code=2)
        assert done.stderr == "Skipped, since these are not programs or answers: marks.xlsx.\n"
        return {row["submission"]: row for row in map(json.loads, done.stdout.splitlines())}

    ann, bob, cy, dan = rows().values()
    assert (ann["legal"], dan["legal"], dan["file"]) == (True, True, "dan.zip/a1/astar.txt")
    assert bob["error"].endswith("among bob/astar.txt, bob/dfs.txt; name one with --answer")
    assert (cy["unreadable"], cy.get("legal"), bob["unreadable"]) == (True, None, False)
    assert rows("--answer", "astar.txt")["bob"]["optimal"]
    assert "unreadable: " in huarong("check", "A..//..A", "class", code=2).stdout
    one = "check", "A..//..A", "class/bob", "--answer", "astar.txt"
    assert "--one" in huarong(*one, code=2).stderr
    assert "1 of 1 submission legal" in huarong(*one, "--one").stdout


@pytest.mark.usefixtures("real_workers")
def test_the_puzzle_is_solved_once_for_each_metric(monkeypatch):
    metrics = []

    def noted(puzzle, *, metric, **limits):
        metrics.append(metric)
        return solve(puzzle, metric=metric, **limits)

    monkeypatch.setattr("huarong.classroom.check.solve", noted)
    Path("class").mkdir()
    for name, text in enumerate(["A R\nA R", "A RR", "A R\nA R", "No solution", "A L"]):
        Path("class", str(name)).write_text(text)
    verdicts = [row.verdict for row in check_class("A..//..A", "class")]
    assert [(one.legal, one.best) for one in verdicts] == [
        (True, 2),
        (True, 1),
        (True, 2),
        (False, 2),
        (False, 2),
    ]
    assert metrics == ["step", "slide"]


def test_a_class_in_a_space_that_is_not_swept():
    hand_in(ann="def h(tiles):\n    return 0\n", bob="def h(tiles):\n    return 3 * tiles[-1]\n")
    fifteen = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
    ann, bob = audit_class("class", fifteen, course="tuple", samples=2000)
    assert (ann.status, ann.audit.admissible, bob.audit.admissible) == ("gave_up", None, False)
    assert ann.audit.coverage


@pytest.mark.skipif(sys.platform != "linux", reason="needs a sandbox")
def test_a_confined_file_runs_as_main_and_through_an_adapter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    code = "W = 0\ndef h(board): return W\nif __name__ == '__main__': W = {}"
    for weight in 0, 9:
        Path(f"class/{weight}.py").write_text(code.format(weight))
    Path("a.py").write_text("def adapt(heuristic, board, module): return 9 - heuristic(None)")

    def verdicts(**options):
        rows = audit_class("class", "A..//..A", **options)
        return [row.audit and row.audit.admissible for row in rows]

    assert verdicts() == [True, False]
    assert verdicts(main="skip") == [True, True]
    assert verdicts(trust=True) == [None, None]
    assert verdicts(adapter="a.py:adapt") == [False, True]
