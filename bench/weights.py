"""Fit the weights by which a beam ranks positions of blocks: `python -m bench.weights SECONDS`.

This is an evolution strategy. Each generation tries variations of the weights on one new puzzle,
and moves toward those that give the shorter solutions.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from os import process_cpu_count
from random import Random
from statistics import geometric_mean
from string import ascii_uppercase
from time import perf_counter

import click

import huarong
from huarong.engine.encoding import Encoding
from huarong.puzzle import SINGLE, SQUARE, TALL, WIDE, Board, Piece, Puzzle
from huarong.runtime.memory import Budget
from huarong.search.beams import finding
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.search.beams.evaluators import Weights
from huarong.search.beams.finding import varied

WIDTH, LONGEST = 3000, 450  # of each beam, and of a solution
POPULATION, SPREAD, RATE = 12, 0.35, 0.4
SCRAMBLE = 3000  # moves
CORNERS = [((0, 0), (0, 1), (1, 0)), ((0, 0), (0, 1), (1, 1)), ((0, 0), (1, 0), (1, 1))]
SHAPES = [SQUARE, TALL, TALL, WIDE, WIDE, ((0, 0), (0, 1), (0, 2)), *CORNERS]


@click.command()
@click.argument("seconds", type=float)
def main(seconds: float) -> None:
    weights, random, end = Weights(), Random(0), perf_counter() + seconds
    history: list[Weights] = []
    with ThreadPoolExecutor(process_cpu_count()) as pool:
        for puzzle in puzzles(random):
            steps = [[random.gauss(0, SPREAD) for _ in weights] for _ in range(POPULATION // 2)]
            steps += [[-part for part in step] for step in steps]
            lengths = list(pool.map(partial(length, puzzle), [varied(weights, s) for s in steps]))
            # A step counts by how many others it beat, less how many beat it.
            gains = [sum((other > one) - (other < one) for other in lengths) for one in lengths]
            for step, gain in zip(steps, gains, strict=True):
                weights = varied(weights, [RATE * part * 3 * gain / POPULATION**2 for part in step])
            history.append(weights)
            click.echo(f"{min(lengths)} to {max(lengths)} moves")
            if perf_counter() > end:
                break
    # Each puzzle pulls its own way, so the later generations are averaged.
    later = zip(*history[len(history) // 2 :], strict=True)
    click.echo(Weights._make(round(geometric_mean(values), 2) for values in later))


def length(puzzle: Puzzle, weights: Weights) -> int:
    encoding, meter = Encoding(puzzle, "move"), WorkMeter(Budget(), lambda: None)
    path = encoding.pack(puzzle.start.pieces)
    settings = finding.random_settings(Random(0))._replace(weights=weights)
    found = finding.find(Spots(encoding), path, settings, WIDTH, LONGEST, 0, meter)
    return LONGEST if found is None else len(found) - 1


def puzzles(random: Random) -> Iterator[Puzzle]:
    """In turn, a scrambled giant of the catalogue, and a random crowd that a beam can solve."""
    for name in cycle(["climb-pro-24", "climb-pro-24", "climb-15-d47"]):
        yield scrambled(huarong.load(name), random)
        while not 40 < length(puzzle := crowd(random), Weights()) < LONGEST:
            pass
        yield puzzle


def scrambled(puzzle: Puzzle, random: Random) -> Puzzle:
    for _ in range(SCRAMBLE):
        move = random.choice(huarong.legal_moves(puzzle, "move"))
        puzzle = puzzle.starting_from(puzzle.start.after(move))
    return puzzle.in_reading_order()


def crowd(random: Random) -> Puzzle:
    """A square must cross the board, with three to five cells empty."""
    height, width = random.randint(7, 9), random.randint(5, 7)
    board = Board(height, width, (Piece.covering("A", SQUARE).at(height - 2, width - 2),))
    singles, empty = random.randint(3, 6), random.randint(3, 5)
    for label in ascii_uppercase[1:]:
        free = set(board.blanks)
        if len(free) <= empty:
            break
        shapes = random.sample(SHAPES, len(SHAPES)) if len(free) > empty + singles + 3 else []
        options = (Piece.covering(label, s).at(*c) for c in sorted(free) for s in [*shapes, SINGLE])
        fitting = next(piece for piece in options if free.issuperset(piece.cells))
        board = board.with_pieces((*board.pieces, fitting))
    return Puzzle(board, (Piece.covering("A", SQUARE),)).in_reading_order()


if __name__ == "__main__":
    main()
