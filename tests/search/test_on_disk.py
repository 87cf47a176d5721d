"""Breadth-first search with a checkpoint. `tests/shrunken.py` checks it against the oracle."""

import errno
import json
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

import naive
import pytest
from batch_jobs import eventually

from huarong import InputError, load, parse, solve
from huarong.engine.keys import Keys
from huarong.runtime.memory import Budget, words
from huarong.search.buckets.codec import compress, decompress
from huarong.search.buckets.side import OneWaySearch

MB = 1 << 20
CLIMB = "##.##/B...C/BDDEC/.DEE./FFAGG/HAAAI//..A../.AAA./...../...../...../....."
ONE_GOAL = ".ABCD/EFGHI//DCBFA/IHGE."
RECORD = Path("run/huarong-search.json")


def contents(folder="run"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def depth():
    progress = json.loads(RECORD.read_text())["progress"] if RECORD.exists() else {}
    return sum(side["depth"] for side in progress.values())


def stop_at(layer, puzzle, **options):
    """Interrupt a search as it is about to expand this layer, and return the size of the last."""
    real, sizes = OneWaySearch.advance, []

    def advance(side):
        if depth() == layer:
            sizes.append(side.sizes[-1])
            raise KeyboardInterrupt
        real(side)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(OneWaySearch, "advance", advance)
        solve(puzzle, checkpoint="run", **options)
    return sizes[0]


@pytest.mark.parametrize("width", [1, 2, 5])
def test_keys_come_back_from_compression(width):
    random = Random(width)
    given = words(300 * width)
    for at in range(len(given)):
        given[at] = random.choice([0, 2**64 - 1, 1 << random.randrange(64), random.getrandbits(64)])
    keys = Keys(width, Budget())
    for _ in range(2):
        decompress(compress(given, width), 300, keys)
    assert list(keys.words)[: 600 * width] == 2 * list(given)


def test_a_layer_has_the_size_that_shapelogic_publishes():
    assert stop_at(61, "climb-pro-24", metric="move") == 769_965


@pytest.mark.parametrize(
    ("text", "metric", "length"), [(CLIMB, "move", 32), (ONE_GOAL, "step", 55)]
)
def test_it_goes_on_with_other_threads_and_memory(text, metric, length):
    puzzle = parse(text)
    how = {"metric": metric, "algo": "bfs"}
    whole = solve(puzzle, checkpoint="other", **how)
    stop_at(length - 4, puzzle, threads=3, **how)
    resumed = solve(puzzle, checkpoint="run", threads=1, max_memory=6 * MB, **how)
    assert (resumed.length, resumed.optimal) == (length, True)
    assert (resumed.moves, resumed.expanded) == (whole.moves, whole.expanded)
    naive.assert_solves(puzzle, resumed.moves, metric)
    assert solve(puzzle, checkpoint="run", **how).moves == whole.moves


def test_layers_that_grow_fast_keep_to_the_memory_limit():
    puzzle = parse("ABCD../EF..../....../....../......//....../....../....../....FE/..DCBA")
    how = {"metric": "slide", "algo": "bfs", "max_memory": 4 * MB}
    assert "--checkpoint" in solve(puzzle, **how).reason
    result = solve(puzzle, checkpoint="run", **how)
    assert result.length == solve(puzzle, metric="slide", algo="bfs").length
    naive.assert_solves(puzzle, result.moves, "slide")


def test_kill_9(spawn, huarong):
    command = "solve", CLIMB, "--metric=move", "--checkpoint=run", "--json"
    for layer in 18, 27:
        process = spawn(*command)
        eventually(lambda layer=layer: depth() >= layer)
        process.kill()
        process.wait()
    assert json.loads(huarong(*command).stdout)["length"] == 32
    layers = json.loads(RECORD.read_text())["layers"]
    assert {name.split(".")[0] for name in contents()} == {*layers, "huarong-search"}


def test_a_search_that_is_cut_short_is_never_unsolvable():
    blocked = parse("BAAC/BAAC/DEEF/DGGF/H..I//..../..../..../.AA./.AA.")
    assert solve(blocked, algo="bfs").status == "unsolvable"
    assert solve(blocked, checkpoint="run", max_disk=1).status == "gave_up"
    assert solve(blocked, checkpoint="run").status == "unsolvable"
    assert solve(blocked, checkpoint="run").status == "unsolvable"


def test_a_full_disk(monkeypatch):
    stop_at(40, "classic")
    before, real, calls = contents(), os.fsync, []

    def fsync(file):
        calls.append(real(file))
        if len(calls) > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        result = solve("classic", checkpoint="run")
    assert (result.status, result.lower_bound) == ("gave_up", 41)
    assert "the disk is full" in result.reason
    assert contents() == before
    assert solve("classic", checkpoint="run").length == 116


def test_a_disk_that_is_full_from_the_start_keeps_no_draft(monkeypatch):
    def fsync(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert solve("classic", checkpoint="run").status == "gave_up"
    assert [path.name for path in Path("run").iterdir()] == ["huarong-search.lock"]


def test_a_limit_on_disk(huarong):
    command = "solve", CLIMB, "--metric=move", "--checkpoint=run"
    assert "more than 1.0 MiB of disk" in huarong(*command, "--max-disk=1M", code=3).stdout
    assert MB // 2 < sum(map(len, contents().values())) < 1.05 * MB


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 4
    path.write_bytes(data)


@pytest.mark.parametrize("pattern", ["*.json", "start-3.index", "start-3.*.keys", "start-9.*.keys"])
@pytest.mark.parametrize("damage", [flip, Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_damaged_folder_is_refused_and_left_as_it_is(pattern, damage):
    stop_at(9, "classic")
    [path] = Path("run").glob(pattern)
    damage(path)
    before = contents()
    with pytest.raises(InputError, match=path.name):
        solve("classic", checkpoint="run")
    assert contents() == before


def test_one_layers_index_cannot_pass_for_anothers():
    stop_at(9, "classic")
    Path("run/start-9.index").write_bytes(Path("run/start-7.index").read_bytes())
    with pytest.raises(InputError, match=r"damaged, in start-9\.index"):
        solve("classic", checkpoint="run")


def test_another_puzzle_metric_or_version_is_refused():
    stop_at(9, "classic")
    before = contents()
    elsewhere = parse("BAAC/BAAC/DEEF/DGHF/I..J//..../..../..../AA../AA..")
    for puzzle, metric in ("qi-tou-bing-jin", "step"), ("classic", "move"), (elsewhere, "step"):
        with pytest.raises(InputError, match="another puzzle or metric"):
            solve(puzzle, metric=metric, checkpoint="run")
    assert contents() == before
    relabelled = parse("ZXXY/ZXXY/DEEF/DGHF/I..J")
    naive.assert_solves(relabelled, solve(relabelled, checkpoint="run").moves, "step")
    RECORD.write_text(RECORD.read_text().replace('"version": 1', '"version": 2'))
    with pytest.raises(InputError, match="another version"):
        solve("classic", checkpoint="run")


def test_a_folder_in_use_is_refused(monkeypatch):
    monkeypatch.setattr("huarong.runtime.limits.REPORT_SECONDS", -1)
    with pytest.raises(InputError, match="another run is using"):
        solve("classic", checkpoint="run", progress=lambda _: solve("classic", checkpoint="run"))


def test_only_our_own_files_are_deleted():
    Path("run/start-1").mkdir(parents=True)
    mine = ["notes.txt", "start-1.txt", "start-2.index.bak", "start-1/start-1.index"]
    for name in mine:
        Path("run", name).write_text("mine")
    assert solve("classic", checkpoint="run").length == 116
    assert {Path("run", name).read_text() for name in mine} == {"mine"}
    with pytest.raises(InputError, match="a folder, not a file"):
        solve("classic", checkpoint="run/notes.txt")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"checkpoint": "run", "algo": "astar"}, "only bfs"),
        ({"checkpoint": "run", "heuristic": "manhattan"}, "only bfs"),
        ({"checkpoint": "run", "trace": print}, "no trace"),
        ({"max_disk": MB}, "a checkpoint's folder"),
        ({"executor": object()}, "a folder that the workers share"),
    ],
)
def test_options_that_do_not_go_together(options, cause):
    with pytest.raises(InputError, match=cause):
        solve("classic", **options)
    assert not Path("run").exists()


def test_tasks_run_in_other_processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        result = solve(CLIMB, metric="move", checkpoint="run", executor=pool, max_memory=16 * MB)
    assert result.moves == solve(CLIMB, metric="move", checkpoint="other").moves


def test_version_1_opens():
    shutil.copytree(Path(__file__).with_name("checkpoint-1"), "run")
    assert depth() == 3
    result = solve("climb-12", metric="move", checkpoint="run", timeout=120)
    assert result.length == 59
    naive.assert_solves(load("climb-12"), result.moves, "move")
