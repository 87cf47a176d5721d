// A counterexample on the board: what it refutes, its marked move, and the way back.
// A link can claim anything, so the banner says only what the server's own figures show.

import { ask } from "./api.js";
import { $, write } from "./dom.js";
import { valueAt } from "./estimates.js";
import * as game from "./game.js";
import { inWords } from "./paths.js";
import { arrive, fragmentOf, go, parse, place } from "./place.js";
import { count, magnitude, number } from "./words.js";

const ROUNDING = 1e-9;

export function loadCounterexample(heuristic, { board, move }) {
  const mark = move ? `${move.piece}@${move.from}:${move.path}` : "";
  const back = place.back || fragmentOf(place);
  arrive({ puzzle: board, name: "Counterexample", metric: game.metric(), refutes: heuristic, mark, back });
  scrollTo({ top: 0 });
}

export function markedMove() {
  const [, piece, row, col, path] = /^(.+)@(\d+),(\d+):([UDLR]+)$/.exec(place.mark) ?? [];
  return path && { piece, from: [Number(row), Number(col)], path };
}

/** Each of these is undefined while it is awaited, and "" if the claim is false. */
function overestimate(h) {
  const advice = game.startAdvice();
  if (!advice) return undefined;
  const length = advice.distance ?? advice.best?.length;
  if (!(magnitude(h) > length + ROUNDING)) return advice.isSearching ? undefined : "";
  const away = `${advice.best ? "at most " : ""}${count(length, game.metric())}`;
  return `${place.refutes} is not admissible: at the start, its h is ${number(h, 3)}, but the goal is ${away} away.`;
}

function drop(h, move) {
  const after = ask("play", { puzzle: place.puzzle, moves: [move] });
  if (after?.made?.[game.metric()] !== 1) return after && "";
  const next = valueAt(place.refutes, after.puzzle);
  if (next === undefined) return undefined;
  if (next === null || !(magnitude(h) > magnitude(next) + 1 + ROUNDING)) return "";
  const marked = `The dashed arrow marks that ${game.metric()} (${inWords(move)}), and is no hint.`;
  return `${place.refutes} is not consistent: one ${game.metric()} from the start takes its h from ${number(h, 3)} to ${number(next, 3)}. ${marked}`;
}

function claim() {
  const h = game.start() && valueAt(place.refutes, place.puzzle);
  if (h === undefined) return undefined;
  return h === null ? "" : markedMove() ? drop(h, markedMove()) : overestimate(h);
}

export function drawExample() {
  $("example").hidden = !place.refutes && !place.back;
  $("go-back").hidden = !place.back;
  const words = place.refutes && place.tab !== "edit" && (claim() ?? "Checking…");
  write("claim", words || (place.refutes && "This position is no counterexample to the heuristic that the link names."));
}

$("go-back").onclick = () => go(parse(place.back), 0);
