"""IDA* on tiles, against the oracle, a textbook IDA*, and published counts."""

from concurrent.futures import ThreadPoolExecutor
from math import inf
from random import Random

import naive
import pytest
from tile_puzzles import KORF_1, KORF_12, KORF_79, manhattan, scrambled, textbook_idastar, tiles

import huarong
from huarong.engine.encoding import Encoding
from huarong.heuristics.specification import as_spec
from huarong.puzzle import METRICS
from huarong.runtime.limits import Limits
from huarong.tiles import idastar, table_cache, table_sizes
from huarong.tiles.collections import collections_of_size, possible_sizes
from huarong.tiles.grid import TileGrid

SIZES = (2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (4, 3), (4, 4), (3, 6), (9, 9)
MB = 1 << 20


@pytest.fixture(autouse=True)
def nothing_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("HUARONG_CACHE", str(tmp_path))
    table_cache.forget_all()
    table_sizes.forget_effort()


@pytest.fixture
def small_subtrees(monkeypatch):
    monkeypatch.setattr(idastar, "NODES_FOR_A_THREAD", 2)
    monkeypatch.setattr(idastar, "NODES_FOR_A_WORKER", 4)


def small(seed):
    random = Random(seed)
    height, width = SIZES[seed % len(SIZES)]
    return *scrambled(random, height, width, 20 if width < 4 and height < 4 else 8), width


@pytest.mark.parametrize("seed", range(27))
def test_every_heuristic_gives_the_oracles_length_and_the_same_moves(seed, small_subtrees):
    start, goal, width = small(seed)
    puzzle, metric = tiles(start, width, goal), METRICS[seed % 3]
    heuristics = ["manhattan", "pattern", "zero", "pattern:1+2", "max(pattern:1,.+2,.,pattern:3)"]
    results = [
        huarong.solve(puzzle, metric=metric, algo="idastar", heuristic=heuristic)
        for heuristic in heuristics
    ]
    best = (
        naive.length(puzzle, "step") if len(start) < 9 else huarong.solve(puzzle, algo="bfs").length
    )
    assert {(result.length, result.optimal) for result in results} == {(best, True)}
    assert len({result.moves for result in results}) == 1
    naive.assert_solves(puzzle, results[0].moves, metric)


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("threads", [1, 3])
def test_the_counts_are_the_textbooks_however_the_work_is_shared(seed, threads, small_subtrees):
    height, width = [(3, 3), (2, 5), (4, 4)][seed % 3]
    start, goal = scrambled(Random(seed), height, width, 24)
    length, counts = textbook_idastar(start, goal, width, lambda c: manhattan(c, goal, width))
    puzzle = tiles(start, width, goal)
    result = huarong.solve(puzzle, algo="idastar", heuristic="manhattan", threads=threads)
    assert (result.length, list(result.iterations)) == (length, counts)
    assert result.generated == sum(generated for _, _, generated in counts)


@pytest.mark.parametrize("weight", [1, 0.7, 2.5])
def test_a_users_function_gets_the_textbooks_search_too(weight):
    start, goal = scrambled(Random(5), 3, 3, 14)

    def h(cells):
        return -int(-weight * manhattan(cells, goal, 3) // 1) + 1

    def mine(board):
        return (
            weight * manhattan([int(m.replace(".", "0")) for m in sum(board.grid, ())], goal, 3) + 1
        )

    result = huarong.solve(tiles(start, 3, goal), algo="idastar", heuristic=mine)
    assert (result.length, list(result.iterations)) == textbook_idastar(start, goal, 3, h)
    assert not result.optimal


@pytest.mark.parametrize("weight", [1.3, 2, 4])
@pytest.mark.parametrize("threads", [1, 3])
def test_a_weighted_search_is_the_textbooks(weight, threads, small_subtrees):
    """Its goals lie at many depths, so a batch can meet one that is not the first."""
    start, goal = scrambled(Random(2), 3, 3, 60)
    expected = textbook_idastar(start, goal, 3, lambda c: int(weight * manhattan(c, goal, 3)))
    how = {"algo": "idastar", "heuristic": "manhattan", "weight": weight, "threads": threads}
    result = huarong.solve(tiles(start, 3, goal), **how)
    assert (result.length, list(result.iterations)) == expected


def test_an_infinite_estimate_prunes_nothing():
    start, goal = scrambled(Random(1), 2, 3, 9)
    puzzle = tiles(start, 3, goal)
    result = huarong.solve(puzzle, algo="idastar", heuristic=lambda board: inf)
    naive.assert_solves(puzzle, result.moves, "step")


@pytest.mark.parametrize(
    ("start", "length", "nodes"), [(KORF_12, 45, 546_344), (KORF_79, 42, 540_860)]
)
def test_korfs_counts_which_include_the_root(start, length, nodes):
    result = huarong.solve(tiles(start), algo="idastar", heuristic="manhattan", max_memory=MB)
    assert (result.length, result.generated + 1) == (length, nodes)


@pytest.mark.parametrize(
    "heuristic", ["pattern:1,2,3,4,.+5,6,7,8,9,.+10,11,12,13,.", "pattern:1,2+5"]
)
def test_a_tracked_estimate_is_the_one_that_is_looked_up_afresh(heuristic):
    start, goal = scrambled(Random(3), 4, 4, 18)
    puzzle, trace = tiles(start, 4, goal), []
    encoding = Encoding(puzzle, "step")
    bound = as_spec(heuristic).bind(encoding, Limits())

    def note(expansion):
        trace.append(expansion)
        return len(trace) < 500

    huarong.solve(puzzle, algo="idastar", heuristic=heuristic, trace=note)
    assert len(trace) > 10
    assert [one.h for one in trace] == [
        bound.value_of(encoding.pack(one.board.pieces)) for one in trace
    ]


def test_an_executor_changes_nothing(small_subtrees):
    start, goal = KORF_12, None
    how = {"heuristic": "pattern:1,2,3,.+4,5,6,.+7,8,9,.+10,11,12,.+13,14,15,.", "algo": "idastar"}
    alone = huarong.solve(tiles(start, 4, goal), threads=1, **how)
    with ThreadPoolExecutor(3) as pool:
        submit, jobs = pool.submit, []
        pool.submit = lambda *job: jobs.append(job) or submit(*job)
        shared = huarong.solve(tiles(start, 4, goal), executor=pool, **how)
    assert (shared.moves, shared.iterations) == (alone.moves, alone.iterations)
    assert len(jobs) >= idastar.FEWEST


def test_the_cheaper_end_gives_a_shortest_solution_too(monkeypatch, small_subtrees):
    monkeypatch.setattr(table_sizes, "LEAST_SECONDS", 0)
    monkeypatch.setattr(table_sizes, "SECONDS_PER_NODE", 1e-4)
    monkeypatch.setattr(table_sizes, "LEAST_FOR_OTHER_END", 0.01)
    monkeypatch.setattr(table_sizes, "possible_sizes", lambda grid: [2, 3])
    turned, way_back = [], idastar.way_back
    monkeypatch.setattr(idastar, "way_back", lambda path: turned.append(path) or way_back(path))
    for seed in range(24):
        height, width = [(3, 3), (2, 5), (4, 2)][seed % 3]
        start, goal = scrambled(Random(seed), height, width, 201)
        puzzle = tiles(start, width, goal)
        result = huarong.solve(puzzle, algo="idastar", heuristic="pattern")
        assert (result.length, result.optimal) == (huarong.solve(puzzle, algo="bfs").length, True)
        naive.assert_solves(puzzle, result.moves, "step")
    assert 2 < len(turned) < 22


@pytest.mark.parametrize(("side", "size"), [(4, 5), (4, 6), (4, 7), (4, 8), (5, 6)])
def test_a_drawn_partition_has_each_tile_once_wherever_the_gap_is(side, size):
    for gap in range(side * side):
        for patterns in collections_of_size(TileGrid(side, side, gap), size).collections:
            cells = sorted([gap, *(tile for pattern in patterns for tile in pattern.tiles)])
            assert cells == list(range(side * side))
            assert max(len(pattern.tiles) for pattern in patterns) == size


def test_a_size_that_joins_few_more_pairs_of_tiles_is_passed_over():
    assert possible_sizes(TileGrid(5, 5, 0)) == [2, 3, 4, 5, 6]
    assert possible_sizes(TileGrid(3, 5, 0)) == [2, 3, 4, 5, 6, 7]
    assert possible_sizes(TileGrid(4, 4, 0)) == [2, 3, 4, 5, 6, 7, 8]


def test_an_easy_board_builds_nothing_and_a_hard_one_climbs():
    start, goal = scrambled(Random(0), 4, 4, 20)
    easy = huarong.solve(tiles(start, 4, goal))
    assert (easy.algo, easy.heuristic, easy.optimal, table_cache._kept) == (
        "idastar",
        "pattern",
        True,
        {},
    )
    hard = huarong.solve(tiles(KORF_1))
    assert (hard.length, hard.optimal) == (57, True)
    assert hard.generated < 276_361_933 / 100
    again = huarong.solve(tiles(KORF_1))
    assert (again.moves, again.iterations[0].bound > 41) == (hard.moves, True)


def test_the_tables_keep_to_the_memory_limit():
    held = []
    result = huarong.solve(
        tiles(KORF_1), max_memory=MB, progress=lambda now: held.append(now.memory)
    )
    assert (result.length, result.optimal) == (57, True)
    assert (
        max(held, default=0) <= MB >= sum(table.nbytes for table in table_cache._kept.values()) / 2
    )


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_search_reports_its_bound_and_share_and_can_be_stopped(threads):
    seen = []

    def limits(progress):
        seen.append(progress)
        if progress.share:
            raise KeyboardInterrupt

    start = tiles((0, *range(15, 0, -1)), goal=(*range(1, 16), 0))
    with pytest.raises(KeyboardInterrupt):
        huarong.solve(start, algo="idastar", threads=threads, progress=limits, timeout=60)
    assert seen[-1].depth >= 44
    assert seen[-1].positions > 0 < seen[-1].share <= 1


def test_a_limit_gives_the_bound_that_was_proven():
    result = huarong.solve(tiles(KORF_1), algo="idastar", heuristic="zero", timeout=0.05)
    assert result.status == "gave_up"
    assert result.lower_bound == len(result.iterations) > 0


@pytest.mark.parametrize("how", [{"checkpoint": "c.json"}, {"executor": ThreadPoolExecutor(1)}])
def test_other_searches_refuse_a_checkpoint_or_an_executor(how):
    with pytest.raises(huarong.InputError, match="only bfs, and idastar on tiles"):
        huarong.solve("classic", algo="idastar", **how)
    with pytest.raises(huarong.InputError, match="only bfs"):
        huarong.solve("eight-puzzle", algo="astar", **how)
