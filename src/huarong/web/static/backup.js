// All games and designs as one file, and back. An import only ever adds to what is here.

import { element } from "./dom.js";
import { freshId } from "./draft.js";
import { savedGame } from "./game.js";
import { notify } from "./notices.js";
import { store } from "./store.js";
import { count } from "./words.js";

const [FORMAT, VERSION] = ["huarong-page", 1];

const isWork = (key) => /^(game|draft)\//.test(key);
const areEqual = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export function exportAll() {
  const kept = Object.fromEntries(store.keys().filter(isWork).map((key) => [key, store.get(key)]));
  const file = new Blob([JSON.stringify({ format: FORMAT, version: VERSION, kept })], { type: "application/json" });
  element("a", { href: URL.createObjectURL(file), download: "huarong-games.json" }).click();
}

const isListOf = (isSound) => (items) => Array.isArray(items) && items.every((item) => item && isSound(item));
const areCells = isListOf((cell) => Array.isArray(cell));
const areMoves = isListOf(({ from, path }) => Array.isArray(from) && /^[UDLR]+$/.test(path));
const arePatches = isListOf(({ label, cells }) => typeof label === "string" && areCells(cells));
const isGame = ({ moves, undone, earlier = [] }) => areMoves(moves) && areMoves(undone) && isListOf(isGame)(earlier);
const isDraft = ({ pieces, goal, walls, gates, piece_rules }) => [pieces, goal].every(arePatches) && [walls, gates].every(areCells) && piece_rules;
const isDesign = ({ history, index }) => isListOf(isDraft)(history) && history[index];
const isSound = ([key, value]) => isWork(key) && value && (key.startsWith("game/") ? isGame : isDesign)(value);

function addGame(key, theirs) {
  if (!store.get(key)) return store.set(key, theirs);
  const ours = savedGame(key.slice("game/".length));
  const isNew = ({ moves }) => moves.length && ![ours, ...ours.earlier].some((game) => areEqual(game.moves, moves));
  const games = [...(theirs.earlier ?? []), theirs].filter(isNew).map(({ moves, undone }) => ({ moves, undone }));
  const least = ([unit, length]) => [unit, Math.min(length, ours.solved?.[unit] ?? Infinity)];
  const solved = theirs.solved ? Object.fromEntries(Object.entries(theirs.solved).map(least)) : ours.solved;
  return store.set(key, { time: theirs.time, ...ours, solved, earlier: [...ours.earlier, ...games] });
}

function addDesign(key, theirs) {
  const isHere = store.keys().some((other) => areEqual(store.get(other)?.history, theirs.history));
  if (!isHere) store.set(store.get(key) ? `draft/${freshId()}` : key, theirs);
}

export async function importAll(file) {
  const { format, version, kept } = (await new Response(file).json().catch(() => null)) ?? {};
  if (format === FORMAT && version > VERSION) return notify("that file is from a later release of huarong, so nothing was imported");
  const items = Object.entries(kept ?? {});
  if (format !== FORMAT || !items.every(isSound)) return notify("that file is not as Export wrote it, so nothing was imported");
  for (const [key, value] of items) (key.startsWith("game/") ? addGame : addDesign)(key, value);
  const games = items.filter(([key]) => key.startsWith("game/")).length;
  return notify(`imported ${count(games, "game")} and ${count(items.length - games, "design")}`);
}
