"""A program that checks the plain source against the oracle, with its sizes shrunk so far that tiny
puzzles meet threads, skipped layers, move tables, rebuilds and buckets. It prints how often."""

import json
import sys
import tempfile
from collections import Counter
from importlib import import_module, machinery
from random import Random

# Compiled constants cannot be changed, so only source files may be found.
SOURCE_ONLY = machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES
SIZES = {
    "engine.keys": {"BLOCK": 4, "ROOMY": 1, "FAIRLY_ROOMY": 8, "VAST": 64, "BETWEEN_PAUSES": 7},
    "engine.archive": {"KEEP_ALL": 4, "STRIDE": 3, "FIRST_BLOCK": 2, "LARGEST_BLOCK": 8},
    "engine.flood": {"MOST_ROWS": 3},
    "engine.move_tables": {"PRICE_OF_A_PAGE": 0},
    "engine.layered_search": {"BURST": 10},
    "engine.retrograde": {"BURST": 10},
    "engine.breadth_first": {"CHUNK": 40, "OUTBOX_CHUNK": 12, "ROOM": 4, "WORTH_LOOKING_AHEAD": 2},
    "search.bfs": {"WORTH_THREADS": 4, "LARGE_LAYER": 12},
    "search.buckets.layers": {"FEWEST_COMPRESSED": 2, "BATCH": 5},
    "search.buckets.runner": {"SMALLEST_BUCKET": 6, "USUAL_BUCKET": 40, "MOST_SUBMITTED": 3},
    "search.buckets.side": {"SAMPLES_FOR_A_BUCKET": 4, "COMPRESS_FROM": 400},
    "search.buckets.table": {"LARGEST_PART": 7},
    "search.buckets.tasks": {"BETWEEN_POLLS": 5},
    "search.graph": {"RECENT": 2, "ONE_BY_ONE": 2, "POPS_PER_TIE": 2},
}
met = Counter()


def import_from_source():
    package = import_module("huarong").__path__[0]

    def finder(folder):
        if not folder.startswith(package):
            raise ImportError
        return machinery.FileFinder(folder, SOURCE_ONLY)

    sys.path_hooks.insert(0, finder)


def shrink():
    for name, sizes in SIZES.items():
        module = import_module(f"huarong.{name}")
        assert sizes.keys() <= vars(module).keys()
        vars(module).update(sizes)


def after(kind, method, then):
    real = getattr(kind, method)

    def both(self, *arguments):
        real(self, *arguments)
        then(self)

    setattr(kind, method, both)


def count_events():
    from huarong.engine.breadth_first import BreadthFirst, Shard
    from huarong.engine.move_tables import BlankMoveTable
    from huarong.search.buckets.side import OneWaySearch
    from huarong.search.buckets.table import BucketTable

    after(BlankMoveTable, "open", lambda _: met.update(move_tables=1))
    after(BreadthFirst, "share_out", lambda _: met.update(threads=1))
    after(Shard, "make_room", lambda _: met.update(rebuilds=1))
    after(BucketTable, "note_goals_ahead", lambda _: met.update(looks_ahead=1))
    after(BucketTable, "note_shared", lambda _: met.update(meetings=1))
    after(BucketTable, "keep_only", lambda _: met.update(split_buckets=1))
    after(BucketTable, "truncate", lambda table: met.update(full_tables=len(table.seen) > 0))
    after(
        OneWaySearch,
        "advance",
        lambda side: met.update(gaps=side.archive.last_depth < side.depth - 1),
    )


def solve_with_stops(puzzle, metric, random):
    """On disk, stopped again and again at a random point, with any number of threads."""
    import huarong
    from huarong.search.buckets.folder import CheckpointFiles

    writes = most_writes = 0

    def write(files, name, data):
        nonlocal writes
        writes -= 1
        is_last = writes <= 0
        (files.path / name).write_bytes(data[: len(data) // 2] if is_last else data)
        if is_last:
            raise KeyboardInterrupt

    CheckpointFiles.write, CheckpointFiles.sync = write, lambda _: None
    with tempfile.TemporaryDirectory() as folder:
        while True:
            most_writes += 10
            writes = random.randint(1, most_writes)
            options = {"metric": metric, "algo": "bfs", "threads": random.randint(1, 3)}
            try:
                return huarong.solve(puzzle, checkpoint=folder, **options)
            except KeyboardInterrupt:
                met.update(stops=1)


def check(seed):
    import naive
    from random_puzzles import random_puzzle

    import huarong

    puzzle = random_puzzle(Random(seed))
    for metric in "step", "slide", "move":
        best = naive.length(puzzle, metric)
        one, three = (huarong.solve(puzzle, metric=metric, algo="bfs", threads=n) for n in (1, 3))
        astar = huarong.solve(puzzle, metric=metric, algo="astar")
        assert huarong.explore(puzzle, metric).distance() == best, seed
        on_disk = solve_with_stops(puzzle, metric, Random(seed))
        assert one.length == on_disk.length == astar.length == best, seed
        assert one.status == on_disk.status != "gave_up", seed
        assert (one.moves, one.positions) == (three.moves, three.positions), seed
        if best is not None:
            naive.assert_solves(puzzle, one.moves, metric)
            naive.assert_solves(puzzle, on_disk.moves, metric)
            naive.assert_solves(puzzle, astar.moves, metric)


if __name__ == "__main__":
    import_from_source()
    shrink()
    count_events()
    for seed in range(int(sys.argv[1])):
        check(seed)
    print(json.dumps(met))
