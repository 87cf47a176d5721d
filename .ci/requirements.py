"""Print what the tests of an installed huarong need, in the `lowest` or `latest` versions."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = [listed for name, listed in project["optional-dependencies"].items() if name != "dev"]
needed = [one for listed in (project["dependencies"], *extras) for one in listed]
needed = [one for one in needed if not one.startswith("huarong")]
if sys.argv[1] == "lowest":
    needed = [one.replace(">=", "==") for one in needed]
needed += ["httpx", "hypothesis", "networkx", "playwright"]
needed += ["pytest", "pytest-timeout", "pytest-xdist"]
print(*needed, sep="\n")
