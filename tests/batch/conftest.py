import pytest
from cli.conftest import folder, huarong, spawn  # noqa: F401

from huarong import generate
from huarong.formats import write


@pytest.fixture(scope="session")
def boards():
    """The lines of a file of 600 puzzles, and their optimal lengths."""
    made = generate(length=(5, 60), count=600, seed=1)
    return [write(puzzle, "one-line") for puzzle in made.puzzles], list(made.lengths)
