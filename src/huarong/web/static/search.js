// Watching A*: one expansion at a time, and two heuristics' expansions by f.

import { $, fill, hasChanged, options, showPicture, write } from "./dom.js";
import { redraw, until } from "./drawing.js";
import { builtIns, heuristicNames } from "./estimates.js";
import * as game from "./game.js";
import { meaningOf } from "./glossary.js";
import { amend, place } from "./place.js";
import { markBar, plots } from "./plot.js";
import { count, number, sentence, WAITING } from "./words.js";
import { askAbout, YOURS } from "./yours.js";

/** How many expansions the server sends at a time. */
const PAGE = 100;
const MILLISECONDS_PER_EXPANSION = 250;

/** Which expansion is shown, from 0. */
let shown = 0;
/** Stands for the playing that is under way, if there is one. */
let playing = null;

const choices = () => heuristicNames() && ["zero", ...heuristicNames(), "exact"];

/** The heuristic to watch and the one to set against it. Unless chosen, a built-in is admissible. */
function pair() {
  const names = choices();
  if (!names) return undefined;
  const safe = builtIns().filter(({ admissible }) => admissible).map(({ name }) => name);
  const first = (wanted, among) => wanted.find((name) => among.includes(name));
  const watched = first([place.watch, YOURS], names) ?? first(["manhattan", "blocking"], safe) ?? "zero";
  const rivals = ["corridor", "blocking", "linear-conflict", "pattern"].filter((name) => name !== watched);
  return [watched, first([place.against], names) ?? first(rivals, safe) ?? "zero"];
}

const about = (heuristic) => ({ puzzle: game.start().puzzle, metric: game.metric(), heuristic });
const efforts = () => pair()?.map((name) => askAbout(name, "effort", about(name))) ?? [];
const lastIndex = () => (efforts()[0]?.expanded ?? Infinity) - 1;
const pageOf = (index) => pair() && askAbout(pair()[0], "trace", { ...about(pair()[0]), skip: index - (index % PAGE) });

function goTo(index) {
  shown = Math.max(0, Math.min(index, lastIndex()));
  redraw();
}

async function play() {
  const token = (playing = {});
  while (playing === token && shown < lastIndex()) {
    goTo(shown + 1);
    await until(() => playing !== token || pageOf(shown));
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_PER_EXPANSION));
  }
  if (playing === token) stopAt(shown);
}

function stopAt(index) {
  playing = null;
  goTo(index);
  keepPlace();
}

/** Not at each expansion, since browsers limit how often the address may change. */
const keepPlace = () => amend({ at: shown ? String(shown + 1) : "" });

function noteOn(page, effort) {
  if (!page || !effort) return "Searching…";
  const problem = page.error ?? effort.error ?? page.reason;
  if (problem) return sentence(problem);
  if (shown < effort.expanded - 1) return "A* takes this position from the frontier, since none there has a lower f.";
  if (effort.status === "gave_up") return sentence(effort.reason);
  if (effort.status === "unsolvable") return sentence(`proven unsolvable: ${effort.reason ?? "the frontier is now empty"}`);
  return `The next to leave the frontier is a goal, at ${count(effort.length, effort.metric)}.`;
}

/** What this heuristic's faults have cost. */
function faultsOf(name, effort) {
  const [shortest, metric] = [game.startAdvice()?.distance ?? Infinity, game.metric()];
  return [
    effort?.length > shortest && `With ${name}, A* misses the optimum: it returns ${count(effort.length, metric)}, where ${number(shortest)} will do, because h is too high somewhere.`,
    effort?.reopened && `${name} is inconsistent, which costs ${count(effort.reopened, "repeated expansion")}.`,
  ];
}

function savingOf([name, other], [mine, theirs]) {
  if (mine?.status !== "solved" || theirs?.status !== "solved" || !mine.expanded) return "";
  const saving = 100 * (1 - theirs.expanded / mine.expanded);
  const gap = Math.abs(saving) >= 0.05 ? `${number(Math.abs(saving))}% ${saving > 0 ? "fewer" : "more"} positions than` : "about as many positions as";
  const rule = "A* must expand every position that it reaches with an f below the length that it returns.";
  return `${other} expands ${gap} ${name}. ${rule} A higher h moves the bars to the right, and spares only what it pushes past that line.`;
}

const lessonOf = (names, both) => [...names.flatMap((name, index) => faultsOf(name, both[index])), savingOf(names, both)].filter(Boolean).join(" ");

function drawExpansion([effort]) {
  const page = pageOf(shown);
  if (playing && shown + PAGE / 2 <= lastIndex()) pageOf(shown + PAGE / 2); // so that it has come in time
  const expansion = page?.expansions?.[shown % PAGE];
  showPicture("expanded", expansion?.svg);
  for (const name of ["g", "h", "f", "frontier"]) write(name, expansion ? number(expansion[name]) : page ? "–" : WAITING);
  write("expansion", effort?.expanded ? `Expansion ${number(shown + 1)} of ${number(effort.expanded)}.` : "");
  write("search-note", noteOn(page, effort));
  Object.assign($("scrub"), { max: Math.max(0, (effort?.expanded ?? 0) - 1), value: shown });
  $("search-back").disabled = !shown;
  $("search-step").disabled = $("search-play").disabled = shown >= lastIndex();
  write("search-play-label", playing ? "Pause" : "Play");
  markBar($("plots"), Math.floor(expansion?.f));
}

export const isWatching = () => place.tab === "lab" && Boolean(place.watch);

export function drawSearch() {
  const isOpen = isWatching();
  if (hasChanged("search", place.puzzle, place.metric, place.watch, place.at)) shown = Math.max(0, Number.parseInt(place.at) - 1) || 0;
  if (hasChanged("searched", isOpen, place.puzzle, place.metric, place.watch)) playing = null;
  document.body.classList.toggle("watching", isOpen);
  if (document.querySelector("dialog[open]")) playing = null;
  $("search-body").hidden = !isOpen;
  write("search-toggle", isOpen ? "Close" : "Watch A*");
  if (!isOpen) return;
  const [names, both] = [pair() ?? [], efforts()];
  ["watched", "against"].forEach((id, index) => {
    fill(id, [String(choices())], () => options(choices() ?? []));
    $(id).value = names[index];
    write(`${id}-meaning`, names[index] ? `${names[index]}: ${meaningOf(names[index])}` : "");
  });
  shown = Math.max(0, Math.min(shown, lastIndex()));
  fill("plots", [...names, ...both], () => plots(names, both));
  write("lesson", lessonOf(names, both));
  drawExpansion(both);
}

export const ACTIONS = {
  undo: () => stopAt(shown - 1),
  step: () => stopAt(shown + 1),
  watch: () => (playing ? stopAt(shown) : play()),
};

$("search-toggle").onclick = () => {
  amend({ watch: place.watch ? "" : (pair()?.[0] ?? "usual") });
  scrollTo({ top: 0 });
};
$("watched").onchange = ({ target }) => amend({ watch: target.value, at: "" });
$("against").onchange = ({ target }) => amend({ against: target.value });
$("search-back").onclick = ACTIONS.undo;
$("search-step").onclick = ACTIONS.step;
$("search-play").onclick = ACTIONS.watch;
$("scrub").oninput = ({ target }) => {
  playing = null;
  goTo(target.valueAsNumber);
};
$("scrub").onchange = keepPlace;
