"""What goes wrong on Windows, for every command. `.ci/wine` runs these there."""

import json
import os
import sys
from pathlib import Path

import pytest

from huarong.cli.group import COMMANDS
from huarong.runtime import cache

HERE = "我的 work"
SHORT, HARD = "AB./...//..A/...", "climb-pro-24"
SLOW = "import time\ndef h(board):\n    time.sleep(0.05)\n    return 0\n"
FILES = {
    "题 1.txt": SHORT,
    "答 1.txt": "B D\nA R\nA R\n",
    "启 发.py": "def h(board):\n    return 0\n",
    "slow.py": SLOW,
    "对 子.jsonl": json.dumps({"puzzle": SHORT, "answer": "B D"}),
    "hard.jsonl": json.dumps({"puzzle": HARD, "answer": ""}),
    "班 级/张 三/解 & (1).py": "print('B D\\nA R\\nA R')\n",
    "sleepers/ann/hrd.py": "import time\ntime.sleep(60)\n",
}
PYTHON = "--program|*.py|--command|{python} {program}|--trust"

# Each command's arguments, and a part of what it then prints or writes to ~/出 力.
QUICK = {
    "solve": ("~/题 1.txt|--heuristic|~/启 发.py:h|-o|~/出 力.txt", "A R"),
    "show": ("~/题 1.txt|-o|~/出 力.svg", "<svg"),
    "list": ("横刀立马", "heng-dao-li-ma"),
    "estimate": ("~/题 1.txt|~/启 发.py:h", "启 发.py:h"),
    "explain": ("slack", "true distance"),
    "audit": ("~/启 发.py:h|--on|~/题 1.txt", "Proven"),
    "compare": ("~/启 发.py:h|--on|~/题 1.txt|-o|~/出 力.csv", "启 发.py:h"),
    "fit": ("~/启 发.py:h|stock|--on|~/题 1.txt|-o|~/出 力.py", "def estimate"),
    "check": ("~/题 1.txt|~/答 1.txt", "Legal and optimal"),
    "score": ("~/对 子.jsonl|-j1", "33%"),
    "grade": (f"~/班 级|~/题 1.txt|{PYTHON}|-j1|--json", '"passed"'),
    "explore": ("~/题 1.txt|--npz|~/出 力.npz", "positions"),
    "census": ("~/题 1.txt|--npz|~/出 力.npz", "layouts"),
    "generate": ("~/题 1.txt|--length|2|-o|~/出 力.txt", "A"),
    "design": ("rush-hour|--length|2|-j1|-o|~/出 力.txt", "A"),
    "batch": ("~/题 1.txt|-j1|-o|~/出 力.csv", "题 1.txt"),
    "cache": ("", HERE),
}
LONG = {
    "solve": f"{HARD}|--checkpoint|~/出 力",
    "estimate": f"{HARD}|exact",
    "audit": "~/slow.py:h",
    "compare": "~/slow.py:h",
    "fit": "~/slow.py:h",
    "check": f"{HARD}|~/答 1.txt",
    "score": "~/hard.jsonl|-j1",
    "grade": f"~/sleepers|~/题 1.txt|{PYTHON}|-j1",
    "explore": HARD,
    "census": "all",
    "generate": "all|--length|100",
    "design": "rush-hour|--timeout|60|-j1",
    "batch": f"{HARD}|-j1",
    "serve": "--no-browser|--port|0",
}
# As on Windows, where Ctrl-C comes on a thread of its own.
CTRL_C = """
import importlib, signal, sys, threading
from huarong.cli.process import handle_signals
importlib.import_module(f"huarong.cli.commands.{sys.argv[1]}")
handle_signals()
press = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
press.daemon = True
press.start()
"""


@pytest.fixture(autouse=True)
def files(monkeypatch):
    for name, text in FILES.items():
        Path(HERE, name).parent.mkdir(parents=True, exist_ok=True)
        Path(HERE, name).write_text(text, "utf-8")
    monkeypatch.setenv("HUARONG_CACHE", str(Path(HERE, "缓 存").absolute()))


