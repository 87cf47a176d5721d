// The Lab's first card: each heuristic at this position, beside the true distance.

import { ask, askAgain, askTwice } from "./api.js";
import { $, element, fill, write } from "./dom.js";
import * as game from "./game.js";
import { term } from "./glossary.js";
import { adviceShown, distanceOf } from "./play.js";
import { list, magnitude, number, sentence, WAITING } from "./words.js";
import { askAbout, hasYours, YOURS } from "./yours.js";

/** The built-ins that apply to the puzzle, each with its `name` and whether it is `admissible`. */
export function builtIns() {
  const start = game.start();
  const answer = start && ask("heuristics", { puzzle: start.puzzle, metric: game.metric(), quick: true });
  return answer && (answer.estimates ?? []);
}

export const heuristicNames = () => builtIns() && [...(hasYours() ? [YOURS] : []), ...builtIns().map(({ name }) => name)];

const askBuiltIns = (puzzle) => askTwice("heuristics", { puzzle, metric: game.metric() });
const askYours = (puzzle) => askAbout(YOURS, "yours", { puzzle, metric: game.metric() });

/** One heuristic's h: undefined while it is awaited, and null if there is none. */
export function valueAt(name, puzzle) {
  const answer = name === YOURS && hasYours() ? askYours(puzzle) : askBuiltIns(puzzle);
  const h = answer?.h ?? answer?.estimates?.find((each) => each.name === name)?.h;
  return h ?? (answer && !answer.isSearching ? null : undefined);
}

function row(name, words, share, tone) {
  const bar = element("i");
  bar.style.width = `${100 * Math.min(1, share || 0)}%`;
  const parts = [term(name), element("span", { class: "bar" }, bar), element("b", {}, words)];
  return element("li", { "data-name": name, "data-tone": tone }, ...parts);
}

function notes(answer, yours, over) {
  if (answer?.error) return [sentence(answer.error)];
  const unbuilt = (answer?.estimates ?? []).filter(({ reason }) => reason);
  return [
    ...(over.length ? [`Above the true distance, so not admissible: ${list(over.map(({ name }) => name))}.`] : []),
    ...unbuilt.map(({ name, reason }) => (answer.isSearching ? `Building ${name}…` : `No value for ${name}: ${reason}.`)),
    ...(yours?.left_out ?? []).map((statement) => `Not run: ${statement}.`),
  ];
}

export function drawEstimates() {
  const [names, position, advice] = [heuristicNames(), game.position(), adviceShown()];
  const puzzle = names && position?.puzzle;
  const [answer, yours] = [puzzle && askBuiltIns(puzzle), puzzle && hasYours() ? askYours(puzzle) : undefined];
  const estimates = (names ?? []).map((name) => ({ name, h: puzzle && valueAt(name, puzzle) }));
  // An h above any solution's length is above the true distance too.
  const truth = advice?.distance ?? advice?.best?.length ?? Infinity;
  const over = estimates.filter(({ h }) => magnitude(h) > truth);
  const most = Math.max(1, ...[truth, ...estimates.map(({ h }) => h)].filter(Number.isFinite));
  const inWords = (h) => (h === undefined ? WAITING : h === null ? "?" : number(h));
  fill("estimates", [JSON.stringify(estimates), distanceOf(advice)], () => [
    row("true distance", distanceOf(advice), Number.isFinite(truth) && truth / most, "truth"),
    ...estimates.map((each) => row(each.name, inWords(each.h), magnitude(each.h) / most, over.includes(each) ? "bad" : "")),
  ]);
  write("estimates-note", notes(answer, yours, over).join(" "));
  write("your-error", yours?.error ?? "");
  $("your-error").hidden = !yours?.error;
  $("yours-help").hidden = !ask("catalogue") || hasYours();
  $("estimate-again").hidden = answer?.status !== "gave_up" || Boolean(answer.isSearching);
}

$("estimate-again").onclick = askAgain;
