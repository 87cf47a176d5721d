import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import naive
import numpy as np
import pytest
from random_puzzles import large_puzzle, random_puzzle

import huarong
from huarong import InputError
from huarong.puzzle import METRICS


def positions(model, array):
    return [naive.position(model.puzzle, board) for board in model.decode(array)]


@pytest.mark.parametrize("seed", range(45))
def test_arrays_agree_with_the_oracle(seed):
    puzzle, metric = random_puzzle(Random(seed)), METRICS[seed % 3]
    model, boards = huarong.model(puzzle, metric), naive.component(puzzle)
    array, true = model.encode(boards), naive.distances(puzzle, metric)
    assert positions(model, array) == [naive.position(puzzle, board) for board in boards]
    assert set(map(bytes, array)) == set(map(bytes, huarong.explore(puzzle).arrays().boards))
    assert model.is_goal(array).tolist() == [naive.is_goal(puzzle, board) for board in boards]
    assert model.distances(array).tolist() == [-1 if d is None else d for d in true.values()]
    children, parents = model.children(array)
    assert parents.tolist() == sorted(parents)
    assert Counter(zip(parents.tolist(), positions(model, children), strict=True)) == Counter(
        (row, naive.position(puzzle, child))
        for row, board in enumerate(boards)
        for child in naive.children(puzzle, board, metric)
    )


@pytest.mark.parametrize("seed", range(9))
def test_children_where_keys_take_several_words(seed):
    puzzle, metric = large_puzzle(Random(seed)), METRICS[seed % 3]
    model = huarong.model(puzzle, metric)
    children, _ = model.children(model.encode([puzzle.start] * 3))
    expected = [naive.position(puzzle, one) for one in naive.children(puzzle, puzzle.start, metric)]
    assert Counter(positions(model, children)) == Counter(expected * 3)


@pytest.mark.parametrize("seed", range(30))
def test_a_changed_array_is_refused_unless_it_is_an_arrangement(seed):
    random = Random(seed)
    model = huarong.model(random_puzzle(random))
    start, refused = model.encode([model.puzzle.start]), 0
    for _ in range(200):
        cells = start.ravel().tolist()
        one, other = random.sample(range(len(cells)), 2)
        value = random.choice([cells[one], cells[one], 0, 1, 2, -1, -2, max(cells) + 1, 32767])
        cells[one], cells[other] = cells[other], value
        array = np.reshape(cells, start.shape)
        try:
            boards = model.decode(array)
        except InputError:
            refused += 1
        else:
            assert np.array_equal(model.encode(boards), array)
    assert refused > 50


@pytest.mark.parametrize(
    "change",
    [
        lambda array: array[0],
        lambda array: array.reshape(1, 9),
        lambda array: array + 0.5,
        lambda array: array * np.nan,
        lambda array: array.astype(int) + 65536,
        lambda array: array.astype(str),
    ],
)
def test_other_shapes_and_values_are_refused(change):
    model = huarong.model("eight-puzzle")
    with pytest.raises(InputError):
        model.children(change(model.encode([model.puzzle.start])))


def test_any_layout_and_type_of_array_will_do():
    model = huarong.model("classic")
    boards = model.scramble(40, 50, seed=0)
    frozen = np.broadcast_to(boards, boards.shape)
    for same in boards.tolist(), boards.astype("f4"), np.asfortranarray(boards), frozen:
        assert np.array_equal(model.children(same)[0], model.children(boards)[0])
    assert model.children(boards[:0])[0].shape == model.scramble(0, 5).shape == (0, 5, 4)
    assert model.decode(boards[:0]) == model.is_goal(boards[:0]).tolist() == []


@pytest.mark.parametrize("name", ["eight-puzzle", "classic", "rush-5"])
def test_each_scramble_keeps_to_its_own_steps(name):
    model, steps = huarong.model(name), np.arange(3000) % 30
    boards = model.scramble(3000, steps, seed=1)
    distances = model.distances(boards)
    assert (distances <= steps).all()
    assert distances.max() > 2
    assert np.array_equal(boards, pickle.loads(pickle.dumps(model)).scramble(3000, steps, seed=1))
    assert not np.array_equal(boards, model.scramble(3000, steps, seed=2))


def test_a_walk_takes_each_move_as_often():
    ends = Counter(map(bytes, huarong.model("A../.../...//.../.A./...").scramble(8000, 1, seed=0)))
    assert len(ends) == 4
    assert all(1850 < count < 2150 for count in ends.values())


def test_a_large_space_scrambles_from_a_goal_that_it_finds():
    model = huarong.model(
        "AB..../CD..../EEF.../GGHH../.....I/JJ....//....../....../....../....../....../.....A"
    )
    assert model.is_goal(model.scramble(3, 0)).all()
    with pytest.raises(InputError, match="too large to sweep"):
        model.distances(model.scramble(1, 0))


def test_an_unsolvable_puzzle_has_nothing_to_scramble():
    with pytest.raises(InputError, match="unsolvable"):
        huarong.model("AB.//..A").scramble(1, 1)


def test_boards_at_a_distance():
    model = huarong.model("dads-puzzle")
    assert set(model.distances(model.at_distance(200, 7, 9, seed=0))) == {7, 8, 9}
    with pytest.raises(InputError, match="from 0 to"):
        model.at_distance(1, 500, 500)
    with pytest.raises(InputError, match="no moves lead to board 0"):
        huarong.model("AB.//.AB").distances([[[2, 1, 0]]])


def test_threads_share_a_model():
    model = huarong.model("fifteen-puzzle")
    batches = [model.scramble(5000, 30, seed=seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        for batch, (children, _) in zip(batches, pool.map(model.children, batches), strict=True):
            assert np.array_equal(children, model.children(batch)[0])
