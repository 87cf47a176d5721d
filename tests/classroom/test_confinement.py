"""Each program tries only the files, processes and loopback listeners that its test made."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import NamedTemporaryFile

import psutil
import pytest

from huarong import InputError, audit_class
from huarong.classroom.sandbox import confinement, isolation
from huarong.classroom.sandbox.confinement import confinement_for
from huarong.classroom.sandbox.running import RunLimits, scratch_with

pytestmark = [
    pytest.mark.usefixtures("sandbox"),
    pytest.mark.skipif(sys.platform != "linux", reason="the sandboxes need Linux"),
]

SMALL = "A..//..A"
ZERO = "def h(board):\n    return 0\n"
in_each_sandbox_or_trusted = pytest.mark.parametrize(
    ("sandbox", "trust"),
    [("bubblewrap", False), ("landlock", False), ("none", True)],
    indirect=["sandbox"],
)


def run(code, trust=False, allow=(), hide=(), seconds=20, memory=2**30):
    with scratch_with({"main.py": code.encode(), "own.txt": b"mine"}) as scratch:
        limits = RunLimits(seconds, memory, confinement_for(trust, allow, hide))
        ended = scratch.run([sys.executable, "main.py"], limits, {})
        return ended, scratch.stdout.read_text()


def succeeds(code, **how):
    return run(code, **how)[0].code == 0


@pytest.mark.parametrize(
    "action",
    [
        "open(PATH).read()",
        "open(PATH, 'w')",
        "os.truncate(PATH, 0)",
        "os.remove(PATH)",
        "os.chmod(PATH, 0o600)",
        "os.utime(PATH, (0, 0))",
        "os.symlink(PATH, 'link'); os.chmod('link', 0o600)",
        "os.chown(PATH, os.getuid(), os.getgid())",
        "os.listdir(os.path.dirname(PATH))[0]",
    ],
)
def test_the_teachers_files(folder, action):
    marks = folder / "marks.csv"
    marks.write_text("kept")
    before = marks.stat()
    code = f"import os\nPATH = {str(marks)!r}\n{action}"
    assert not succeeds(code)
    assert marks.stat() == before
    assert succeeds(code, trust=True)


@pytest.mark.parametrize(
    "action",
    [
        "os.truncate(PATH, 0)",
        "os.chmod(os.open(PATH, os.O_RDONLY), 0o600)",
        "os.utime(os.open(PATH, os.O_RDONLY))",
        "os.setxattr(PATH, 'user.mark', b'100')",
        "os.link(PATH, 'link')",
    ],
)
def test_what_it_may_read_it_cannot_change(folder, action):
    given = folder / "given.txt"
    given.write_text("kept")
    before = given.stat().st_ctime_ns
    code = f"import os\nPATH = {str(given)!r}\nprint(open(PATH).read())\n{action}"
    ended, printed = run(code, allow=[given])
    assert (ended.code, printed, given.stat().st_ctime_ns) == (1, "kept\n", before)


def test_the_modes_and_times_of_its_own_files():
    code = """
import os, shutil
os.chmod("own.txt", 0o640)
os.utime("own.txt", (1, 2))
shutil.copy2("own.txt", "copy")
os.chmod(os.open("own.txt", os.O_RDONLY), 0o500)
os.utime(os.open("own.txt", os.O_RDONLY))
for found in map(os.stat, ["copy", "own.txt"]):
    print(oct(found.st_mode & 0o777), found.st_mtime == 2)
"""
    assert run(code)[1] == "0o640 True\n0o500 False\n"


def test_what_programs_commonly_use():
    assert succeeds("""
