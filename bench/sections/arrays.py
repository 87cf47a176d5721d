"""What a learned heuristic needs: children as arrays, A* in batches, and the vector environment."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np

import huarong
from bench.options import Options
from bench.peers.deepcubea import expanders
from bench.report import Line, Row, Target
from bench.timing import Run, Side, race, timed
from huarong.gym import SlidingBlocksVectorEnv

BOARDS, BATCH, ENVIRONMENTS = 10_000, 1000, 4096
MILLIONS = "{:.2f}M"


def run(options: Options) -> Iterator[Line]:
    for name in "fifteen-puzzle", "classic":
        yield from _children(name, options)
    seconds = race("A*", {"ours": _batch_astar}, options.rounds(5))["ours"]
    yield _rate(f"A* with `batch={BATCH}`, expansions a second", seconds, 0.5, 2)
    for name, start in ("fifteen-puzzle", {"scramble": 20}), ("classic", {"distance": (1, 100)}):
        seconds = race(name, {"ours": partial(_steps, name, start)}, options.rounds(3))["ours"]
        yield _rate(f"{ENVIRONMENTS:,} environments of `{name}`, steps a second", seconds, 1, 5)


def _rate(work: str, seconds_each: float, must: float, aim: float) -> Row:
    rate = 1e-6 / seconds_each
    return Row(work, MILLIONS.format(rate), "", rate, Target(must, aim, MILLIONS))


def _children(name: str, options: Options) -> Iterator[Line]:
    model = huarong.model(name)
    boards = model.scramble(BOARDS, 500 + np.arange(BOARDS) % 2, seed=0)
    sides: dict[str, Side] = {"ours": partial(timed, lambda: len(model.children(boards)[0]))}
    if options.deepcubea_clone and name == "fifteen-puzzle":
        sides |= {
            way: partial(timed, expand)
            for way, expand in expanders(options.deepcubea_clone, boards).items()
        }
    seconds = race(name, sides, options.rounds(21), agree=False)
    children, ours = len(model.children(boards)[0]), seconds.pop("ours")
    yield _rate(f"`{name}`, children a second", ours / children, 5, 20)
    for way, theirs in seconds.items():
        peer = f"DeepCubeA's {way} {MILLIONS.format(children / theirs / 1e6)}"
        rate = MILLIONS.format(children / ours / 1e6)
        yield Row("the same, counting only legal children", rate, peer, theirs / ours, Target(2))


def _batch_astar() -> Run:
    """The seconds for each expansion, less the heuristic's own, whose values seldom tie."""
    in_heuristic, cells = 0.0, np.arange(16)
    weights = np.random.default_rng(0).uniform(1.1, 1.3, (16, 16))
    homes = np.arange(-1, 15)[:, None]
    costs = weights * (abs(homes // 4 - cells // 4) + abs(homes % 4 - cells % 4)) * (homes >= 0)

    @huarong.batched
    def estimate(boards: Any) -> Any:
        nonlocal in_heuristic
        began = perf_counter()
        values = costs[boards.reshape(-1, 16), cells].sum(axis=1)
        in_heuristic += perf_counter() - began
        return values

    model = huarong.model("fifteen-puzzle")
    results = [
        huarong.solve(model.puzzle.starting_from(board), heuristic=estimate, batch=BATCH)
        for board in model.decode(model.scramble(5, 5000, seed=0))
    ]
    seconds = sum(result.seconds for result in results) - in_heuristic
    return Run(None, seconds / sum(result.expanded for result in results))


def _steps(name: str, start: dict[str, Any]) -> Run:
    """The seconds for each step, under random legal actions whose choosing is not timed."""
    vector = SlidingBlocksVectorEnv(ENVIRONMENTS, name, max_episode_steps=100, **start)
    (_, info), random, seconds, rounds = vector.reset(seed=0), np.random.default_rng(0), 0.0, 200
    for _ in range(rounds):
        mask = info["action_mask"]
        actions = (mask * random.random(mask.shape)).argmax(axis=1)
        began = perf_counter()
        *_, info = vector.step(actions)
        seconds += perf_counter() - began
    return Run(None, seconds / rounds / ENVIRONMENTS)
