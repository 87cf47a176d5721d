"""When the world goes wrong: a clear message, the right exit code, and no stray file."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from huarong import InputError
from huarong.cli.output import to_json

SHORT = "AB./...//..A/..."
ASCII_ONLY = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def outcome(process):
    _, errors = process.communicate(timeout=60)
    lines = [line for line in errors.decode().splitlines() if "not compiled" not in line]
    return process.returncode, lines


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (MemoryError(), 3, "gave up: out of memory"),
        (ImportError("a.so: failed to map segment from shared object"), 3, "too little memory"),
        (RuntimeError("can't start new thread"), 3, "no room for another thread"),
        (KeyboardInterrupt(), 130, "interrupted"),
        (EOFError(), 70, "internal error: EOFError()"),
        (ZeroDivisionError("oops"), 70, "internal error: ZeroDivisionError('oops')"),
    ],
)
def test_no_failure_reads_as_unsolvable(huarong, monkeypatch, error, code, message):
    def fail(*args, **options):
        raise error

    monkeypatch.setattr("huarong.cli.commands.solve.solve", fail)
    result = huarong("solve", SHORT, code=code)
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
def test_no_room_for_blas_does_not_read_as_a_verdict():
    def code_with(mebibytes):
        limit = f'ulimit -v {mebibytes << 10}; exec "$@"'
        audit = "-m", "huarong", "audit", "zero", "--on", SHORT, "--plot", "h.png"
        command = ["sh", "-c", limit, "sh", sys.executable, *audit]
        return subprocess.run(command, capture_output=True, check=False).returncode

    assert code_with(80) == 3
    assert 1 not in map(code_with, range(100, 220, 20))
    assert code_with(4000) == 0


def test_a_missing_extra_names_its_command(spawn, folder):
    without_pillow = "import sys; sys.modules['PIL'] = None"
    code, (message,) = outcome(spawn("solve", SHORT, "-o", "a.gif", before=without_pillow))
    assert code == 2
    assert message.endswith('pip install ".[plot]"')
    assert list(folder.iterdir()) == []


@posix
@pytest.mark.parametrize("args", [["solve", SHORT], ["--help"], ["solve", "classic", "--trace"]])
def test_closed_pipe(spawn, args):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn(*args, stdout=writer)
    os.close(writer)
    assert outcome(process) == (141, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_full_disk_under_stdout(spawn):
    with Path("/dev/full").open("w") as full:
        assert outcome(spawn("solve", SHORT, stdout=full)) == (2, ["No space left on device"])
        assert spawn("solve", "nothing", stderr=full).wait(60) == 2


@posix
def test_a_write_that_fails_halfway_leaves_the_old_file(spawn, folder):
    (folder / "a.svg").write_text("old")
    little_room = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (500, 500))"
    process = spawn("show", "classic", "-o", "a.svg", before=little_room)
    assert outcome(process) == (2, ["a.svg: cannot write it: file too large"])
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("a.svg", "old")]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "work"),
    [
        (f"solve {SHORT}", "1. B D"),
        ("generate eight-puzzle --length 3", "name: "),
        ("design rush-hour --trials 30 --seed 1 -j 1", "rule: axis"),
        (f"compare zero --on {SHORT}", "zero"),
    ],
)
def test_work_that_cannot_be_saved_is_printed(huarong, command, work):
    result = huarong(*command.split(), "-o", "/dev/full", code=2)
    assert work in result.stdout
    assert result.stderr.endswith("/dev/full: cannot write it: no space left on device\n")


def test_a_folder_gets_a_whole_pack_or_none(huarong, folder, monkeypatch):
    def write_one(path, text):
        if path.name != "puzzle-1.txt":
            raise InputError("cannot write it")
        path.write_text(text)

    monkeypatch.setattr("huarong.cli.packs.write_atomically", write_one)
    result = huarong("generate", "eight-puzzle", "--length", "4", "-n", "2", "-o", "pack/", code=2)
    assert (result.stdout.count("name: "), list((folder / "pack").iterdir())) == (2, [])


def test_a_folder_that_cannot_be_made_is_refused_before_the_work(huarong, folder):
    (folder / "file").touch()
    result = huarong("design", "no-such-frame", "-o", "file/pack/", code=2)
    assert result.stderr.endswith("file: this is not a folder that can be written in\n")


def test_a_table_with_no_rows_replaces_no_file(huarong, folder):
    (folder / "t.csv").write_text("old")
    how = "--on", "fifteen-puzzle", "--length", "30", "--timeout", "1e-9", "-o", "t.csv"
    assert "t.csv: not written" in huarong("compare", "manhattan", *how, code=3).stderr
    assert (folder / "t.csv").read_text() == "old"


def test_estimate_names_what_it_did_not_run(huarong, folder):
    (folder / "mine.py").write_text("def h(board): return 0\nif __name__ == '__main__': print(1)\n")
    result = huarong("estimate", SHORT, "mine.py:h", "--json")
    assert [one["line"] for one in json.loads(result.stdout)["left_out"]] == [2]
    assert result.stderr.startswith("Not run: mine.py:2")


def test_no_summary_of_a_command_is_cut(huarong):
    assert "...\n" not in huarong("--help", terminal_width=78).stdout.partition("Commands:")[2]


@posix
def test_ctrl_c(spawn, folder):
    endless = "ABCDE/FGHIJ/KLMN./PQRS.//SRQPN/MLKJI/HGFE./DCBA."
    listening = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    options = ["--algo", "bfs", "--trace", "1", "-o", "out"]
    process = spawn("solve", endless, *options, before=listening, env={"PYTHONUNBUFFERED": "1"})
    assert process.stdout.readline().split()[-1] == b"board"
    process.send_signal(signal.SIGINT)
    assert outcome(process) == (130, ["interrupted"])
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("puzzle", ["华容 道.txt", "曹.//.曹"])
def test_chinese_works_in_any_locale(spawn, folder, puzzle):
    (folder / "华容 道.txt").write_text("曹.\n\n.曹\n", encoding="utf-8")
    process = spawn("solve", puzzle, "--to", "moves", env=ASCII_ONLY)
    assert process.communicate()[0].decode().split() == ["曹", "R"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["audit", "zero", "--on", "曹.//.曹"], "dmissible"),
        (["show", "name: 曹操/A.//.A", "--pick", "曹操"], "1 piece"),
        (["batch", "曹.//.曹", "--csv"], ",曹.//.曹,"),
        (["list", "七步"], "no such puzzle: '七步'"),
        (["solve", "没有.txt"], "没有.txt: no such file"),
    ],
)
def test_chinese_arguments_in_any_locale(spawn, args, words):
    assert words in b"".join(spawn(*args, env=ASCII_ONLY).communicate()).decode()


def test_with_no_stdout_the_exit_code_still_tells(spawn):
    assert outcome(spawn("solve", SHORT, before="import sys; sys.stdout = None")) == (0, [])


def test_a_terminal_does_not_obey_file_names(huarong):
    result = huarong("solve", "no/such\x1b[2J.txt", code=2)
    assert result.stderr.startswith("no/such\\x1b[2J.txt: ")


def test_infinity_in_json():
    assert json.loads(to_json({"h": [1.5, (float("inf"),)]})) == {"h": [1.5, ["inf"]]}


def test_solve_loads_nothing_slow(spawn):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    code, (modules,) = outcome(spawn("solve", SHORT, before=report))
    assert code == 0
    assert "huarong.search.solver" in modules.split()
    slow = {"numpy", "rich", "psutil", "PIL", "matplotlib", "huarong.lab", "huarong.render.svg"}
    assert slow.isdisjoint(modules.split())


@pytest.mark.parametrize(("is_windows", "code"), [(True, 141), (False, 2)])
def test_windows_calls_a_closed_pipe_invalid(huarong, monkeypatch, is_windows, code):
    def fail(data):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("huarong.runtime.system.IS_WINDOWS", is_windows)
    monkeypatch.setattr("huarong.cli.commands.solve.print_json", fail)
    huarong("solve", SHORT, "--json", code=code)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["solve", SHORT, "--metric", "move", "--metric=step"], "given 'move' and 'step'"),
        (["solve", SHORT, "-oa", "--output", "b"], "--output takes one value"),
        (["solve", SHORT, "--trace", "3", "--trace"], "--trace takes one value"),
        (["explore", SHORT, "--hardest", "--no-hardest"], "one of --hardest and --no-hardest"),
        (["generate", "--length", "3", "--length", "4"], "See 'huarong generate --help'"),
    ],
)
def test_an_option_given_two_values_is_refused(huarong, folder, args, message):
    assert message in huarong(*args, code=2).stderr
    assert list(folder.iterdir()) == []


def test_hrd_refuses_two_values_too(hrd):
    assert "--algo takes one value" in hrd("--algo", "dfs", "--algo", "astar", code=2).stderr


def test_an_option_may_repeat_its_value(huarong):
    twice = "--metric", "Move", "--metric", "move", "--timeout", "1m", "--timeout", "60"
    assert json.loads(huarong("solve", SHORT, *twice, "--json", "--json").stdout)["length"] == 1


def test_an_argument_that_was_taken_for_an_option_gets_advice(huarong):
    assert "put -- before it" in huarong("solve", "-A.//..A", code=2).stderr
    assert huarong("solve", "--to", "moves", "--", "-A.//..A").stdout == "A R\n"
    assert "after the puzzle" in huarong("solve", "--trace", "classic", code=2).stderr
