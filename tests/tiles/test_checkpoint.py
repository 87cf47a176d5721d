import json
import subprocess
import sys
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import naive
import pytest
from batch_jobs import eventually
from tile_puzzles import KORF_1, KORF_12, KORF_79, scrambled, tiles

import huarong
from huarong.formats import to_text
from huarong.runtime import limits
from huarong.search.statistics import Statistics
from huarong.tiles import checkpoint, idastar, table_sizes
from huarong.tiles.probe import Branch, ProbeResult

PLAIN = {"algo": "idastar", "heuristic": "manhattan"}
SHORT = "687/4.3/152//41./823/756"  # in 24 steps


def stopping_after(looks):
    seen = []

    def progress(now):
        seen.append(now)
        if len(seen) > looks:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("seed", range(6))
def test_a_search_that_is_stopped_again_and_again_ends_as_one_that_is_not(
    seed, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "REPORT_SECONDS", -1)
    monkeypatch.setattr(idastar, "NODES_FOR_A_THREAD", 200)
    start, goal = scrambled(Random(seed), 4, 4, 40)
    puzzle, file, stops = tiles(start, 4, goal), tmp_path / "c.json", 0
    whole = huarong.solve(puzzle, **PLAIN)
    for stops in range(1000):
        try:
            looks = stopping_after(12 + 6 * stops)
            result = huarong.solve(puzzle, checkpoint=file, progress=looks, threads=1, **PLAIN)
            break
        except KeyboardInterrupt:
            continue
    assert stops > 0
    assert (result.moves, result.iterations, result.optimal) == (
        whole.moves,
        whole.iterations,
        True,
    )


@pytest.mark.parametrize(
    ("done", "path", "is_covered"),
    [("12", "12", True), ("12", "120", True), ("12", "113", True), ("12", "0", True),
     ("12", "1", False), ("12", "13", False), ("12", "2", False), ("12", "", False)],
)  # fmt: skip
def test_subtrees_of_another_depth_are_skipped_only_if_wholly_done(done, path, is_covered):
    record = checkpoint.Checkpoint.__new__(checkpoint.Checkpoint)
    record.done = bytes(map(int, done))
    assert record.covers(bytes(map(int, path))) == is_covered


def test_the_cuts_above_the_subtrees_are_kept_before_any_subtree_is_done(monkeypatch):
    """A run that continues with shallower subtrees would never see them again."""
    top = ProbeResult(None, 11, 0, 0, [Branch(b"\0", 0, 0), Branch(b"\1", 0, 0)])
    monkeypatch.setattr(idastar, "_split", lambda *_: top)

    def probe(path, bound):
        if path == b"\1":
            raise KeyboardInterrupt
        return ProbeResult(None, 15, 0, 0, [])

    job = SimpleNamespace(statistics=Statistics(), executor=None, limits=limits.Limits())
    board = SimpleNamespace(height=2, width=2, gap=3, start=[0, 1, 2, 3])
    record = checkpoint.Checkpoint(None, board, "manhattan", True, job.statistics)
    prober = SimpleNamespace(
        probe=probe, trace=None, heuristic=SimpleNamespace(is_incremental=False)
    )
    with pytest.raises(KeyboardInterrupt):
        idastar.Subtrees(job, record).search(prober, 0)
    assert (record.done, record.least_cut) == (b"\0", 11)


def test_a_search_continues_after_a_crash(tmp_path):
    file = tmp_path / "c.json"
    quick = "from huarong.tiles import checkpoint; checkpoint.SAVE_SECONDS = 0.02"
    run = "from huarong.__main__ import huarong; huarong()"
    how = (
        "solve",
        to_text(tiles(KORF_1)),
        "--heuristic",
        "manhattan",
        "--checkpoint",
        file,
        "--json",
    )
    command = [sys.executable, "-c", f"{quick}; {run}", *how]

    def is_far():
        with suppress(OSError):  # Windows lets none read a file while it is being replaced.
            return json.loads(file.read_text())["bound"] >= 55

    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as first:
        eventually(is_far)
        first.kill()
    saved = json.loads(file.read_text())
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (answer["length"], answer["optimal"], answer["generated"]) == (57, True, 276_361_932)
    assert saved["effort"][1] > 10**6


