"""Rectangles of tiles, and plain twins of what the fast code does with them. 0 is the gap."""

from collections import deque
from math import inf

from huarong import Board, Piece, Puzzle

WAYS = (-1, 0), (0, -1), (0, 1), (1, 0)
KORF_1 = 14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3
KORF_12 = 14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15
KORF_79 = 0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15


def tiles(start, width=4, goal=None):
    def pieces(cells):
        return tuple(Piece.covering(str(t), [divmod(at, width)]) for at, t in enumerate(cells) if t)

    board = Board(len(start) // width, width, pieces(start))
    return Puzzle(board, pieces(goal or range(len(start))))


def beside(cell, height, width):
    row, col = divmod(cell, width)
    places = [(row + down, col + right) for down, right in WAYS]
    return [row * width + col for row, col in places if 0 <= row < height and 0 <= col < width]


def slid(cells, cell):
    return tuple(0 if at == cell else tile or cells[cell] for at, tile in enumerate(cells))


def scrambled(random, height, width, steps):
    """A start, and a goal with its gap anywhere."""
    goal = tuple(random.sample(range(height * width), height * width))
    return walked(random, goal, width, steps), goal


def walked(random, cells, width, steps):
    height, last = len(cells) // width, None
    for _ in range(steps):
        gap = cells.index(0)
        cells = slid(cells, random.choice([c for c in beside(gap, height, width) if c != last]))
        last = gap
    return cells


def manhattan(cells, goal, width):
    places = [(divmod(at, width), divmod(goal.index(t), width)) for at, t in enumerate(cells) if t]
    return sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in places)


def textbook_idastar(start, goal, width, h):
    """The length, and for each bound the nodes expanded and generated."""
    iterations = []

    def search(cells, g, last):
        if g + h(cells) > iterations[-1][0]:
            return g + h(cells)
        if cells == goal:
            return -g - 1
        iterations[-1][1] += 1
        gap, least = cells.index(0), inf
        for cell in beside(gap, len(cells) // width, width):
            if cell != last and least >= 0:
                iterations[-1][2] += 1
                least = min(least, search(slid(cells, cell), g + 1, gap))
        return least

    bound = h(start)
    while bound >= 0:
        iterations.append([bound, 0, 0])
        bound = search(start, 0, None)
    return -bound - 1, list(map(tuple, iterations))


def pattern_distances(goal, width, kept, has_gap):
    """A function of a board: the fewest moves of the kept tiles that take them to the goal."""
    height = len(goal) // width

    def state(cells):
        return tuple(map(cells.index, kept)), cells.index(0) if has_gap else None

    found, waiting = {}, deque([(state(goal), 0)])
    while waiting:
        (places, gap), distance = waiting.popleft()
        if (places, gap) in found:
            continue
        found[places, gap] = distance
        for free in [gap] if has_gap else set(range(len(goal))).difference(places):
            for cell in beside(free, height, width):
                moved = tuple(free if at == cell else at for at in places)
                if cell in places:
                    waiting.append(((moved, cell if has_gap else None), distance + 1))
                elif has_gap:
                    waiting.appendleft(((places, cell), distance))
    return lambda cells: found[state(cells)]
