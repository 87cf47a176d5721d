// What each of the editor's tools does to a draft. A stroke is the cells that were dragged over.

import { among, minus, plus } from "./paths.js";

const touches = (patch, cells) => patch.cells.some((cell) => among(cells, cell));
const without = (cells, others) => cells.filter((cell) => !among(others, cell));
const pieceAt = (draft, cell) => draft.pieces.find((piece) => among(piece.cells, cell));
const fits = (draft, [row, col]) => row >= 0 && row < draft.height && col >= 0 && col < draft.width;

export function draftOf({ height, width, pieces, goal, walls, gates, axis, match_shape }) {
  const patches = (list) => list.map(({ label, cells }) => ({ label, cells }));
  return { height, width, pieces: patches(pieces), goal: patches(goal), walls, gates, axis, match_shape };
}

export function resized(draft, size) {
  const next = { ...draft, ...size };
  const isInside = (cell) => fits(next, cell);
  return {
    ...keeping(next, (piece) => piece.cells.every(isInside), (place) => place.cells.every(isInside)),
    walls: draft.walls.filter(isInside),
    gates: draft.gates.filter(isInside),
  };
}

/** A piece that goes takes its goal along. */
function keeping(draft, keepsPiece, keepsPlace = () => true) {
  const pieces = draft.pieces.filter(keepsPiece);
  const has = (list, { label }) => list.some((piece) => piece.label === label);
  const isOrphan = (place) => has(draft.pieces, place) && !has(pieces, place);
  return { ...draft, pieces, goal: draft.goal.filter((place) => keepsPlace(place) && !isOrphan(place)) };
}

function freeLabel(draft) {
  const used = new Set([...draft.pieces, ...draft.goal].map((patch) => patch.label));
  const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
  for (let n = 0; ; n++) if (!used.has(letters(n))) return letters(n);
}

/** The cells of the piece where the stroke began, carried along it; none if they leave the floor. */
function carried(draft, stroke) {
  const shift = minus(stroke.at(-1), stroke[0]);
  const cells = pieceAt(draft, stroke[0])?.cells.map((cell) => plus(cell, shift)) ?? [];
  return cells.every((cell) => fits(draft, cell) && !among(draft.walls, cell)) ? cells : [];
}

function drawPiece(draft, cells) {
  const rest = keeping(draft, (piece) => !touches(piece, cells));
  const pieces = [...rest.pieces, { label: freeLabel(rest), cells }];
  return { ...rest, pieces, walls: without(draft.walls, cells) };
}

function movePiece(draft, cells, [from]) {
  const moved = pieceAt(draft, from);
  if (draft.pieces.some((piece) => piece !== moved && touches(piece, cells))) return draft;
  return { ...draft, pieces: draft.pieces.map((piece) => (piece === moved ? { ...piece, cells } : piece)) };
}

function setGoal(draft, cells, stroke) {
  const { label } = pieceAt(draft, stroke[0]);
  const isShared = draft.pieces.filter((piece) => piece.label === label).length > 1;
  const others = draft.goal.filter((place) => isShared || place.label !== label);
  if (stroke.length === 1 && others.length < draft.goal.length) return { ...draft, goal: others };
  return { ...draft, goal: [...others.filter((place) => !touches(place, cells)), { label, cells }] };
}

function drawWalls(draft, cells) {
  if (among(draft.walls, cells[0])) return { ...draft, walls: without(draft.walls, cells) };
  const isClear = (patch) => !touches(patch, cells);
  const walls = [...without(draft.walls, cells), ...cells];
  return { ...keeping(draft, isClear, isClear), walls, gates: without(draft.gates, cells) };
}

function drawGates(draft, cells) {
  const gates = without(draft.gates, cells);
  if (among(draft.gates, cells[0])) return { ...draft, gates };
  return { ...draft, gates: [...gates, ...cells], walls: without(draft.walls, cells) };
}

function erase(draft, cells) {
  const bare = cells.filter((cell) => !pieceAt(draft, cell));
  const rest = keeping(draft, (piece) => !touches(piece, cells), (place) => !touches(place, bare));
  return { ...rest, walls: without(draft.walls, cells), gates: without(draft.gates, bare) };
}

const covered = (draft, stroke) => stroke.filter((cell, index) => !among(stroke.slice(0, index), cell));

/** `cells` gives what a stroke is about, to light up as it is drawn; `apply` gives the new draft. */
export const TOOLS = {
  piece: { cells: covered, apply: drawPiece, help: "Drag across cells to draw a piece of any shape, or tap for a single." },
  move: { cells: carried, apply: movePiece, help: "Drag a piece to any free place, over whatever is in the way." },
  goal: { cells: carried, apply: setGoal, help: "Drag a piece to where it must end. Tap it to drop its goal, or to set it in place." },
  wall: { cells: covered, apply: drawWalls, help: "Drag to build walls. Start on a wall to take them down." },
  gate: { cells: covered, apply: drawGates, help: "Drag to lay gates: cells that only goal pieces may enter." },
  erase: { cells: covered, apply: erase, help: "Drag over pieces, walls, gates and goals to remove them." },
};