def words(command, arguments):
    return command, *filter(None, arguments.replace("~/", HERE + os.sep).split("|"))


def test_no_command_is_left_out():
    assert {*QUICK, *LONG} == set(COMMANDS)


@pytest.mark.parametrize("command", QUICK)
def test_paths_with_spaces_and_chinese(huarong, command):
    arguments, expected = QUICK[command]
    printed = huarong(*words(command, arguments)).output
    written = [path.read_text("utf-8", "replace") for path in Path(HERE).glob("出 力.*")]
    assert expected in "".join([printed, *written])
    assert len(written) == ("出 力" in arguments)


@pytest.mark.parametrize("command", LONG)
def test_ctrl_c(spawn, command):
    process = spawn(*words(command, LONG[command]), before=CTRL_C)
    said = process.communicate(timeout=50)[1].decode()
    assert (process.returncode, said.splitlines()[-1:]) == (130, ["interrupted"]), said


def test_ctrl_c_in_a_finalizer_is_not_lost(spawn):
    Path("mine.py").write_text(
        "import signal, time\n"
        "class Held:\n    def __del__(self): signal.raise_signal(signal.SIGINT)\n"
        "def h(board, first=[Held()]):\n    first.clear()\n    time.sleep(0.01)\n    return 0\n"
    )
    handled = "from huarong.cli.process import handle_signals; handle_signals()"
    process = spawn("solve", "classic", "--heuristic", "mine.py:h", "--timeout=20", before=handled)
    assert (process.communicate()[1].split(), process.returncode) == ([b"interrupted"], 130)


def test_a_wildcard_in_quotes_reaches_the_command(spawn):
    Path("stray.py").touch()
    process = spawn(*words("grade", QUICK["grade"][0]))
    assert json.loads(process.communicate()[0])["runs"][0]["outcome"] == "passed"


def test_a_students_file_name_reads_no_variable(huarong, monkeypatch):
    monkeypatch.setenv("SECRET", "hidden")
    Path(HERE, "班 级/张 三/解 & (1).py").rename(Path(HERE, "班 级/张 三/%SECRET%.py"))
    is_windows = sys.platform == "win32"
    printed = huarong(*words("grade", QUICK["grade"][0]), code=2 * is_windows).output
    assert ("cannot safely pass" if is_windows else '"outcome": "passed"') in printed
    assert "hidden" not in printed


@pytest.mark.skipif(sys.platform != "win32", reason="the shell's work elsewhere")
def test_batch_expands_wildcards(huarong):
    assert "Solved in 3 steps" in huarong("batch", f"{HERE}/题*.txt", "-j1").output


def test_a_command_has_a_shell_and_starts_a_program_in_its_own_folder(huarong):
    name = "solver.bat" if sys.platform == "win32" else "solver"
    solver = Path(HERE, "own", "ann", name)
    solver.parent.mkdir(parents=True)
    solver.write_text("@" * (sys.platform == "win32") + "echo B D, A R, A R\n")
    solver.chmod(0o755)
    command = f"./{name} > first.txt && {'type' if os.name == 'nt' else 'cat'} first.txt"
    arguments = f"~/own|~/题 1.txt|--command|{command}|--trust|-j1|--json"
    assert '"outcome": "passed"' in huarong(*words("grade", arguments)).stdout


def test_an_output_that_is_held_open_is_replaced_or_else_left_whole(huarong):
    Path("out.txt").write_text("old")
    is_windows = sys.platform == "win32"
    with Path("out.txt").open():
        result = huarong("solve", SHORT, "-o", "out.txt", code=2 * is_windows)
    assert ("another program has it open" in result.output) == is_windows
    assert "A R" in (result.stdout if is_windows else Path("out.txt").read_text())
    assert (Path("out.txt").read_text() == "old") == is_windows
    assert not list(Path().glob(".huarong-*"))


def test_the_cache_is_cleared_while_a_table_is_in_use_and_another_is_built(huarong):
    with cache.building("next"):
        cache.store("used", memoryview(b"12345678"))
        table = cache.load("used")
        huarong("cache", "clear")
    assert (bytes(table), cache.stored_tables()) == (b"12345678", [])
