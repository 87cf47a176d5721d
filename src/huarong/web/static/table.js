// The Lab's table: each heuristic's verdicts over a whole space, and what A* does with it.

import { ask, askAgain } from "./api.js";
import { $, button, element, fill, write } from "./dom.js";
import { builtIns } from "./estimates.js";
import { loadCounterexample } from "./example.js";
import * as game from "./game.js";
import { term } from "./glossary.js";
import { amend, place } from "./place.js";
import { count, list, number, sentence } from "./words.js";
import { askAbout, hasYours, YOURS } from "./yours.js";

/** The set that was chosen, if the puzzle on the board is one of its layouts. */
const chosenSet = () => (game.start()?.sets.includes(place.set) ? place.set : "");

/** The positions that the Lab checks. */
export const scope = () => game.start() && { on: chosenSet() || place.puzzle, metric: game.metric() };

/** Yours is asked for apart, so that a fault in it spoils no other row. */
function comparisons() {
  if (!builtIns()) return [];
  const question = { ...scope(), start: place.puzzle };
  const heuristics = chosenSet() ? [] : builtIns().map(({ name }) => name);
  const yours = hasYours() ? askAbout(YOURS, "compare", { ...question, heuristics: [YOURS] }) : undefined;
  return [ask("compare", { ...question, heuristics }), yours];
}

function noteOn(answer) {
  if (!answer) return "Checking every position…";
  if (answer.error) return sentence(answer.error);
  const { states, solvable, coverage, metric, baseline, reason } = answer;
  const where = chosenSet() ? `of the ${chosenSet()} layouts` : "that this puzzle can reach";
  return [
    states && !coverage && `Checked on all ${count(states, "position")} ${where}, in ${metric}s.`,
    coverage && `Checked on a part of the space, in ${metric}s, which can refute a claim but prove none.`,
    solvable === 0 && !coverage && "None is solvable, so admissibility was not put to the test.",
    reason && sentence(`not finished: ${reason}`),
    `A* runs from the puzzle's start; its saving is over ${baseline}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What the faults in the table cost A*. */
function lessonOf(entries, shortest) {
  const longer = entries.filter(({ length }) => length > shortest).map(({ heuristic }) => heuristic);
  const [worst] = entries.filter(({ reopened }) => reopened).toSorted((a, b) => b.reopened - a.reopened);
  return [
    longer.length && `With ${list(longer)}, A* misses the shortest solution, of ${count(shortest, game.metric())}.`,
    worst && `Inconsistency costs work: with ${worst.heuristic}, ${number(worst.reopened)} of the ${count(worst.expanded, "expansion")} repeat a position that A* took too early.`,
    !worst && entries.some(({ consistent }) => consistent === false) && "An inconsistent heuristic can make A* expand a position again, but from this start none does.",
  ]
    .filter(Boolean)
    .join(" ");
}

const badge = (words, tone) => element("span", { class: "badge", "data-tone": tone }, words);

function claim(heuristic, holds, offences, witness, isTried) {
  if (holds) return element("td", {}, badge("yes", "good"));
  if (holds === null) return element("td", {}, badge(isTried ? "not refuted" : "not known", ""));
  const cell = element("td", {}, badge("no", "bad"), element("span", { class: "offences" }, offences));
  if (!witness) return cell;
  const { h, h_after, move, moves } = witness;
  const words = move ? `Load: ${number(h, 3)} → ${number(h_after, 3)}` : `Load: ${number(h, 3)} > ${number(moves.length)}`;
  cell.append(button(() => loadCounterexample(heuristic, witness), { title: move ? "Load a move on which h falls so" : "Load a position where h is above the distance" }, words));
  return cell;
}

function tableRow(entry, { solvable, coverage }, shortest) {
  const { heuristic, overestimates, inconsistent_edges, length, expanded } = entry;
  const figure = (value, unit = "") => element("td", { class: "number" }, value === null ? "?" : number(value) + unit);
  const row = element(
    "tr",
    { "data-name": heuristic },
    element("th", { scope: "row" }, term(heuristic)),
    solvable === 0 && !coverage
      ? element("td", {}, badge("not tested", ""))
      : claim(heuristic, entry.admissible, count(overestimates ?? 0, "position"), entry.counterexample, coverage),
    claim(heuristic, entry.consistent, count(inconsistent_edges ?? 0, "edge"), entry.inconsistency, coverage),
    figure(entry.h_start),
    figure(length ?? (expanded === null ? null : "inf")),
    figure(expanded),
    figure(entry.reopened),
    figure(entry.saving && 100 * entry.saving, "%"),
  );
  if (length > shortest) row.cells[4].dataset.tone = "bad";
  for (const cell of row.cells) cell.dataset.heading = $("table").rows[0].cells[cell.cellIndex].textContent.trim();
  return row;
}

export function drawTable() {
  const [[answer, yours], shortest] = [comparisons(), game.startAdvice()?.distance ?? Infinity];
  const sets = game.start()?.sets ?? [];
  for (const option of $("on").options) option.hidden = option.disabled = Boolean(option.value) && !sets.includes(option.value);
  $("on").value = chosenSet();
  $("on").parentNode.hidden = !sets.includes("two-blank");
  write("comparison-note", noteOn(answer));
  const rows = (answer?.heuristics ?? []).map((entry) => [entry, answer]);
  if (rows.length && yours?.heuristics) rows.splice(1, 0, [yours.heuristics.at(-1), yours]);
  fill("verdicts", [answer, yours, shortest], () => rows.map(([entry, whole]) => tableRow(entry, whole, shortest)));
  write("comparison-lesson", lessonOf(rows.map(([entry]) => entry), shortest));
  const problem = yours?.error ?? (yours?.reason && !yours.coverage ? sentence(`yours was not finished: ${yours.reason}`) : "");
  write("comparison-error", problem);
  $("comparison-error").hidden = !problem;
  $("table").hidden = !answer?.heuristics;
  $("compare-again").hidden = answer?.status !== "gave_up";
}

$("on").onchange = () => amend({ set: $("on").value });
$("compare-again").onclick = askAgain;