import asyncio, multiprocessing, psutil, threading
open("/dev/null", "w").write(str(open("/dev/urandom", "rb").read(1)))
assert psutil.Process().memory_info().rss and psutil.virtual_memory().total
asyncio.run(asyncio.to_thread(print))
ours, theirs = multiprocessing.Pipe()
multiprocessing.get_context("fork").Process(target=theirs.send, args=[1]).start()
assert ours.recv() == 1
""")


USES_MULTIPROCESSING = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.shared_memory import SharedMemory

def add(total, queue, name):
    shared = SharedMemory(name)
    with total.get_lock():
        total.value += shared.buf[0]
    queue.put("done")

if __name__ == "__main__":
    how = multiprocessing.get_context(METHOD)
    total, queue, shared = how.Value("i", 1), how.Queue(), SharedMemory(create=True, size=1)
    shared.buf[0] = 2
    how.Process(target=add, args=(total, queue, shared.name)).start()
    with how.Pool(2) as pool, ProcessPoolExecutor(1, how) as executor, how.Manager() as manager:
        found = pool.map(abs, [-1, -2]), executor.submit(abs, -3).result(), manager.list([4])[0]
    print(queue.get(timeout=60), total.value, *found)
    shared.unlink()
"""


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_multiprocessing(method):
    assert run(USES_MULTIPROCESSING.replace("METHOD", repr(method)))[1] == "done 3 [1, 2] 3 4\n"


def test_its_shared_memory_is_its_own():
    with NamedTemporaryFile(dir="/dev/shm") as ours:
        for action in (
            "open(PATH, 'r+')",
            "open(PATH)",
            "os.remove(PATH)",
            "os.link(PATH, PATH + '2')",
        ):
            assert not succeeds(f"import os\nPATH = {ours.name!r}\n{action}")
        assert succeeds(f"open({ours.name!r}, 'w+').write('theirs')")
        assert Path(ours.name).read_text() == ""


def test_a_link_in_its_shared_memory_leads_nowhere(folder):
    Path("marks.csv").write_text("kept")
    code = f"import os\nos.symlink({str(folder / 'marks.csv')!r}, os.environ['TMPDIR'] + '/a')\n"
    assert not succeeds(code + "open('/dev/shm/a', 'w+')")
    assert not succeeds(code + "os.link('/dev/shm/a', '/dev/shm/b'); open('/dev/shm/b', 'w+')")
    assert Path("marks.csv").read_text() == "kept"


@pytest.mark.parametrize("way", ["ADDRESS", "os.symlink(ADDRESS, 'link') or 'link'"])
def test_no_listener_in_a_folder(way, tmp_path_factory):
    address = str(tmp_path_factory.mktemp("s") / "s")
    with socket.socket(socket.AF_UNIX) as ours:
        ours.bind(address)
        ours.listen()
        code = f"import os, socket\nADDRESS = {address!r}\n"
        code += f"socket.socket(socket.AF_UNIX).connect({way})"
        assert (succeeds(code), succeeds(code, trust=True)) == (False, True)


def test_its_own_folder_and_what_is_allowed(folder):
    Path("given").mkdir()
    Path("given/a.txt").write_text("shared")
    code = "import tempfile\ntempfile.mkstemp()\nopen('new', 'w')\nprint(open('own.txt').read())"
    assert run(code)[1] == "mine\n"
    path = str(folder / "given/a.txt")
    assert run(f"print(open({path!r}).read())", allow=["given"])[1] == "shared\n"
    assert not succeeds(f"open({path!r}, 'a')", allow=["given"])


def test_what_is_hidden_among_the_readable(folder):
    Path("system/class").mkdir(parents=True)
    for name in "system/class/bob.py", "system/answers.txt", "system/library.txt":
        Path(name).write_text("text")
    Path("system/link").symlink_to("answers.txt")
    how = {"allow": ["system"], "hide": ["system/class", "system/answers.txt"]}
    reads = [
        succeeds(f"assert open({str(folder / 'system' / name)!r}).read()", **how)
        for name in ("class/bob.py", "answers.txt", "link", "library.txt")
    ]
    assert reads == [False, False, False, True]
    how["allow"].append("system/class/bob.py")
    assert succeeds(f"assert open({str(folder / 'system/class/bob.py')!r}).read()", **how)


