"""An optimal solver for sliding-block puzzles, and a lab for their heuristics."""

from huarong.puzzle import display as _display
lazy from huarong.batch.solving import solve_all
lazy from huarong.classroom.audit import audit_class
lazy from huarong.classroom.check import check_class
lazy from huarong.classroom.grade import grade
lazy from huarong.formats import load, parse
lazy from huarong.generation.design import design
lazy from huarong.generation.generate import generate
lazy from huarong.heuristics.estimator import estimate, estimator
lazy from huarong.heuristics.specification import Maximum, Pattern, batched, from_course
lazy from huarong.heuristics.user.custom import HeuristicError
lazy from huarong.lab.audit import audit, audit_each
lazy from huarong.lab.check import check
lazy from huarong.lab.compare import compare
lazy from huarong.lab.compare_searches import compare_searches
lazy from huarong.lab.diagnosis import overestimates, slack
lazy from huarong.lab.fitting.features import feature
lazy from huarong.lab.fitting.fit import fit
lazy from huarong.lab.scoring import score
lazy from huarong.puzzle import Board, InputError, Move, Piece, Puzzle
lazy from huarong.render import notebook as _notebook
lazy from huarong.runtime.cache import clear_cache, stored_tables
lazy from huarong.runtime.limits import GaveUp
lazy from huarong.search.result import Result
lazy from huarong.search.shorten import shorten
lazy from huarong.search.solver import legal_moves, solve
lazy from huarong.space.census import census, census_arrays
lazy from huarong.space.explore import Space, explore
lazy from huarong.space.model import Model, model

__all__ = [
    "Board",
    "GaveUp",
    "HeuristicError",
    "InputError",
    "Maximum",
    "Model",
    "Move",
    "Pattern",
    "Piece",
    "Puzzle",
    "Result",
    "Space",
    "audit",
    "audit_class",
    "audit_each",
    "batched",
    "census",
    "census_arrays",
    "check",
    "check_class",
    "clear_cache",
    "compare",
    "compare_searches",
    "design",
    "estimate",
    "estimator",
    "explore",
    "feature",
    "fit",
    "from_course",
    "generate",
    "grade",
    "legal_moves",
    "load",
    "model",
    "overestimates",
    "parse",
    "score",
    "shorten",
    "slack",
    "solve",
    "solve_all",
    "stored_tables",
]
_display.draw = lambda subject: _notebook.draw(subject)
