// What each of the editor's tools does to a draft. A stroke is the cells that were dragged over.

import { among, minus, plus, same } from "./paths.js";
import { count, list } from "./words.js";

const PIECE_RULES = ["horizontal", "vertical", "pinned"];

const touches = (patch, cells) => patch.cells.some((cell) => among(cells, cell));
const without = (cells, others) => cells.filter((cell) => !among(others, cell));
const patchAt = (patches, cell) => patches.find((patch) => among(patch.cells, cell));
const fits = (draft, [row, col]) => row >= 0 && row < draft.height && col >= 0 && col < draft.width;
const corner = (cells, pick) => [0, 1].map((axis) => pick(...cells.map((cell) => cell[axis])));

function shapeOf({ cells }) {
  const origin = corner(cells, Math.min);
  return String(cells.map((cell) => String(minus(cell, origin))).sort());
}

/** Those of `patches` that the goal cannot tell from this one. */
const alike = (draft, patches, patch) =>
  patches.filter((other) => (draft.match_shape || other.label === patch.label) && shapeOf(other) === shapeOf(patch));

export function draftOf({ height, width, pieces, goal, walls, gates, axis, match_shape, cover, piece_rules }) {
  const patches = (given) => given.map(({ label, cells }) => ({ label, cells }));
  const places = patches(cover ? goal.slice(0, 1) : goal);
  return { height, width, pieces: patches(pieces), goal: places, walls, gates, axis, match_shape, cover, piece_rules };
}

/** The draft with these changes, less what they leave off the board or without a piece. */
export function changed(draft, changes) {
  const next = { ...draft, ...changes };
  const isInside = (cell) => fits(next, cell);
  const pieces = next.pieces.filter((piece) => piece.cells.every(isInside));
  const places = next.goal.filter((place) => place.cells.every(isInside));
  const isOwned = (place) => pieces.some((piece) => piece.label === place.label);
  const byClaim = [...places.filter(isOwned), ...places.filter((place) => !isOwned(place))];
  const goal = places.filter((place) => alike(next, byClaim, place).indexOf(place) < alike(next, pieces, place).length);
  const piece_rules = Object.fromEntries(Object.entries(next.piece_rules).filter(([label]) => isOwned({ label })));
  return { ...next, pieces, goal, piece_rules, walls: next.walls.filter(isInside), gates: next.gates.filter(isInside) };
}

/** What an edit took away, in words; "" if nothing. */
export function removed(before, after) {
  const gone = (part) => {
    const labels = before[part].map(({ label }) => label);
    for (const { label } of after[part]) if (labels.includes(label)) labels.splice(labels.indexOf(label), 1);
    return labels;
  };
  const named = (labels, one, several) => {
    if (labels.length > 6) return `${several} ${labels.slice(0, 5).join(", ")} and ${labels.length - 5} more`;
    return labels.length && `${labels.length === 1 ? one : several} ${list(labels)}`;
  };
  const counted = (part, noun) => {
    const cells = without(before[part], after[part]);
    return cells.length && count(cells.length, noun);
  };
  const parts = [
    named(gone("pieces"), "piece", "pieces"),
    named(gone("goal"), "the goal of", "the goals of"),
    counted("walls", "wall"),
    counted("gates", "gate"),
    before.cover && !after.cover && "the goal of covering the gates",
  ];
  return parts.filter(Boolean).join("; ");
}

function freeLabel(draft) {
  const used = new Set([...draft.pieces, ...draft.goal].map((patch) => patch.label));
  const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
  for (let n = 0; ; n++) if (!used.has(letters(n))) return letters(n);
}

const covered = (draft, stroke) => stroke.filter((cell, index) => !among(stroke.slice(0, index), cell));

function spanned(draft, stroke) {
  const [[top, left], [bottom, right]] = [Math.min, Math.max].map((pick) => corner([stroke[0], stroke.at(-1)], pick));
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
  return range(top, bottom).flatMap((row) => range(left, right).map((col) => [row, col]));
}

/** The patch's cells, carried along the stroke as far as the board's edge allows. */
function carried(draft, stroke, patch) {
  if (!patch) return [];
  const [first, last] = [corner(patch.cells, Math.min), corner(patch.cells, Math.max)];
  const room = minus([draft.height - 1, draft.width - 1], last);
  const shift = minus(stroke.at(-1), stroke[0]).map((far, axis) => Math.max(-first[axis], Math.min(room[axis], far)));
  return patch.cells.map((cell) => plus(cell, shift));
}

const pieceHeld = (draft, [from]) => patchAt(draft.pieces, from);
const goalHeld = (draft, [from]) => patchAt(draft.pieces, from) ?? (!draft.cover && patchAt(draft.goal, from));

function drawPiece(draft, cells) {
  const rest = changed(draft, { pieces: draft.pieces.filter((piece) => !touches(piece, cells)) });
  return { ...rest, pieces: [...rest.pieces, { label: freeLabel(draft), cells }], walls: without(draft.walls, cells) };
}

