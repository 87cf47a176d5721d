"""The stock features of a puzzle, each as one line of Python about a `board`.

That line is all that defines a feature. `fit` writes it into its file, and also runs it on a board
whose rows and columns are NumPy arrays, to get its value on many positions at once.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from huarong.puzzle import SINGLE, SQUARE, TALL, WIDE, Board, Piece, Puzzle, Shape

NOUNS = {SINGLE: "singles", WIDE: "flats", TALL: "talls", SQUARE: "squares"}
MOST_SHAPES = 4  # that get features of their own; the commonest come first
MOST_LINES = 8  # A board with more rows, or columns, gets no feature for each one.
MOST_PAIRED = 16  # goal pieces, for the features that look at every pair of them


class RowsOrColumns(NamedTuple):
    """So many rows or columns, from the one that the expression `first` gives."""

    first: str
    length: int

    def before(self, start: str) -> str:
        return f"{plus(self.first, self.length - 1)} < {start}"

    def overlaps(self, start: str | int, length: int) -> str:
        least, most = plus(start, 1 - self.length), plus(start, length - 1)
        return f"{self.first} == {most}" if least == most else f"{least} <= {self.first} <= {most}"


def plus(expression: str | int, number: int) -> str:
    if isinstance(expression, int):
        return str(expression + number)
    return f"{expression} {'+' if number > 0 else '-'} {abs(number)}" if number else expression


class StockFeatures:
    """`features` and `setup` map names to expressions. An expression may use earlier names."""

    def __init__(self, puzzles: Sequence[Puzzle]) -> None:
        self._puzzle = puzzle = puzzles[0]
        self._pieces = [piece for each in puzzles for piece in each.start.pieces]
        self.setup: dict[str, str] = {}
        self.features: dict[str, str] = {}
        if len(puzzle.goal) == 1 and self._is_alone(puzzle.goal[0]):
            self._add_for_one_target(puzzle.goal[0])
        elif all(map(self._is_alone, puzzle.goal)) and len(puzzle.goal_kinds) == len(puzzle.goal):
            self._add_for_homes()
        else:
            self._add_for_any_goal()
        self._add_counts()

    def _is_alone(self, place: Piece) -> bool:
        """Is there just one piece that could fill this place?"""
        kinds = list(map(self._puzzle.kind, self._puzzle.start.pieces))
        return kinds.count(self._puzzle.kind(place)) == 1

    def _is_like(self, place: Piece) -> str:
        """A test of `p`. Labels differ from one file to another, so shape is used if it can be."""
        others = [p for p in self._puzzle.start.pieces if p.shape == place.shape]
        if all(self._puzzle.kind(other) == self._puzzle.kind(place) for other in others):
            return self._has_shape(place.shape)
        return f"p.label == {place.label!r}"

    def _has_shape(self, shape: Shape) -> str:
        piece = Piece.covering("", shape)
        size = piece.height, piece.width
        if all(p.shape == shape for p in self._pieces if (p.height, p.width) == size):
            return f"(p.height, p.width) == {size}"
        return f"p.shape == {shape}"

    def _add_for_one_target(self, place: Piece) -> None:
        """Such words as `above` and `level` in a feature's name are about that one goal piece."""
        self.setup["target"] = f"next(p for p in board.pieces if {self._is_like(place)})"
        rows = f"abs({plus('target.row', -place.row)})"
        cols = f"abs({plus('target.col', -place.col)})"
        self.features |= {"manhattan": f"{rows} + {cols}", "rows_to_go": rows, "cols_to_go": cols}
        for noun, each, rows_of, cols_of in self._kinds():
            top, left = rows_of.first, cols_of.first
            is_above, is_left = rows_of.before("target.row"), cols_of.before("target.col")
            is_below = f"{top} >= target.row + {place.height}"
            is_right = f"{left} >= target.col + {place.width}"
            is_level = rows_of.overlaps("target.row", place.height)
            tests = {
                "above": is_above,
                "below": is_below,
                "level": is_level,
                "not_above": is_above.replace("<", ">="),
                "not_below": is_below.replace(">=", "<"),
                "straight_below": f"{is_below} and {cols_of.overlaps('target.col', place.width)}",
                "on_its_left": f"{is_left} and {is_level}",
                "on_its_right": f"{is_right} and {is_level}",
                "on_goal": f"{rows_of.overlaps(place.row, place.height)} and "
                f"{cols_of.overlaps(place.col, place.width)}",
            }
            self.features |= {
                f"{noun}_{name}": f"sum({test} {each})" for name, test in tests.items()
            }
            away = f"abs({top} - target.row) + abs({left} - target.col)"
            self.features[f"{noun}_distance"] = f"sum({away} {each})"

    def _add_for_homes(self) -> None:
        """Each goal piece has a place of its own, as a numbered tile does."""
        labels = {self._puzzle.kind(piece): piece.label for piece in self._puzzle.start.pieces}
        homes = {labels[self._puzzle.kind(p)]: (p.row, p.col) for p in self._puzzle.goal}
        self.setup["HOMES"] = repr(homes)
        self.setup["placed"] = (
            "[(p.row, p.col, *HOMES[p.label]) for p in board.pieces if p.label in HOMES]"
        )
        each = "for row, col, home_row, home_col in placed"
        self.features |= {
            "manhattan": f"sum(abs(row - home_row) + abs(col - home_col) {each})",
            "misplaced": f"sum(row != home_row or col != home_col {each})",
            "rows_to_go": f"sum(abs(row - home_row) {each})",
            "cols_to_go": f"sum(abs(col - home_col) {each})",
            "in_wrong_row": f"sum(row != home_row {each})",
            "in_wrong_col": f"sum(col != home_col {each})",
            "one_step_from_home": f"sum(abs(row - home_row) + abs(col - home_col) == 1 {each})",
        }
        if len(homes) > MOST_PAIRED:
            return
        pairs = "for r, c, hr, hc in placed for r2, c2, hr2, hc2 in placed"
        self.features |= {
            "reversed_in_home_row": f"sum(r == r2 == hr == hr2 and c < c2 and hc > hc2 {pairs})",
            "reversed_in_home_col": f"sum(c == c2 == hc == hc2 and r < r2 and hr > hr2 {pairs})",
            "reversed_left_to_right": f"sum(c < c2 and hc > hc2 {pairs})",
            "reversed_top_to_bottom": f"sum(r < r2 and hr > hr2 {pairs})",
        }
        for label, (row, col) in homes.items():
            away = "abs(row - home_row) + abs(col - home_col)"
            is_it = f"(home_row, home_col) == {row, col}"
            name = label if label.isascii() and label.isalnum() else f"{row}_{col}"
            self.features[f"piece_{name}_to_go"] = f"sum({away} {each} if {is_it})"

    def _add_for_any_goal(self) -> None:
        """Some goal pieces are alike, or have a choice of places."""
        nearest, filled = [], []
        for places in self._puzzle.places.values():
            each = f"for p in board.pieces if {self._is_like(places[0])}"
            cells = [(place.row, place.col) for place in places]
            away = f"abs(p.row - row) + abs(p.col - col) for row, col in {cells}"
            nearest.append(f"sum(min({away}) {each})")
            filled.append(f"sum(min({away}) == 0 {each})")
        self.features["distance_to_places"] = " + ".join(nearest)
        self.features["places_filled"] = " + ".join(filled)

    def _add_counts(self) -> None:
        board = self._puzzle.start
        for noun, each, rows_of, cols_of in self._kinds():
            top, left, last_col = rows_of.first, cols_of.first, board.width - cols_of.length
            self.features[f"{noun}_in_all"] = f"sum(1 {each})"
            self.features[f"{noun}_sum_of_rows"] = f"sum({top} {each})"
            self.features[f"{noun}_sum_of_cols"] = f"sum({left} {each})"
            at_side = f"{left} == 0 or {left} == {last_col}"
            self.features[f"{noun}_in_odd_rows"] = f"sum({top} % 2 {each})"
            lean = f"sum(2 * {left} - {last_col} {each})"
            self.features[f"{noun}_off_centre"] = f"abs({lean})"
            self.features[f"{noun}_at_a_side"] = f"sum({at_side} {each})"
            for row in range(board.height if board.height <= MOST_LINES else 0):
                self.features[f"{noun}_in_row_{row}"] = f"sum({top} == {row} {each})"
                if 1 < row < board.height - 1:
                    self.features[f"{noun}_from_row_{row}_down"] = f"sum({top} >= {row} {each})"
            for col in range(board.width if self._puzzle.axis and board.width <= MOST_LINES else 0):
                self.features[f"{noun}_in_col_{col}"] = f"sum({left} == {col} {each})"

    def _kinds(self) -> Iterator[tuple[str, str, RowsOrColumns, RowsOrColumns]]:
        """For the empty cells, and each shape of piece that has no goal: a noun, a `for` clause
        over them, and the rows and the columns that one covers."""
        yield (
            "empty",
            "for row, col in board.blanks",
            RowsOrColumns("row", 1),
            RowsOrColumns("col", 1),
        )
        goal_kinds, kind = self._puzzle.goal_kinds, self._puzzle.kind
        shapes = Counter(piece.shape for piece in self._pieces if kind(piece) not in goal_kinds)
        for number, (shape, _) in enumerate(shapes.most_common(MOST_SHAPES)):
            height, width = Piece.covering("", shape)[3:5]
            is_box = len(shape) == height * width
            noun = NOUNS.get(shape) or (f"pieces_{height}x{width}" if is_box else f"shape_{number}")
            tests = [self._has_shape(shape)]
            tests += [f"p.label != {p.label!r}" for p in self._puzzle.goal if p.shape == shape]
            self.setup[noun] = f"[p for p in board.pieces if {' and '.join(dict.fromkeys(tests))}]"
            yield (
                noun,
                f"for p in {noun}",
                RowsOrColumns("p.row", height),
                RowsOrColumns("p.col", width),
            )

    def with_setup(self, variables: dict[str, str]) -> dict[str, str]:
        """These expressions, after the part of the set-up that they use."""
        words = set(re.findall(r"\w+", " ".join(variables.values())))
        for name, expression in reversed(self.setup.items()):
            if name in words:
                variables = {name: expression} | variables
                words.update(re.findall(r"\w+", expression))
        return variables

    def values(self, names: Iterable[str], boards: Board) -> Iterator[Any]:
        """Each feature's values, where the rows and columns in `boards` are arrays."""
        known: dict[str, Any] = {
            "board": boards,
            "sum": _sum,
            "min": lambda items: reduce(np.minimum, items),
        }
        for name, expression in self.setup.items():
            known[name] = eval(expression, known)
        for name in names:
            yield eval(_for_arrays(self.features[name]), known)


def _sum(items: Iterable[Any]) -> Any:
    return sum(items, np.int16(0))


class _Elementwise(ast.NodeTransformer):
    """NumPy writes `and` as `&` and `or` as `|`, and cannot chain comparisons."""

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        operator = ast.BitAnd() if isinstance(node.op, ast.And) else ast.BitOr()
        return _joined(operator, [self.visit(value) for value in node.values])

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        return _joined(ast.BitAnd(), [ast.Compare(a, [op], [b]) for a, op, b in links])


def _joined(operator: ast.operator, parts: list[ast.expr]) -> ast.expr:
    return reduce(lambda left, right: ast.BinOp(left, operator, right), parts)


@cache
def _for_arrays(expression: str) -> CodeType:
    tree = _Elementwise().visit(ast.parse(expression, mode="eval"))
    return compile(ast.fix_missing_locations(tree), "<feature>", "eval")
