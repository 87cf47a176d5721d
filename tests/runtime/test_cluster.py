"""A real scheduler and two workers on loopback, each in an empty folder of its own."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from batch_jobs import eventually
from distributed import Client, KilledWorker

from huarong import InputError, census, generate, parse, solve, solve_all
from huarong.runtime.executors import are_done

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@contextmanager
def dask(folder, *args, env=None):
    command = [sys.executable, "-m", "dask", *args, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as running:
        home = tmp_path_factory.mktemp("scheduler")
        # Or it may try for 30 s to fetch a result from a worker that was killed.
        impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
        scheduler = running.enter_context(
            dask(home, "scheduler", "--port", "0", "--scheduler-file", "at", env=impatient)
        )
        eventually(
            lambda: (home / "at").exists() and (home / "at").read_text().rstrip().endswith("}")
        )
        client = running.enter_context(
            Client(scheduler_file=str(home / "at"), set_as_default=False)
        )
        address = client.scheduler.address
        how = "worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", "."
        workers = [
            running.enter_context(dask(tmp_path_factory.mktemp("worker"), *how)) for _ in range(2)
        ]
        client.wait_for_workers(2, timeout=60)
        yield SimpleNamespace(address=address, client=client, scheduler=scheduler, workers=workers)


def test_every_kind_of_job(cluster, huarong, boards):
    remote = "--scheduler", cluster.address
    assert huarong("census", "--json", *remote).stdout == huarong("census", "--json").stdout
    how = {"length": 50, "count": 5, "seed": 2}
    assert generate(executor=cluster.client, **how) == generate(**how)

    Path("class").mkdir()
    Path("class/ann.py").write_text("def h(board):\n    return 0\n")
    Path("class/bob.py").write_text("def h(board):\n    return 1\n")
    trust = [] if sys.platform == "linux" else ["--trust"]
    audit = "audit", "class", "--on", "A..//..A", "--csv", *trust
    assert huarong(*audit, *remote, code=1).stdout == huarong(*audit, code=1).stdout
    Path("done").mkdir()
    Path("done/ann.txt").write_text("A R\nA R\n")
    assert json.loads(huarong("check", "A..//..A", "done", "--json", *remote).stdout)["optimal"]

    for name, answer in ("ann", "A R; A R"), ("bob", "A R; A L; A R; A R"):
        Path("programs", name).mkdir(parents=True)
        Path("programs", name, "answer").write_text(answer)
    move, show = ("move", "type") if sys.platform == "win32" else ("mv", "cat")
    steps = "--build", f"{move} answer built", "--command", f"{show} built"
    grade = "grade", "programs", "A..//..A", *steps, *trust
    assert huarong(*grade, "--csv", *remote, code=1).stdout.splitlines()[1:] == [
        "ann,1,1,passed,",
        "bob,0,1,longer,",
    ]

    Path("in.txt").write_text("".join(boards[0]))
    rows = huarong("batch", "in.txt", "--json", *remote).stdout.splitlines()
    assert [json.loads(row)["length"] for row in rows] == boards[1]


def test_a_worker_killed_in_the_search_of_one_puzzle(cluster, huarong, monkeypatch):
    """Number 12 of Korf (1985), under weak tables, in subtrees so small that it is shared."""
    monkeypatch.setattr("huarong.tiles.idastar.NODES_FOR_A_WORKER", 2000)
    monkeypatch.setattr("huarong.runtime.limits.REPORT_SECONDS", -1)
    text = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"
    how = {"algo": "idastar", "heuristic": "pattern:1,2+3,7+4,8+5,6+9,10+11,15+12,13+14"}
    puzzle, working = parse(text, goal="blank-first"), []

    def kill(progress):
        if not working and any(tasks := cluster.client.processing().values()):
            working.extend(tasks)
            cluster.workers[0].kill()

    shared, alone = (
        solve(puzzle, executor=cluster.client, progress=kill, **how),
        solve(puzzle, **how),
    )
    assert (shared.length, shared.optimal, len(cluster.client.nthreads())) == (45, True, 1)
    assert (shared.moves, shared.iterations) == (alone.moves, alone.iterations)
    options = [f"--{name}={value}" for name, value in how.items()]
    answer = huarong("solve", text, "--goal=blank-first", *options, "--scheduler", cluster.address)
    assert "Solved in 45 steps" in answer.stdout


def test_a_worker_killed_in_a_search_on_disk(cluster, huarong, monkeypatch):
    monkeypatch.setattr("huarong.search.buckets.runner.USUAL_BUCKET", 100_000)
    monkeypatch.setattr("huarong.runtime.limits.REPORT_SECONDS", -1)
    working = []

    def kill(progress):
        if not working and all(tasks := cluster.client.processing().values()):
            working.extend(tasks)
            cluster.workers[0].kill()

    how = {"metric": "move", "checkpoint": "run"}
    shared = solve("climb-12", executor=cluster.client, progress=kill, **how)
    assert (shared.length, shared.optimal, len(cluster.client.nthreads())) == (59, True, 1)
    assert shared.moves == solve("climb-12", metric="move", checkpoint="alone").moves
    options = "--metric=move", "--checkpoint=other", "--scheduler", cluster.address
    assert "Solved in 59 moves" in huarong("solve", "climb-12", *options).stdout


def test_a_worker_killed_in_a_batch(cluster, boards):
    Path("in.txt").write_text("".join(boards[0] * 2))
    lengths = []
    for answer in solve_all("in.txt", executor=cluster.client):
        lengths.append(answer.result.length)
        if len(lengths) == 60:
            cluster.workers[0].kill()
    assert lengths == boards[1] * 2
    assert len(cluster.client.nthreads()) == 1


def test_an_item_that_dask_blames_for_a_death_is_tried_again_and_then_has_its_row():
    class Deadly(Executor):
        def submit(self, job, *args):
            future = Future()
            if "bad" in repr(args[3]):
                future.set_exception(KilledWorker("task", SimpleNamespace(address="there"), 3))
            else:
                future.set_result(job(*args))
            return future

    Path("bad").write_text("A.//.A")
    answers = solve_all(["A.//.A", "bad", "A.//.A"], executor=Deadly())
    assert [answer.error for answer in answers] == [None, "each worker that took it died", None]


def test_a_worker_killed_in_a_census(cluster):
    def kill(progress):
        if progress.positions:
            cluster.workers[0].kill()

    assert census("two-blank", executor=cluster.client, progress=kill) == census("two-blank")
    assert cluster.workers[0].wait(60) != 0


def test_a_lost_scheduler_leaves_only_right_rows(cluster, spawn, boards):
    cluster.client.close()
    Path("in.txt").write_text("".join(boards[0] * 50))
    patience = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}
    before = "import huarong.runtime.executors as cluster; cluster.CONNECT_SECONDS = 3"
    batch = spawn(
        "batch", "in.txt", "-o", "out", "--scheduler", cluster.address, before=before, env=patience
    )
    eventually(lambda: Path("out").exists() and Path("out").stat().st_size)
    cluster.scheduler.kill()
    message = batch.communicate(timeout=90)[1].decode()
    assert (batch.returncode, message.count("\n")) == (2, 1), message
    lengths = [json.loads(row)["length"] for row in Path("out").read_text().splitlines()]
    assert lengths == (boards[1] * 50)[: len(lengths)]


def test_work_that_a_lost_client_holds_is_not_waited_for():
    with pytest.raises(InputError, match="cluster has gone"):
        are_done([Future()], SimpleNamespace(status="connecting"))
    assert not are_done([Future()], SimpleNamespace(status="running"))


def test_no_scheduler_there(spawn):
    before = "import huarong.runtime.executors as cluster; cluster.CONNECT_SECONDS = 1"
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and does not listen
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        batch = spawn("batch", "classic", "--scheduler", address, before=before)
        [message] = batch.communicate(timeout=30)[1].decode().splitlines()
    assert batch.returncode == 2
    assert message.startswith(f"{address}: cannot reach a Dask scheduler")


@pytest.mark.parametrize("address", ["", "bogus://x", "127.0.0.1", "127.0.0.1:99999", "a://b://c"])
def test_a_malformed_address(huarong, address):
    assert "is like tcp://HOST:8786" in huarong("census", "--scheduler", address, code=2).stderr