def spoil(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: spoil(file, bound=47), "is damaged"),
        (lambda file: spoil(file, version=4), "another version"),
        (lambda file: file.write_text("1 2 3\n"), "not a checkpoint, and would be overwritten"),
        (lambda file: file.write_text('{"format": 1}'), "not a checkpoint"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_kept(change, cause, tmp_path):
    file = tmp_path / "c.json"
    huarong.solve(tiles(KORF_12), checkpoint=file, **PLAIN)
    change(file)
    before = file.read_bytes()
    with pytest.raises(huarong.InputError, match=cause):
        huarong.solve(tiles(KORF_12), checkpoint=file, **PLAIN)
    assert file.read_bytes() == before


def test_a_checkpoint_serves_only_its_own_task(tmp_path):
    file = tmp_path / "c.json"
    huarong.solve(tiles(KORF_12), checkpoint=file, **PLAIN)
    with pytest.raises(huarong.InputError, match="another puzzle"):
        huarong.solve(tiles(KORF_79), checkpoint=file, **PLAIN)
    with pytest.raises(huarong.InputError, match="another heuristic"):
        huarong.solve(tiles(KORF_12), checkpoint=file)
    with pytest.raises(huarong.InputError, match="no such folder"):
        huarong.solve(tiles(KORF_12), checkpoint=tmp_path / "not" / "c.json")


def test_a_checkpoint_of_version_2_goes_on_from_where_it_was(tmp_path, monkeypatch):
    puzzle, file = huarong.load(SHORT), tmp_path / "c.json"
    stop_at(22, puzzle, "manhattan", file, monkeypatch, share=0.5)
    record = json.loads(file.read_text()) | {"version": 2}
    del record["is_backward"], record["checksum"]
    file.write_text(json.dumps(record | {"checksum": checkpoint._checksum(record)}))
    seen = []
    result = huarong.solve(puzzle, heuristic="manhattan", checkpoint=file, progress=seen.append)
    assert (result.length, result.optimal, seen[0].depth) == (24, True, 22)


def test_a_search_from_the_goal_is_continued_from_the_goal(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REPORT_SECONDS", -1)
    monkeypatch.setattr(idastar, "NODES_FOR_A_THREAD", 20)
    monkeypatch.setattr(
        table_sizes.PatternsOfSize, "repays", lambda _, grid, nodes, *__: nodes > 99
    )
    monkeypatch.setattr(idastar, "_nodes_within", lambda job, prober, _: prober.puzzle.gap == 0)
    puzzle, file, stops = tiles(KORF_12), tmp_path / "c.json", 0
    for stops in range(1000):
        try:
            how = {"algo": "idastar", "heuristic": "pattern", "threads": 1}
            looks = stopping_after(20 + 40 * stops)
            result = huarong.solve(puzzle, checkpoint=file, progress=looks, **how)
            break
        except KeyboardInterrupt:
            continue
    assert stops > 1
    assert json.loads(file.read_text())["is_backward"]
    assert (result.length, result.optimal) == (45, True)
    naive.assert_solves(puzzle, result.moves, "step")


def own(puzzle, times=1, but_on=None):
    """A function that is named as the built-in is, and far too high on one board if any."""
    plain = huarong.estimator("manhattan", puzzle)

    def manhattan(board):
        return 99 if but_on and board.rows == but_on.rows else times * plain(board)

    return manhattan


def stop_at(bound, puzzle, heuristic, file, monkeypatch, share=0.0):
    def progress(now):
        if now.depth >= bound and now.share >= share:
            raise KeyboardInterrupt

    monkeypatch.setattr(limits, "REPORT_SECONDS", -1)
    monkeypatch.setattr(idastar, "NODES_FOR_A_THREAD", 20)
    with pytest.raises(KeyboardInterrupt):
        huarong.solve(puzzle, heuristic=heuristic, checkpoint=file, progress=progress, threads=1)


def as_version_1(file):
    record = json.loads(file.read_text()) | {"version": 1}
    del record["is_backward"], record["is_proof"], record["unproven"], record["checksum"]
    file.write_text(json.dumps(record | {"checksum": checkpoint._checksum(record)}))


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("then", ["own", "built-in"])
def test_the_bound_of_an_overestimate_is_not_kept(then, is_old, tmp_path, monkeypatch):
    puzzle, file = huarong.load(SHORT), tmp_path / "c.json"
    stop_at(48, puzzle, own(puzzle, times=3), file, monkeypatch)
    if is_old:
        as_version_1(file)
    heuristic = own(puzzle) if then == "own" else "manhattan"
    result = huarong.solve(puzzle, heuristic=heuristic, checkpoint=file)
    assert (result.length, result.optimal) == (24, then == "built-in")


@pytest.mark.parametrize("then", ["own", "built-in"])
def test_an_edit_that_changes_one_value_is_enough(then, tmp_path, monkeypatch):
    """The old function hid the only shortest solution, in a subtree that is recorded as done."""
    puzzle, file = huarong.load(SHORT), tmp_path / "c.json"
    whole = huarong.solve(puzzle, **PLAIN)
    hiding = own(puzzle, but_on=list(whole.boards())[10])
    assert huarong.solve(puzzle, algo="idastar", heuristic=hiding).length > whole.length
    stop_at(whole.length, puzzle, hiding, file, monkeypatch, share=1)
    heuristic = own(puzzle) if then == "own" else "manhattan"
    stop_at(whole.length, puzzle, heuristic, file, monkeypatch)
    result = huarong.solve(puzzle, heuristic=heuristic, checkpoint=file)
    assert (result.length, result.moves) == (24, whole.moves)


def test_an_unproven_record_saves_the_work_of_the_last_bound(tmp_path, monkeypatch):
    puzzle, file = huarong.load(SHORT), tmp_path / "c.json"
    whole = huarong.solve(puzzle, **PLAIN)
    stop_at(24, puzzle, own(puzzle), file, monkeypatch, share=0.01)
    stop_at(20, puzzle, own(puzzle), file, monkeypatch)
    result = huarong.solve(puzzle, heuristic=own(puzzle), checkpoint=file)
    assert result.moves == whole.moves
    assert result.iterations[-1].generated < whole.iterations[-1].generated
