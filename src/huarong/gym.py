"""Any puzzle as a Gymnasium environment: `gymnasium.make("huarong.gym:SlidingBlocks-v0")`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from huarong.formats.reading import PuzzleLike
from huarong.generation.episodes import ActionNumbering, EpisodeStarts, LengthRange
from huarong.puzzle import InputError, Move, choose
from huarong.puzzle.codes import WALL
from huarong.search.solver import legal_moves
from huarong.space.model import Boards, model
lazy from huarong.render.raster import scene_image
lazy from huarong.render.scene import still_scene

type Info = dict[str, Any]
type Flags = NDArray[np.bool_]

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class SlidingBlocksVectorEnv(VectorEnv[Boards, Any, Any]):
    """Each step costs 1, and an action that is masked out changes nothing.

    An episode that has ended begins again on the next step, which ignores its action.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        puzzle: PuzzleLike = "classic",
        metric: str | None = None,
        distance: LengthRange | None = None,
        scramble: LengthRange | None = None,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs, self.model = num_envs, model(puzzle, metric)
        self.render_mode = render_mode and choose("mode", render_mode, ("ansi", "rgb_array"))
        self.actions = ActionNumbering(self.model)
        self._starts = EpisodeStarts(self.model, distance, scramble)
        self._most_steps = max_episode_steps or np.inf
        start = self.model.encode([self.model.puzzle.start])
        self.single_observation_space = Box(WALL, start.max(), self.model.shape, np.int16)
        self.single_action_space = Discrete(len(self.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.boards = start.repeat(num_envs, axis=0)
        self._steps, self.has_ended = np.zeros(num_envs, np.int64), np.zeros(num_envs, np.bool_)
        # A scramble of the only goal is out of an unsolvable start's reach.
        self._knows_distances = self.model.has_distances and self.model.distances(start)[0] >= 0
        self._observe()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Boards, Info]:
        """The `options` may give another `distance` or `scramble`, which holds from then on."""
        super().reset(seed=seed)
        if options:
            self._starts = EpisodeStarts(self.model, **options)
        if seed is not None:
            self._starts.forget()
        self.boards = self._starts.take(self.num_envs, self.np_random)
        self._steps[:], self.has_ended[:] = 0, False
        return self.boards.copy(), self._observe()[1]

    def step(self, actions: Any) -> tuple[Boards, NDArray[np.float64], Flags, Flags, Info]:
        actions, restarting = self._checked(actions), self.has_ended
        moves = self._moves.compress(self._move_actions == actions.take(self._parents), axis=0)
        self.boards[moves[:, 0]] = self.model.after(self.boards, moves)
        self._steps += 1
        if restarting.any():
            self.boards[restarting] = self._starts.take(int(restarting.sum()), self.np_random)
            self._steps[restarting] = 0
        are_goals, info = self._observe()
        terminated, truncated = are_goals & ~restarting, self._steps >= self._most_steps
        self.has_ended = terminated | truncated
        return self.boards.copy(), restarting - 1.0, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        boards = self.model.decode(self.boards)
        if self.render_mode == "rgb_array":
            scenes = (still_scene(self.model.puzzle.starting_from(board)) for board in boards)
            return tuple(np.array(scene_image(scene).convert("RGB")) for scene in scenes)
        return tuple(map(str, boards)) if self.render_mode else None

    def action_masks(self) -> NDArray[np.int8]:
        masks = np.zeros((self.num_envs, len(self.actions)), np.int8)
        masks.reshape(-1)[self._parents * len(self.actions) + self._move_actions] = 1
        return masks

    def _checked(self, actions: Any) -> NDArray[np.integer]:
        given = np.asarray(actions)
        is_whole = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (is_whole and given.min() >= 0 and given.max() < len(self.actions)):
            last = len(self.actions) - 1
            raise InputError(f"each board takes one action, a whole number from 0 to {last}")
        return given

    def _observe(self) -> tuple[Flags, Info]:
        """List the boards' moves for the next step, and say which boards are goals."""
        keys = self.model.keys_of(self.boards)
        self._moves = self.model.transitions.moves_from(keys)
        self._parents = self._moves[:, 0].astype(np.intp)
        self._move_actions = self.actions.of(self._moves)
        info: Info = {"action_mask": self.action_masks()}
        if self._knows_distances:
            info["distance"] = self.model.distances_of(keys)
        info |= {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}
        return self.model.transitions.are_goals(keys), info


class SlidingBlocksEnv(gymnasium.Env[Boards, Any]):
    """A vector of one board, which waits for `reset`."""

    metadata = METADATA

    def __init__(
        self,
        puzzle: PuzzleLike = "classic",
        metric: str | None = None,
        distance: LengthRange | None = None,
        scramble: LengthRange | None = None,
        render_mode: str | None = None,
    ) -> None:
        vector = SlidingBlocksVectorEnv(1, puzzle, metric, distance, scramble, None, render_mode)
        self._vector, self.model, self.render_mode = vector, vector.model, vector.render_mode
        self.observation_space = vector.single_observation_space
        self.action_space = vector.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Boards, Info]:
        super().reset(seed=seed)
        boards, info = self._vector.reset(seed=seed, options=options)
        return boards[0], _first_of(info)

    def step(self, action: Any) -> tuple[Boards, float, bool, bool, Info]:
        self._vector.has_ended[0] = False
        boards, rewards, terminated, _, info = self._vector.step([action])
        return boards[0], float(rewards[0]), bool(terminated[0]), False, _first_of(info)

    def render(self) -> Any:
        frames = self._vector.render()
        return frames and frames[0]

    def action_masks(self) -> NDArray[np.int8]:
        mask: NDArray[np.int8] = self._vector.action_masks()[0]
        return mask

    def legal_moves(self) -> dict[int, Move]:
        """What each action that is not masked out would do."""
        [board] = self.model.decode(self._vector.boards)
        moves = legal_moves(self.model.puzzle.starting_from(board), self.model.metric)
        return {self._vector.actions.of_move(board, move): move for move in moves}


def _first_of(info: Info) -> Info:
    first = {"action_mask": info["action_mask"][0]}
    return first | ({"distance": int(info["distance"][0])} if "distance" in info else {})


gymnasium.register(
    "SlidingBlocks-v0",
    entry_point="huarong.gym:SlidingBlocksEnv",
    vector_entry_point="huarong.gym:SlidingBlocksVectorEnv",
    max_episode_steps=1000,
)
