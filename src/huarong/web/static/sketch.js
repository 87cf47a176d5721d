// What each of the editor's tools does to a draft. A stroke is the cells that were dragged over.

import { among, minus, plus, same } from "./paths.js";
import { count, list } from "./words.js";

const PIECE_RULES = ["horizontal", "vertical", "pinned"];

export const touches = (patch, cells) => patch.cells.some((cell) => among(cells, cell));
const without = (cells, others) => cells.filter((cell) => !among(others, cell));
export const patchAt = (patches, cell) => patches.find((patch) => among(patch.cells, cell));
const fits = (draft, [row, col]) => row >= 0 && row < draft.height && col >= 0 && col < draft.width;
export const corner = (cells, pick) => [0, 1].map((axis) => pick(...cells.map((cell) => cell[axis])));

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

export const blankDraft = (height, width) =>
  draftOf({ height, width, pieces: [], goal: [], walls: [], gates: [], axis: false, match_shape: false, cover: false, piece_rules: {} });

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
export function removed(before, after, arePiecesKept) {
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
    !arePiecesKept && named(gone("pieces"), "piece", "pieces"),
    (!arePiecesKept || after.goal.length < before.goal.length) && named(gone("goal"), "the goal of", "the goals of"),
    counted("walls", "wall"),
    counted("gates", "gate"),
    before.cover && !after.cover && "the goal of covering the gates",
    before.axis && !after.axis && !after.pieces.length && "the rule that pieces slide along their length",
  ];
  return parts.filter(Boolean).join("; ");
}

export function freeLabel(draft) {
  const used = new Set([...draft.pieces, ...draft.goal].map((patch) => patch.label));
  const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
  for (let n = 0; ; n++) if (!used.has(letters(n))) return letters(n);
}

const covered = (draft, stroke) => stroke.filter((cell, index) => !among(stroke.slice(0, index), cell));