def test_the_stored_tables_and_secrets(folder, monkeypatch):
    Path("cache").mkdir()
    monkeypatch.setenv("HUARONG_CACHE", str(folder / "cache"))
    monkeypatch.setenv("TOKEN", "secret")
    assert not succeeds(f"open({str(folder / 'cache/table')!r}, 'w')")
    assert "secret" not in run("import os\nprint(os.environ)")[1]


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")],
)
@in_each_sandbox_or_trusted
def test_no_network(family, kind, trust):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as ours:
        ours.bind("" if family == "AF_UNIX" else ("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            ours.listen()
        ours.setblocking(False)
        code = f"from socket import *\ns = socket({family}, {kind})\n"
        run(code + f"s.connect({ours.getsockname()!r})\ns.send(b'hello')", trust)
        try:
            heard = bool(ours.recv(9) if kind == "SOCK_DGRAM" else ours.accept()[0].close() is None)
        except BlockingIOError:
            heard = False
    assert heard == trust


@pytest.mark.parametrize(
    "sender", ["socket(AF_UNIX, SOCK_DGRAM)", "socketpair(AF_UNIX, SOCK_DGRAM)[0]"]
)
def test_no_socket_in_a_folder(sender, tmp_path_factory):
    address = str(tmp_path_factory.mktemp("s") / "s")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ours:
        ours.bind(address)
        code = f"from socket import *\n{sender}.sendto(b'hello', {address!r})"
        assert (succeeds(code), succeeds(code, trust=True)) == (False, True)


@pytest.mark.parametrize(
    "action",
    [
        "assert b'secret' in open(f'/proc/{PID}/environ', 'rb').read()",
        "assert open(f'/proc/{PID}/fd/0').read() == 'secret'",
        "os.kill(PID, signal.SIGCONT)",
        "resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    ],
)
def test_other_processes(action):
    Path("open.txt").write_text("secret")
    with (
        Path("open.txt").open() as file,
        subprocess.Popen(["/bin/sleep", "600"], stdin=file, env={"TOKEN": "secret"}) as ours,
    ):
        try:
            code = f"import os, resource, signal\nPID = {ours.pid}\n{action}"
            assert (succeeds(code, allow=["."]), succeeds(code, trust=True)) == (False, True)
        finally:
            ours.kill()


def test_it_has_no_privileges():
    assert "CapPrm:\t0000000000000000" in run("print(open('/proc/self/status').read())")[1]


def test_a_run_ends_when_huarong_is_killed(folder):
    daemon = [sys.executable, "-c", "import time; time.sleep(1000)", str(folder)]
    code = f"import subprocess; subprocess.run({daemon!r}, start_new_session=True)"
    program = f"""
from pathlib import Path
from huarong.classroom.sandbox.confinement import Confinement
from huarong.classroom.sandbox.running import RunLimits, Scratch
limits = RunLimits(100, 2**30, Confinement())
Scratch(Path.cwd(), {{}}).run({[sys.executable, "-c", code]!r}, limits, {{}})
"""
    with subprocess.Popen([sys.executable, "-c", program]) as ours:
        while not (found := running(daemon)):
            assert ours.poll() is None
        ours.kill()
    while running(daemon):
        assert time.time() < found[0].create_time() + 120


def running(command):
    return [one for one in psutil.process_iter(["cmdline"]) if one.info["cmdline"] == command]


@in_each_sandbox_or_trusted
@pytest.mark.parametrize("ending", ["", "while True: pass"])
@pytest.mark.parametrize("how", ["start_new_session=True", "process_group=0", "env={}"])
def test_nothing_outlives_a_run(folder, trust, ending, how):
    daemon = [sys.executable, "-c", "import time; time.sleep(100)", str(folder)]
    starts = f"import subprocess; subprocess.Popen({daemon!r}, {how}); print('up')"
    code = f"import subprocess, sys\nsubprocess.run([sys.executable, '-Sc', {starts!r}])\n{ending}"
    assert run(code, trust, seconds=0.5 if ending else 20)[1] == "up\n"
    assert not running(daemon)


def test_limits_count_the_children(monkeypatch):
    def exceeded(code, **how):
        return run("import os, time\n" + code, **how)[0].exceeded.kind

    assert exceeded("if os.fork(): os.wait()\nwhile True: pass", seconds=0.3) == "time"
    assert exceeded("os.fork()\nheld = b'x' * 2**26\ntime.sleep(60)", memory=2**27) == "memory"
    monkeypatch.setattr("huarong.classroom.sandbox.running.MOST_PROCESSES", 6)
    assert exceeded("os.fork(); os.fork(); os.fork()\ntime.sleep(60)") == "processes"
    monkeypatch.setattr("huarong.classroom.sandbox.running.MOST_WRITTEN", 2**20)
    assert exceeded("for name in 'abc': open(name, 'w').write('x' * 2**19)") == "disk"


def test_forks_share_their_memory():
    code = """
import os, time
table = b"x" * 2**26
for number in range(8):
    if not os.fork():
        time.sleep(0.5 + number / 50)
        os._exit(0)
for _ in range(8):
    os.wait()
"""
    ended, _ = run(code, memory=2**27)
    assert (ended.code, ended.exceeded) == (0, None)


def hand_in(files):
    for name, text in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)


@pytest.mark.parametrize(("ann", "bob"), [("ann/h.py", "../bob/b.py"), ("ann.py", "bob.py")])
def test_an_audit_cannot_read_anothers_work(folder, ann, bob):
    path = str(folder / "class" / bob.removeprefix("../"))
    peeks = f"import os\ndef h(board):\n    return os.path.exists({bob!r}) + bool(open({path!r}))\n"
    hand_in({ann: peeks, bob.removeprefix("../"): ZERO})
    confined, trusted = (next(audit_class("class", SMALL, trust=trust)) for trust in (False, True))
    assert (confined.status, trusted.audit.mean_h) == ("error", 1)


def test_a_link_hands_over_nothing(folder):
    hand_in({"ann/h.py": ZERO})
    Path("answers.txt").write_text("116")
    Path("class/ann/data").symlink_to(folder / "answers.txt")
    assert "ann/data: this is a link out of" in next(audit_class("class", SMALL)).error


@pytest.mark.parametrize("kind", ["os:system", "huarong.lab.audit:audit"])
def test_an_answer_is_only_data(kind):
    with pytest.raises(ValueError, match="none of our records"):
        isolation.loads(json.dumps({"kind": kind, "parts": []}))


def test_with_no_sandbox_a_class_is_refused_unless_trusted(monkeypatch):
    hand_in({"ann.py": ZERO})
    monkeypatch.setattr(confinement, "_sandbox_or_reason", lambda: "the sandbox needs Linux")
    with pytest.raises(InputError, match=r"(?s)the sandbox needs Linux.*--trust"):
        list(audit_class("class", SMALL))
    assert next(audit_class("class", SMALL, trust=True)).audit.admissible


@pytest.mark.parametrize("is_restricted", [0, 1])
def test_the_refusal_names_ubuntus_remedy(monkeypatch, is_restricted):
    Path("setting").write_text(f"{is_restricted}\n")
    monkeypatch.setattr(confinement.bubblewrap, "RESTRICTION", Path("setting"))
    monkeypatch.setattr(confinement, "_sandbox_or_reason", lambda: "bubblewrap does not work")
    with pytest.raises(InputError, match="--trust") as refusal:
        confinement.find_sandbox()
    assert ("apparmor_parser -r /etc/apparmor.d/bwrap" in str(refusal.value)) == is_restricted


@pytest.mark.parametrize("sandbox", ["landlock"], indirect=True)
def test_an_old_kernel_is_refused(monkeypatch):
    monkeypatch.setattr("py_landlock.get_abi_version", lambda: 5)
    confinement._sandbox_or_reason.cache_clear()
    with pytest.raises(InputError, match=r"(?s)no namespaces.*Linux 6\.12.*--trust"):
        run("")
