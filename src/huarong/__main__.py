"""The entry points of `huarong`, `hrd` and `python -m huarong`."""

import gc
import sys
from importlib import import_module


def huarong() -> None:
    _run("huarong.cli.group")


def hrd() -> None:
    _run("huarong.cli.hrd")


def _run(module: str) -> None:
    try:
        # Imports leave no garbage, so looking for it, now or on the way out, only costs time.
        gc.disable()
        command = import_module(module).main
        gc.freeze()
        gc.enable()
        command()
    except KeyboardInterrupt:  # before the command had its own handling in place
        sys.exit(130)


if __name__ == "__main__":
    huarong()
