"""Each built-in heuristic and each term of the lab, in plain words, for the CLI and the page."""

HEURISTICS = {
    "zero": "Always 0. With it, A* takes the positions in order of their distance from the start.",
    "misplaced": "The number of goal pieces that are out of place.",
    "manhattan": "The rows and columns between each goal piece and its place. It can be too high "
    "where one move takes a piece several cells.",
    "linear-conflict": "Manhattan distance, plus 2 for each tile that must leave its row or column "
    "to let others by.",
    "blocking": "In Rush Hour, 1 for the red car, plus the cars in its way.",
    "gap": "Manhattan distance, plus 1 if the 2x2 must still go down and a cell just under it is "
    "filled.",
    "gap-literal": "gap as it was first written, which adds its 1 even when the 2x2 is at the "
    "bottom.",
    "goal-blockers": "Manhattan distance, plus 1 for each horizontal domino in the last two rows, "
    "and for each single or vertical domino that begins in the goal square.",
    "goal-occupied": "Manhattan distance, plus 1 if another piece covers any of the goal square.",
    "corridor": "Manhattan distance, plus 1 for each filled cell under the 2x2. If the 2x2 is at a "
    "side, also 1 for each piece in the far column of the goal square.",
    "corridor-literal": "corridor as it was first written, which counts cells in the far column, "
    "though one step of a domino can clear two.",
    "adjacent": "Manhattan distance, plus 1 for each piece that touches the bottom of the 2x2, or "
    "3 for a horizontal domino under a central 2x2. At a side, also 1 for each piece beside it.",
    "route": "The distance in an easier game, where singles and vertical dominoes can pass each "
    "other in a column.",
    "pattern": "The true distance in a smaller puzzle, with only some of the pieces. It is looked "
    "up in a table, the pattern database.",
    "exact": "The true distance itself, from a search of every position. No heuristic does better.",
}

TERMS = {
    "heuristic": "A quick estimate, h, of how far a position is from the goal.",
    "true distance": "The length of a shortest solution from a position.",
    "admissible": "Never above the true distance. With such a heuristic, A* finds a shortest "
    "solution.",
    "consistent": "No move lowers h by more than 1. A* then reaches each position by a shortest "
    "way first, and never expands it again.",
    "dominates": "Is never below another heuristic, and is above it somewhere.",
    "edge": "One move, from one position to another.",
    "g": "The length of the shortest way that A* has found from the start to a position.",
    "h": "The heuristic's estimate of the way from a position to the goal.",
    "f": "g + h, which estimates the shortest solution through a position. A* always expands a "
    "position with the least f.",
    "frontier": "The positions that A* has found, and has yet to expand.",
    "expanded": "To expand a position is to try each move from it. The count of expansions "
    "measures the work of A*.",
    "reopened": "Expanded again, because A* found a shorter way there. This wasted work is the "
    "cost of an inconsistent heuristic.",
    "length": "How long a solution A* returns. It can be longer than the shortest only if the "
    "heuristic is not admissible.",
    "saving": "The share of the first heuristic's expansions that this one avoids.",
    "slack": "The true distance less h. In any group of positions, h can rise by the least slack "
    "and stay admissible.",
    "feature": "A number that describes a position, such as how many singles are above the 2x2.",
}
