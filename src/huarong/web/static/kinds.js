// "Solve mine": the usual games, whose goal and rules are known, so that one tool enters a board.
// Each kind is a tool as in sketch.js. It has a `blank` draft, and says what a draft `lacks`.

import { plus } from "./paths.js";
import { blankDraft, corner, freeLabel, patchAt, spanned, touches } from "./sketch.js";

const sides = ({ cells }) => [0, 1].map((axis) => new Set(cells.map((cell) => cell[axis])).size);
const withGoal = (pieces, piece, at) => ({ pieces, goal: piece ? [{ ...piece, cells: movedTo(piece.cells, at) }] : [] });

function movedTo(cells, [row, col]) {
  const [top, left] = corner(cells, Math.min);
  return cells.map((cell) => plus(cell, [row - top, col - left]));
}

/** The pieces once a block is drawn over others; or once one is tapped, and so taken off. */
function afterStroke(draft, cells) {
  const others = draft.pieces.filter((piece) => !touches(piece, cells));
  return cells.length === 1 && patchAt(draft.pieces, cells[0]) ? others : [...others, { label: freeLabel(draft), cells }];
}

const klotski = {
  name: "My Klotski",
  blank: blankDraft(5, 4),
  metric: "move",
  cells: spanned,
  help: "Drag from corner to corner of each block, or tap for a small square. Tap a block to take it off.",
  lacks: (draft) => !draft.goal.length && "Draw the big square, which must get out at the bottom.",
  apply(draft, cells) {
    const pieces = afterStroke(draft, cells);
    const squares = pieces.filter((piece) => String(sides(piece)) === "2,2");
    return squares.length > 1 ? "There is one big square; tap the other to take it off." : withGoal(pieces, squares[0], [3, 1]);
  },
};

const EXIT_ROW = 2;
const unblock = {
  name: "My Unblock Me",
  blank: { ...blankDraft(6, 6), axis: true },
  cells: spanned,
  help: "Drag from end to end of each block or car, with the exit on the right. Tap a block to take it off.",
  lacks: (draft) => !draft.goal.length && "Draw the red block, which lies along the third row.",
  apply(draft, cells) {
    const pieces = afterStroke(draft, cells);
    if (pieces.some((piece) => sides(piece).filter((side) => side > 1).length !== 1)) return "A block is a line of two or more cells.";
    // Of two in that row, the left one could never pass the other.
    const inLane = pieces.filter((piece) => piece.cells.every(([row]) => row === EXIT_ROW));
    const [red] = inLane.toSorted((a, b) => b.cells[0][1] - a.cells[0][1]);
    return withGoal(pieces, red, red && [EXIT_ROW, draft.width - red.cells.length]);
  },
};

function tiles(side) {
  const numbers = Array.from({ length: side * side - 1 }, (_, index) => String(index + 1));
  const goal = numbers.map((label, index) => ({ label, cells: [[Math.floor(index / side), index % side]] }));
  const next = (pieces) => numbers.find((number) => !pieces.some(({ label }) => label === number));
  return {
    name: `My ${numbers.length} puzzle`,
    blank: blankDraft(side, side),
    cells: (draft, stroke) => stroke.slice(-1),
    help: "Tap where each tile is, from 1 up. Tap a tile to take it off.",
    lacks: (draft) => next(draft.pieces) && `Tap where ${next(draft.pieces)} is.`,
    apply(draft, cells) {
      const others = draft.pieces.filter((piece) => !touches(piece, cells));
      if (others.length < draft.pieces.length) return { pieces: others, goal: [] };
      if (!next(others)) return "That cell is the gap.";
      const pieces = [...others, { label: next(others), cells }];
      return { pieces, goal: next(pieces) ? [] : goal };
    },
  };
}

export const KINDS = { klotski, unblock, "8": tiles(3), "15": tiles(4), "24": tiles(5) };
