"""Our side: the library, called cold, and the installed command."""

import shutil
import sysconfig
from typing import Any

import huarong
from bench.timing import Failed, Run, Side, timed
from huarong.search.result import Result

CLASSIC = "BAAC\nBAAC\nDEEF\nDGHF\nI..J"


def solve(text: str, **settings: Any) -> Result:
    """From text to the list of moves, with nothing kept from an earlier solve."""
    result = huarong.solve(huarong.parse(text), **settings)
    if result.status == "gave_up":
        raise Failed(f"huarong gave up: {result.reason}")
    return result


def cold(text: str, **settings: Any) -> Side:
    """A side whose answer is the solution's length, or None if there is no solution."""

    def side() -> Run:
        return timed(lambda: solve(text, **settings).length)

    return side


def command(*arguments: str) -> list[str]:
    """The `huarong` of this environment, whether or not it is on the PATH."""
    program = shutil.which("huarong", path=sysconfig.get_path("scripts"))
    if program is None:
        raise Failed("the `huarong` command is not installed beside this Python")
    return [program, *arguments]
