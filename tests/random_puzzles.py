"""Seeded random puzzles, small enough for the oracle."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from string import ascii_uppercase

import naive

from huarong.puzzle import SINGLE, SQUARE, TALL, WIDE, Board, Piece, Puzzle


def random_puzzle(random, most_positions=300):
    """Any shapes, walls, gates, rules and goals. Some are symmetric, and some unsolvable."""
    puzzle, state = _puzzle_and_next_state(random.getstate(), most_positions)
    random.setstate(state)
    return replace(puzzle)


@cache
def _puzzle_and_next_state(state, most_positions):
    """Many tests use the same seeds, and the oracle is slow to find a puzzle of the right size."""
    random = Random()
    random.setstate(state)
    while True:
        puzzle = _any_puzzle(random)
        found = islice(naive.spread(puzzle, [puzzle.start], "step"), most_positions + 1)
        boards = [board for board, _ in found]
        if 4 < len(boards) <= most_positions:
            return _with_goal(random, puzzle, boards), random.getstate()


def _any_puzzle(random):
    height, width = random.choice([(1, 7), (6, 1), (2, 4), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)])
    cells = [(row, col) for row in range(height) for col in range(width)]
    walls, gates = (set(random.sample(cells, random.choice([0, 0, 0, 1]))) for _ in range(2))
    free = [cell for cell in cells if cell not in walls | gates]
    blanks = random.randint(1, 4)
    pieces = []
    while not pieces or len(free) > blanks:
        body = [free.pop(random.randrange(len(free)))]
        has_parts = random.random() < 0.08
        for _ in range(random.choice([0, 0, 0, 1, 1, 1, 2, 3])):
            beside = [
                a for a in free if any(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for b in body)
            ]
            if choices := free if has_parts else beside:
                body.append(random.choice(choices))
                free.remove(body[-1])
        pieces.append(Piece.covering(ascii_uppercase[len(pieces)], body))
    if random.random() < 0.2:
        pieces = _sharing_labels(random, pieces)
    board = Board(height, width, tuple(pieces), frozenset(walls), frozenset(gates - walls))
    goal = random.sample(pieces, min(len(pieces), random.choice([1, 1, 1, 2, 3, 99])))
    puzzle = Puzzle(board, tuple(goal), random.random() < 0.2, random.random() < 0.3)
    return _with_piece_rules(random, puzzle) if random.random() < 0.3 else puzzle


def _with_piece_rules(random, puzzle):
    """Where the goal matches by shape, its pieces of one shape must have one rule."""
    matched = {place.shape for place in puzzle.goal if puzzle.match_shape}
    drawn, rules = {}, {}
    for piece in puzzle.start.pieces:
        rule = random.choice(["horizontal", "vertical", "pinned", *[None] * 5])
        if rule := drawn.setdefault(piece.shape if piece.shape in matched else piece.label, rule):
            rules[piece.label] = rule
    return replace(puzzle, piece_rules=rules)


def _covering_a_gate(puzzle):
    """The goal of `cover:`, if the first goal piece has a place over the gate."""
    board, piece = puzzle.start, puzzle.goal[0]
    [(gate_row, gate_col)] = board.gates
    floor = {(row, col) for row in range(board.height) for col in range(board.width)} - board.walls
    places = [piece.at(gate_row - row, gate_col - col) for row, col in piece.shape]
    places = sorted(place for place in places if floor.issuperset(place.cells))
    return replace(puzzle, goal=tuple(places)) if places else None


def _sharing_labels(random, pieces):
    """Give some of the singles one label, as `singles:` does."""
    return [
        piece._replace(label="x") if piece.shape == SINGLE and random.random() < 0.7 else piece
        for piece in pieces
    ]


def _with_goal(random, puzzle, boards):
    if puzzle.start.gates and random.random() < 0.6 and (cover := _covering_a_gate(puzzle)):
        return cover
    far = random.choice(boards[len(boards) // 2 :])
    goal = [far.pieces[puzzle.start.pieces.index(place)] for place in puzzle.goal]
    if random.random() < 0.25:
        # Turned upside down, the goal may or may not be within reach.
        turned = [p.at(far.height - p.height - p.row, far.width - p.width - p.col) for p in goal]
        cells = [cell for place in turned for cell in place.cells]
        if len(set(cells) - far.walls) == len(cells):
            goal = turned
    return replace(puzzle, goal=tuple(goal))


def random_jam(random):
    """Rectangles in lanes, some of them side by side, among walls and pinned pieces."""
    height, width = random.randint(2, 7), random.randint(3, 8)
    free = {(row, col) for row in range(height) for col in range(width)}
    walls = frozenset(random.sample(sorted(free), random.randint(0, 2)))
    free -= walls
    pieces, rules = [], {}
    for label in ascii_uppercase:
        rows, cols = random.choice([(1, 1), (1, 2), (1, 2), (2, 1), (2, 1), (1, 3), (3, 1), (2, 2)])
        top, left = random.randrange(height), random.randrange(width)
        body = {(top + row, left + col) for row in range(rows) for col in range(cols)}
        if body <= free:
            free -= body
            pieces.append(Piece.covering(label, body))
            rules[label] = random.choice(["horizontal", "vertical"] * 4 + ["pinned"])
    if not pieces:
        return random_jam(random)
    return Puzzle(Board(height, width, tuple(pieces), walls), (pieces[0],), piece_rules=rules)


def embedded(puzzle, height, width, top, left):
    """The same puzzle, walled in on a larger board."""

    def shifted(cells):
        return frozenset((row + top, col + left) for row, col in cells)

    def moved(pieces):
        return tuple(piece.at(piece.row + top, piece.col + left) for piece in pieces)

    old = puzzle.start
    floor = {(row, col) for row in range(old.height) for col in range(old.width)} - old.walls
    walls = frozenset((row, col) for row in range(height) for col in range(width)) - shifted(floor)
    board = Board(height, width, moved(old.pieces), walls, shifted(old.gates))
    return replace(puzzle, start=board, goal=moved(puzzle.goal))


def large_puzzle(random):
    """Too large to search: keys of several words. Half of them have mirror symmetry."""
    height, half = random.randint(4, 11), random.randint(2, 6)
    is_symmetric = random.random() < 0.5
    free = {(row, col) for row in range(height) for col in range(half)}
    bodies = []
    for _ in range(random.randint(3, height * half)):
        shape = random.choice([SINGLE, SINGLE, WIDE, TALL, SQUARE, ((0, 0), (1, 0), (1, 1))])
        top, left = random.randrange(height), random.randrange(half)
        body = {(top + row, left + col) for row, col in shape}
        if body <= free:
            free -= body
            bodies += [body, {(row, 2 * half - 1 - col) for row, col in body}]
    if not bodies:
        return large_puzzle(random)
    pieces = [Piece.covering(f"p{number}", body) for number, body in enumerate(bodies)]
    goal = pieces[: 2 * random.choice([1, 1, 3, 99]) - (not is_symmetric)]
    board = Board(height, 2 * half, tuple(pieces))
    return Puzzle(board, tuple(goal), axis=random.random() < 0.1, match_shape=random.random() < 0.4)


def meaning(puzzle):
    """The puzzle without its labels: each kind as its pieces and its places."""
    board, kinds = puzzle.start, {}
    for role, pieces in enumerate((board.pieces, puzzle.goal)):
        for piece in pieces:
            ways = "" if role else naive.ways(puzzle, piece)
            kinds.setdefault(puzzle.kind(piece), []).append((role, *piece[1:], ways))
    frame = board.height, board.width, board.walls, board.gates, puzzle.axis
    return frame, sorted(map(sorted, kinds.values()))
