"""From a puzzle to text."""

from huarong.formats import registry
from huarong.formats.puzzles import native_writer
from huarong.formats.puzzles.pieces import parted_labels
from huarong.puzzle import InputError, Puzzle, choose


def write(puzzle: Puzzle, format: str = "native") -> str:
    """The text of a file that reads back as the same puzzle, perhaps under other labels."""
    format = choose("format", format, registry.FORMATS)
    if format == "native":
        return native_writer.write(puzzle)
    try:
        if format not in registry.WRITTEN:
            raise InputError("it keeps the goal in a second file")
        for label, rule in puzzle.piece_rules.items():
            raise InputError(f"it has no way to say that {label!r} is {rule}")
        for label in parted_labels(puzzle.start.pieces):
            raise InputError(f"it has no way to say that {label!r} is one piece in separate parts")
        return str(registry.module(format).write(puzzle))
    except InputError as error:
        raise InputError(f"{format} cannot hold this puzzle: {error.cause}") from None


def to_text(puzzle: Puzzle) -> str:
    """One line that `parse`, and any command, reads as this puzzle. The name is left out."""
    return native_writer.write_line(puzzle)
