"""A goal of many pieces, met a few places at a time, as people solve the fifteen puzzle."""

from array import array
from typing import NamedTuple

from huarong.engine.keys import Keys
from huarong.puzzle import Cell
from huarong.search.beams.beam import Beam
from huarong.search.beams.evaluator import Spots, WorkMeter
from huarong.search.beams.evaluators import GoalDistance, Obstruction

TRIES = 4  # at one stage, each with a beam four times as wide
MOVABLE_WITHIN = 2  # pieces that are home may stir if they are this near to the stage's places
MOST_IDLE_LAYERS = 300  # with no better score, before a try is given up


class Staging(NamedTuple):
    places_per_stage: int
    """The most places in one stage."""
    last_places: int
    """So many places are left for the last stage."""
    weight: int
    """Of a step of a piece that is due."""
    later_weight: int
    """Of a step of one that is not."""
    square_weight: int
    gap_weight: int
    """These two are as in `GoalDistance`."""


class Stages:
    """The places that are `done` stay filled at the end of every later stage."""

    def __init__(self, evaluator: GoalDistance, staging: Staging, meter: WorkMeter) -> None:
        self.evaluator, self.staging, self.spots = evaluator, staging, evaluator.spots
        self.groups = self.spots.encoding.groups
        self.beam = Beam(evaluator, meter)
        self.done: list[int] = []

    def extend(self, path: Keys, lines: list[list[int]], width: int, longest: int) -> bool:
        """Lead the path on to a goal, in at most `longest` moves in all."""
        evaluator, staging = self.evaluator, self.staging
        kinds: dict[object, int] = {}
        for number, group in enumerate(self.groups):
            evaluator.set_signature(
                number, len(self.groups) + kinds.setdefault(group.kind[0], len(kinds))
            )
        homes = homes_of(self.spots)
        for spot in homes:
            evaluator.wanted[spot] = False
        self._aim(homes, staging.later_weight)

        for line in lines:
            if len(homes) - len(self.done) <= staging.last_places:
                break
            for first in range(0, len(line), staging.places_per_stage):
                places = line[first : first + staging.places_per_stage]
                evaluator.needed = len(self.done) + len(places)
                if not self._fill(places, path, width, longest):
                    return False
        for number in range(len(self.groups)):
            evaluator.set_signature(number, number)
        evaluator.needed = self.spots.encoding.places_to_fill
        rest = sorted(set(homes).difference(self.done))
        return not rest or self._fill(rest, path, width, longest)

    def _fill(self, places: list[int], path: Keys, width: int, longest: int) -> bool:
        """Each try is wider than the last, and may disturb more of what is done."""
        evaluator = self.evaluator
        numbers = sorted({self.spots.group[spot] for spot in places})
        for spot in places:
            evaluator.wanted[spot] = True
        for number in numbers:
            evaluator.set_signature(number, number)
        self._aim(places, self.staging.weight)
        due = [self.groups[number] for number in numbers]
        slots = [group.first_slot + rank for group in due for rank in range(len(group.pieces))]
        evaluator.due_slots, evaluator.gap_weight = (
            memoryview(array("i", slots)),
            self.staging.gap_weight,
        )
        if isinstance(evaluator, Obstruction):
            evaluator.lead(self.spots.group[max(places, key=self.spots.size.__getitem__)])
        is_whole = not self.done and evaluator.needed == self.spots.encoding.places_to_fill
        distances = [min([self.spots.apart(spot, place) for place in places]) for spot in self.done]
        for tried in range(1 if is_whole else TRIES):
            for spot, distance in zip(self.done, distances, strict=True):
                evaluator.is_frozen[spot] = distance > MOVABLE_WITHIN << tried and tried < TRIES - 1
            if self.beam.extend(
                path, width << 2 * tried, longest + 1 - len(path), MOST_IDLE_LAYERS
            ):
                self.done += places
                return True
        return False

    def _aim(self, places: list[int], weight: int) -> None:
        by_group: dict[int, list[int]] = {}
        for spot in places:
            by_group.setdefault(self.spots.group[spot], []).append(spot)
        for homes in by_group.values():
            self.evaluator.aim(homes, weight, self.staging.square_weight)


def homes_of(spots: Spots) -> list[int]:
    groups = spots.encoding.groups
    return [spots.at(number, goal) for number, group in enumerate(groups) for goal in group.goals]


def lines_from_edges(spots: Spots, flips: int) -> list[list[int]]:
    """The places that must be filled, line by line from the board's edges toward the cells that the
    goal leaves free. What remains stays nearly square. The bits of `flips` break ties."""
    encoding, board = spots.encoding, spots.encoding.puzzle.start
    owner: dict[Cell, int] = {}
    for spot in homes_of(spots):
        group = encoding.groups[spots.group[spot]]
        if not encoding.puzzle.has_choice_of_places(group.kind):
            owner |= dict.fromkeys(group.pieces[0].at(spots.row[spot], spots.col[spot]).cells, spot)
    rows, cols = list(range(board.height)), list(range(board.width))
    lines: list[list[int]] = []
    taken: set[int] = set()
    while rows and cols:
        across = [(rows, end, [(rows[end], col) for col in cols]) for end in (0, -1)]
        down = [(cols, end, [(row, cols[end]) for row in rows]) for end in (0, -1)]
        sides = across + down if flips >> len(lines) % 32 & 1 else down + across

        def preference(side: tuple[list[int], int, list[Cell]]) -> tuple[int, int]:
            return -len(side[0]), sum(c not in owner and c not in board.walls for c in side[2])

        span, end, cells = min(sides, key=preference)
        span.pop(end)
        lines.append(
            [s for s in dict.fromkeys(owner[c] for c in cells if c in owner) if s not in taken]
        )
        taken.update(lines[-1])
    return lines
