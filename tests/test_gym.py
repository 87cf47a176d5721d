from random import Random

import gymnasium
import naive
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from random_puzzles import random_puzzle

import huarong
from huarong import InputError
from huarong.puzzle import METRICS

NAME = "huarong.gym:SlidingBlocks-v0"


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "options", [{"puzzle": "rush-5", "distance": 3}, {"puzzle": "123/4.5/786"}]
)
def test_gymnasiums_checker(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize("seed", range(24))
def test_random_actions_follow_the_oracle(seed):
    random, metric = Random(seed), METRICS[seed % 3]
    puzzle = random_puzzle(random)
    env, true = gymnasium.make(NAME, puzzle=puzzle, metric=metric), naive.distances(puzzle, metric)
    model, (array, info) = env.unwrapped.model, env.reset(seed=seed)
    for _ in range(25):
        [board], moves = model.decode([array]), env.unwrapped.legal_moves()
        assert np.flatnonzero(info["action_mask"]).tolist() == sorted(moves)
        assert len(moves) == len(naive.children(puzzle, board, metric))
        action = random.choice([*moves, random.randrange(env.action_space.n)])
        after = board.after(moves[action]) if action in moves else board
        array, reward, terminated, _, info = env.step(action)
        assert np.array_equal(array, model.encode([after])[0])
        assert (reward, terminated) == (-1, naive.is_goal(puzzle, after))
        assert info.get("distance") == true[naive.position(puzzle, after)]


def test_the_actions_of_tiles_take_the_gap_up_down_left_and_right():
    env = gymnasium.make(NAME, puzzle="123/4.5/786", render_mode="ansi")
    seen = []
    for action in range(4):
        env.reset()
        env.step(action)
        seen.append(env.render().replace("\n", "/"))
    assert seen == ["1.3/425/786", "123/485/7.6", "123/.45/786", "123/45./786"]


def test_a_vector_begins_again_after_a_goal_or_too_many_steps():
    many = gymnasium.make_vec(NAME, 2, puzzle="A..//..A", max_episode_steps=3)
    _, info = many.reset(seed=0)
    rows = []
    for _ in range(4):
        mask = info["action_mask"]
        rightward = mask.shape[1] - 1 - mask[0, ::-1].argmax()
        _, rewards, terminated, truncated, info = many.step([rightward, mask[1].argmin()])
        rows.append([part.tolist() for part in (info["distance"], rewards, terminated, truncated)])
    assert rows == [
        [[1, 2], [-1, -1], [False, False], [False, False]],
        [[0, 2], [-1, -1], [True, False], [False, False]],
        [[2, 2], [0, -1], [False, False], [False, True]],
        [[1, 2], [-1, 0], [False, False], [False, False]],
    ]


def test_starts_are_seeded_and_at_the_distance_asked_for():
    many = gymnasium.make_vec(NAME, 100, puzzle="dads-puzzle", distance=(5, 6))
    boards, info = many.reset(seed=3)
    assert set(info["distance"]) == {5, 6}
    assert not np.array_equal(boards, many.reset()[0])
    assert np.array_equal(boards, many.reset(seed=3)[0])
    assert set(many.reset(options={"distance": 9})[1]["distance"]) == {9}


def test_a_vast_space_still_starts_at_its_true_distance():
    env = gymnasium.make(NAME, puzzle="fifteen-puzzle", distance=9)
    (array, info), model = env.reset(seed=1), env.unwrapped.model
    assert "distance" not in info
    assert huarong.solve(model.puzzle.starting_from(model.decode([array])[0])).length == 9


@pytest.mark.parametrize("options", [{"distance": 1, "scramble": 1}, {"scramble": (3, 2)}])
def test_bad_starts_are_refused(options):
    with pytest.raises(InputError):
        gymnasium.make(NAME, puzzle="A..//..A", **options)


@pytest.mark.parametrize("actions", [[-1], [4], [0.0], [0, 0]])
def test_bad_actions_are_refused(actions):
    with pytest.raises(InputError, match="from 0 to 3"):
        gymnasium.make_vec(NAME, 1, puzzle="A..//..A").step(actions)
