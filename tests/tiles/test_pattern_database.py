"""Dense tables, against a plain search of the same abstraction."""

from random import Random

import pytest
from tile_puzzles import manhattan, pattern_distances, scrambled, tiles, walked

import huarong
from huarong import Pattern
from huarong.engine.encoding import Encoding
from huarong.engine.machine import COMPILED
from huarong.heuristics.specification import as_spec
from huarong.runtime.limits import Limits
from huarong.tiles import table_cache
from huarong.tiles.collections import collections_of_size, possible_sizes
from huarong.tiles.grid import TileGrid, TilePuzzle
from huarong.tiles.pattern_database import TilePatterns
from huarong.tiles.plan import crosswise_partition, partition

SIZES = (2, 3), (3, 2), (3, 3), (2, 5), (5, 2), (3, 4), (4, 3), (4, 4), (3, 5), (8, 8)


def estimator(heuristic, goal, width):
    encoding = Encoding(tiles(goal, width, goal), "step")
    bound = as_spec(heuristic).bind(encoding, Limits())
    assert isinstance(bound, TilePatterns)
    return lambda cells: bound.value_of(encoding.pack(tiles(cells, width, goal).start.pieces))


def shuffles(random, goal, count=40):
    return [goal, *(tuple(random.sample(goal, len(goal))) for _ in range(count))]


@pytest.mark.parametrize("seed", range(30 if COMPILED else 4))
def test_a_table_holds_the_distances_of_its_abstraction(seed):
    random = Random(seed)
    height, width = SIZES[seed % len(SIZES)]
    cells, has_gap = height * width, seed % 3 > 0
    _, goal = scrambled(random, height, width, 0)
    most = 1 if cells > 16 else 3 if cells > 10 or cells == 6 else 4
    kept = random.sample(range(1, cells), random.randint(max(1, most - 1), most))
    other = random.choice([tile for tile in range(1, cells) if tile not in kept])
    terms = [kept, [other]] if has_gap else [kept]
    plain = [pattern_distances(goal, width, term, has_gap) for term in terms]
    h = estimator(Pattern(*([*term, *["."] * has_gap] for term in terms)), goal, width)
    is_reflected = has_gap and len(spec_sums(terms, goal, width)) == 2
    for board in shuffles(random, goal):
        total = sum(distance(board) for distance in plain)
        assert h(board) >= total if is_reflected else h(board) == total


def spec_sums(terms, goal, width):
    pattern = Pattern(*([*term, "."] for term in terms))
    return pattern.bind(
        Encoding(tiles(goal, width, goal), "step"), Limits()
    ).collections.collections


@pytest.mark.parametrize(
    ("goal", "width", "image"),
    [
        (tuple(range(9)), 3, {1: 3, 2: 6, 5: 7, 4: 4, 8: 8, 3: 1, 6: 2, 7: 5}),
        ((1, 0, 2, 3, 4, 5), 3, {1: 2, 2: 1, 3: 5, 5: 3, 4: 4}),
    ],
)
def test_a_sum_is_looked_up_in_the_mirror_too(goal, width, image):
    terms = [1, 3, 4], [2, 5]
    images = [[image[tile] for tile in term] for term in terms]
    sums = [[pattern_distances(goal, width, term, True) for term in one] for one in (terms, images)]
    h = estimator(Pattern(*([*term, "."] for term in terms)), goal, width)
    for board in shuffles(Random(0), goal):
        assert h(board) == max(sum(distance(board) for distance in one) for one in sums)


@pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")
@pytest.mark.parametrize("heuristic", ["pattern", "pattern:1,2,3,4,5,6,.+7,8,.", "pattern:1,2+3,8"])
@pytest.mark.parametrize("goal", ["ordered", "spiral"])
def test_an_audit_proves_them(heuristic, goal):
    start = "123456780" if goal == "ordered" else "123804765"
    audit = huarong.audit(heuristic, huarong.parse(start, goal=goal))
    assert (audit.states, audit.admissible, audit.consistent) == (181_440, True, True)
    assert audit.dominates == ("+3,8" not in heuristic)


@pytest.mark.parametrize(("height", "width"), SIZES[:-1])
def test_the_automatic_tables_are_never_below_manhattan(height, width):
    random = Random(height * 10 + width)
    _, goal = scrambled(random, height, width, 0)
    h = estimator("pattern", goal, width) if COMPILED or height * width < 9 else None
    for board in shuffles(random, goal) if h else pytest.skip("too slow uncompiled"):
        assert h(board) >= manhattan(board, goal, width)


@pytest.mark.parametrize(("height", "width"), [*SIZES, (5, 5), (2, 8)])
def test_a_partition_has_every_tile_once(height, width):
    for gap in range(0, height * width, 1 if height * width < 30 else 21):
        for size in range(2, 9):
            patterns = (partition if size % 2 else crosswise_partition)(height, width, gap, size)
            assert sorted([gap, *(t for one in patterns for t in one)]) == [*range(height * width)]
            assert max(map(len, patterns)) <= size


def test_patterns_of_one_shape_share_a_table_whatever_the_goal():
    def names(goal):
        puzzle = TilePuzzle.of(Encoding(tiles(goal, 5, goal), "step"))
        return {plan.spec.name for plan in collections_of_size(puzzle.grid, 6).plans}

    assert len(names(tuple(range(25)))) == 2
    assert names(tuple(range(25))) == names((*range(1, 25), 0))


@pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")
@pytest.mark.parametrize("gap", [0, 12])
def test_the_largest_tables_of_the_twenty_four_puzzle_prune_most(gap):
    random, goal = Random(5), (*range(1, gap + 1), 0, *range(gap + 1, 25))
    puzzles = [tiles(walked(random, goal, 5, 64), 5, goal) for _ in range(20)]

    def nodes(size):
        patterns = [[goal[cell] for cell in one] for one in partition(5, 5, gap, size)]
        spelt = "pattern:" + "+".join(",".join(map(str, [*one, "."])) for one in patterns)
        return sum(huarong.solve(one, algo="idastar", heuristic=spelt).generated for one in puzzles)

    *_, smaller, largest = possible_sizes(TileGrid(5, 5, gap))
    assert 0 < nodes(largest) < nodes(smaller)


def test_tables_count_once_against_the_budget_whether_built_or_kept():
    table_cache.forget_all()
    encoding = Encoding(tiles(range(9), 3), "step")
    for _ in "built", "kept":
        limits = Limits()
        bound = as_spec("pattern:1,2,3,.+4,5,6,.").bind(encoding, limits)
        bound.prepare()
        assert limits.budget.used == sum(table.nbytes for table in table_cache._kept.values()) > 0
        del bound
        assert limits.budget.used == 0
