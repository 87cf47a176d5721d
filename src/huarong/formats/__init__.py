"""Every format, in and out, and the catalogue."""

lazy import huarong.formats.catalogue as catalogue
lazy from huarong.formats.collection import split
lazy from huarong.formats.csc384 import GoalMismatchError, course_solution
lazy from huarong.formats.reading import load, parse
lazy from huarong.formats.registry import FORMATS, WRITTEN, to_text, write
lazy from huarong.formats.solutions.writing import (
    car_moves,
    gap_directions,
    in_words,
    move_list,
    tiles_moved,
)

__all__ = [
    "FORMATS",
    "WRITTEN",
    "GoalMismatchError",
    "car_moves",
    "catalogue",
    "course_solution",
    "gap_directions",
    "in_words",
    "load",
    "move_list",
    "parse",
    "split",
    "tiles_moved",
    "to_text",
    "write",
]