function movePiece(draft, cells, stroke) {
  const moved = pieceHeld(draft, stroke);
  if (!moved) return "Start the drag on a piece.";
  if (touches({ cells }, draft.walls)) return `${moved.label} cannot go there: a wall is in the way.`;
  const other = draft.pieces.find((piece) => piece !== moved && touches(piece, cells));
  if (other) return `${moved.label} cannot go there: ${other.label} is in the way.`;
  return { pieces: draft.pieces.map((piece) => (piece === moved ? { ...piece, cells } : piece)) };
}

const ends = (draft, stroke) => [stroke[0], stroke.at(-1)].map((cell) => patchAt(draft.pieces, cell));

function joinPieces(draft, cells, stroke) {
  const [kept, added] = ends(draft, stroke);
  if (!kept || !added || kept === added) return "Drag from one piece to another.";
  const others = draft.pieces.filter((piece) => piece !== added);
  // A label that others share would say that they are in parts too.
  const isShared = others.some((piece) => piece !== kept && piece.label === kept.label);
  return { pieces: others.map((piece) => (piece === kept ? { label: isShared ? freeLabel(draft) : kept.label, cells } : piece)) };
}

/** The goal place that a stroke on this piece or place is about; none if it is to be a new one. */
function placeMeant(draft, held) {
  if (draft.goal.includes(held)) return held;
  const places = alike(draft, draft.goal, held);
  const under = places.find((place) => !without(place.cells, held.cells).length);
  const isOnlyOne = draft.pieces.filter((piece) => piece.label === held.label).length === 1;
  const own = isOnlyOne && places.find((place) => place.label === held.label);
  if (own || under || places.length < alike(draft, draft.pieces, held).length) return own || under;
  const away = (place) => Math.hypot(...minus(corner(place.cells, Math.min), corner(held.cells, Math.min)));
  return places.toSorted((a, b) => away(a) - away(b))[0];
}

function setGoal(draft, cells, stroke) {
  const held = goalHeld(draft, stroke);
  if (!held) return "Start the drag on a piece, or on a goal's outline.";
  const meant = placeMeant(draft, held);
  const others = draft.goal.filter((place) => place !== meant);
  if (meant && stroke.every((cell) => same(cell, stroke[0]))) return { goal: others, cover: false };
  if (touches({ cells }, draft.walls)) return `${held.label} cannot end there: a wall is in the way.`;
  const place = { label: (meant || held).label, cells };
  return { goal: [...others.filter((other) => !touches(other, cells)), place], cover: false };
}

function nextRule(draft, cells, stroke) {
  const piece = pieceHeld(draft, stroke);
  if (!piece) return "Tap a piece.";
  const rules = new Map(Object.entries(draft.piece_rules));
  const next = PIECE_RULES[PIECE_RULES.indexOf(rules.get(piece.label)) + 1];
  if (next) rules.set(piece.label, next);
  else rules.delete(piece.label);
  return { piece_rules: Object.fromEntries(rules) };
}

function drawWalls(draft, cells) {
  if (among(draft.walls, cells[0])) return { walls: without(draft.walls, cells) };
  const isClear = (patch) => !touches(patch, cells);
  const walls = [...without(draft.walls, cells), ...cells];
  return { pieces: draft.pieces.filter(isClear), goal: draft.goal.filter(isClear), walls, gates: without(draft.gates, cells) };
}

function drawGates(draft, cells) {
  const gates = without(draft.gates, cells);
  return among(draft.gates, cells[0]) ? { gates } : { gates: [...gates, ...cells], walls: without(draft.walls, cells) };
}

function erase(draft, cells) {
  const bare = cells.filter((cell) => !patchAt(draft.pieces, cell));
  return {
    pieces: draft.pieces.filter((piece) => !touches(piece, cells)),
    goal: draft.goal.filter((place) => draft.cover || !touches(place, bare)),
    walls: without(draft.walls, cells),
    gates: without(draft.gates, bare),
  };
}

const carrying = (held) => (draft, stroke) => carried(draft, stroke, held(draft, stroke));

/** `cells` gives what a stroke is about, to light up as it is drawn.
 * `apply` gives the changes that it makes, or else a sentence on why it makes none. */
export const TOOLS = {
  piece: { cells: spanned, apply: drawPiece, help: "Drag from corner to corner to draw a block, or tap for a single." },
  shape: { cells: covered, apply: drawPiece, help: "Drag along the cells of a bent piece, such as an L or a T." },
  join: { cells: (draft, stroke) => ends(draft, stroke).flatMap((piece) => piece?.cells ?? []), apply: joinPieces, help: "Drag from one piece to another to make them one, even if they do not touch." },
  move: { cells: carrying(pieceHeld), apply: movePiece, help: "Drag a piece to any free place, over whatever is in the way." },
  goal: { cells: carrying(goalHeld), apply: setGoal, help: "Drag a piece, or its outline, to where it must end. Tap to drop its goal, or to set it in place." },
  rule: { cells: (draft, stroke) => pieceHeld(draft, stroke)?.cells ?? [], apply: nextRule, help: "Tap a piece to make it horizontal, vertical, pinned, or as the others again." },
  wall: { cells: covered, apply: drawWalls, help: "Drag to build walls. Start on a wall to take them down." },
  gate: { cells: covered, apply: drawGates, help: "Drag to lay gates: cells that only goal pieces may enter." },
  erase: { cells: covered, apply: erase, help: "Drag over pieces, walls, gates and goals to remove them." },
};