export function spanned(draft, stroke) {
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
// An outline is drawn over the pieces, so it is what a drag takes hold of.
const goalHeld = (draft, [from]) => (!draft.cover && patchAt(draft.goal, from)) || patchAt(draft.pieces, from);

function drawPiece(draft, cells) {
  const rest = changed(draft, { pieces: draft.pieces.filter((piece) => !touches(piece, cells)) });
  return { ...rest, pieces: [...rest.pieces, { label: freeLabel(draft), cells }], walls: without(draft.walls, cells) };
}

function movePiece(draft, cells, stroke) {
  const moved = pieceHeld(draft, stroke);
  if (!moved) return "Start the drag on a piece.";
  if (touches({ cells }, draft.walls)) return `${moved.label} cannot go there: a wall is in the way.`;
  const other = draft.pieces.find((piece) => piece !== moved && touches(piece, cells));
  const isSwap = other && shapeOf(other) === shapeOf(moved) && !without(cells, other.cells).length;
  if (other && !isSwap) return `${moved.label} cannot go there: ${other.label} is in the way.`;
  const placed = (piece) => (piece === moved ? cells : piece === other ? moved.cells : piece.cells);
  return { pieces: draft.pieces.map((piece) => ({ ...piece, cells: placed(piece) })) };
}

const ends = (draft, stroke) => [stroke[0], stroke.at(-1)].map((cell) => patchAt(draft.pieces, cell));

const ruleOf = (draft, { label }) => (Object.hasOwn(draft.piece_rules, label) ? draft.piece_rules[label] : undefined);

/** The changes that put `next` in a piece's place, under this rule or none. */
function replaced(draft, piece, next, rule) {
  const rules = Object.entries({ ...draft.piece_rules, [next.label]: rule }).filter(([, each]) => each);
  return { pieces: draft.pieces.map((each) => (each === piece ? next : each)), piece_rules: Object.fromEntries(rules) };
}

/** A rule, or being in parts, goes by the label. So such a piece needs one of its own. */
function ownLabel(draft, piece) {
  const isShared = draft.pieces.some((other) => other !== piece && other.label === piece.label);
  return isShared ? freeLabel(draft) : piece.label;
}

function joinPieces(draft, cells, stroke) {
  const [kept, added] = ends(draft, stroke);
  if (!kept || !added || kept === added) return "Drag from one piece to another.";
  const rules = [kept, added].map((piece) => ruleOf(draft, piece)).filter(Boolean);
  if (new Set(rules).size > 1) return `${kept.label} is ${rules[0]} and ${added.label} is ${rules[1]}. Give them one rule first.`;
  const rest = { ...draft, pieces: draft.pieces.filter((piece) => piece !== added) };
  const label = ownLabel(rest, kept);
  const said = `Joined ${kept.label} and ${added.label} as ${label}${rules.length ? `, which is ${rules[0]}` : ""}.`;
  return { ...replaced(rest, kept, { label, cells }, rules[0]), said };
}

/** A label that another piece has is swapped, and so the goal stays as it is. */
function typeLabel(draft, cells, stroke) {
  const piece = pieceHeld(draft, stroke);
  if (!piece) return "Tap a piece.";
  const label = prompt("This piece's label or number:", piece.label)?.trim() || piece.label;
  if (label === piece.label) return {};
  if (!/^[\p{L}\p{N}]+$/u.test(label)) return "A label is made of letters and digits.";
  const other = draft.pieces.find((each) => each.label === label);
  if (other) {
    const swapped = (each) => (each === piece ? label : each === other ? piece.label : each.label);
    return { pieces: draft.pieces.map((each) => ({ ...each, label: swapped(each) })), said: `Swapped ${piece.label} and ${label}.` };
  }
  const isOwn = (place) => place.label === piece.label && ownLabel(draft, piece) === piece.label;
  const goal = draft.goal.map((place) => (isOwn(place) ? { ...place, label } : place));
  return { ...replaced(draft, piece, { ...piece, label }, ruleOf(draft, piece)), goal, said: "" };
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
  const [label, rule] = [ownLabel(draft, piece), PIECE_RULES[PIECE_RULES.indexOf(ruleOf(draft, piece)) + 1]];
  const said = label === piece.label ? "" : `That ${piece.label} is now ${label}, so that the rule is its own.`;
  return { ...replaced(draft, piece, { ...piece, label }, rule), said };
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
 * `apply` gives the changes that it makes, or else a sentence on why it makes none. Where pieces
 * only change their labels, the changes have what is to be `said` in place of those pieces' loss. */
export const TOOLS = {
  piece: { cells: spanned, apply: drawPiece, help: "Drag from corner to corner to draw a block, or tap for a single." },
  shape: { cells: covered, apply: drawPiece, help: "Drag along the cells of a bent piece, such as an L or a T." },
  join: { cells: (draft, stroke) => ends(draft, stroke).flatMap((piece) => piece?.cells ?? []), apply: joinPieces, help: "Drag from one piece to another to make them one, even if they do not touch." },
  move: { cells: carrying(pieceHeld), apply: movePiece, help: "Drag a piece to any free place, over whatever is in the way. Drop it on one of its shape to swap them." },
  label: { cells: (draft, stroke) => pieceHeld(draft, stroke)?.cells ?? [], apply: typeLabel, help: "Tap a piece, and type its label or its number." },
  goal: { cells: carrying(goalHeld), apply: setGoal, help: "Drag a piece, or its outline, to where it must end. Tap to drop its goal, or to set it in place." },
  rule: { cells: (draft, stroke) => pieceHeld(draft, stroke)?.cells ?? [], apply: nextRule, help: "Tap a piece to make it horizontal, vertical, pinned, or as the others again." },
  wall: { cells: covered, apply: drawWalls, help: "Drag to build walls. Start on a wall to take them down." },
  gate: { cells: covered, apply: drawGates, help: "Drag to lay gates: cells that only goal pieces may enter." },
  erase: { cells: covered, apply: erase, help: "Drag over pieces, walls, gates and goals to remove them." },
};
