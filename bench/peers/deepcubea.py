"""The NumPy environment of forestagostinelli/DeepCubeA, from a clone."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock, patch

import numpy as np
from numpy.typing import NDArray

type Expand = Callable[[], int]
"""Makes the children, and counts them. It makes four of each board, legal or not."""


def expanders(clone: Path, boards: NDArray[np.int16]) -> dict[str, Expand]:
    """Its public `expand`, which makes an object of each child; and the bare arrays beneath."""
    # The environment imports its network, which moving tiles does not need.
    unused = dict.fromkeys(["torch", "torch.nn", "utils.pytorch_models"], MagicMock())
    with patch.dict(sys.modules, unused), patch.object(sys, "path", [str(clone), *sys.path]):
        module: Any = import_module("environments.n_puzzle")
    with patch.multiple(
        np, int=int, float=float, create=True
    ):  # names that NumPy has since dropped
        environment = module.NPuzzle(boards.shape[1])
    tiles = boards.reshape(len(boards), -1).astype(np.uint8)
    states = list(map(module.NPuzzleState, tiles))

    def bare() -> int:
        gaps = np.where(tiles == 0)[1]
        return sum(len(environment._move_np(tiles, gaps, way)[0]) for way in range(4))

    return {"`expand`": lambda: sum(map(len, environment.expand(states)[0])), "bare arrays": bare}
