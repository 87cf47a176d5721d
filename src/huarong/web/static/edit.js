// The Edit tab: the draft's picture and controls, and the server's verdict on it.

import { askAgain, askTwice } from "./api.js";
import { Canvas } from "./canvas.js";
import { $, hasChanged, onChoice, press, showPicture, write } from "./dom.js";
import { draft, draftRecord, edit, review, travel } from "./draft.js";
import { redraw, until } from "./drawing.js";
import * as game from "./game.js";
import { amend, go, place } from "./place.js";
import { focusBoard } from "./play.js";
import { changed, draftOf, removed, TOOLS } from "./sketch.js";
import { mount } from "./stage.js";
import { store } from "./store.js";
import { bounds, count, sentence } from "./words.js";

const SIDES = ["height", "width"];
const RULES = ["axis", "match_shape", "cover"];
/** Why the last stroke did nothing. */
let objection = "";

const toolName = () => (Object.hasOwn(TOOLS, store.get("tool")) ? store.get("tool") : "piece");
const cellsOf = (stroke) => TOOLS[toolName()].cells(draft(), stroke);
const canvas = new Canvas($("canvas"), cellsOf, (stroke) => change(TOOLS[toolName()].apply(draft(), cellsOf(stroke), stroke)));

function change(changes) {
  objection = typeof changes === "string" ? changes : "";
  if (!objection && draft()) edit(changed(draft(), changes));
  redraw();
}

export function drawEdit() {
  const [record, reviewed] = [draftRecord(), review()];
  press("tools", toolName());
  write("tool-help", TOOLS[toolName()].help);
  write("piece-rules", Object.entries(draft()?.piece_rules ?? {}).map(([label, rule]) => `${label} is ${rule}.`).join(" "));
  drawPicture(draft(), reviewed);
  drawVerdict(reviewed);
  drawHistory(record);
  $("play-draft").disabled = Boolean(reviewed && !reviewed.puzzle);
  $("take-position").hidden = !game.record().moves.length || !game.position();
  if (record && hasChanged("draft", JSON.stringify(draft()))) drawFields(draft());
}

function drawFields(shown) {
  for (const side of SIDES) $(side).value = shown[side];
  for (const rule of RULES) $(rule).checked = shown[rule];
}

function drawPicture(shown, reviewed) {
  if (reviewed?.svg && hasChanged("picture", reviewed.svg)) {
    const svg = mount($("draft"), reviewed.svg);
    // A goal that is being drawn must show even where pieces cover it.
    svg.querySelector(".board").append(...svg.querySelectorAll(".goal"));
    canvas.cover(svg, shown.height, shown.width);
  }
  $("easel").ariaBusy = !reviewed?.svg;
  $("easel").classList.toggle("outdated", !shown || SIDES.some((side) => canvas[side] !== shown[side]));
  if (reviewed) $("draft-goal-card").hidden = !reviewed.goal_svg;
  showPicture("draft-goal", reviewed?.goal_svg);
}

function verdictOn(reviewed) {
  if (!reviewed) return ["Waiting for the server…", ""];
  if (!reviewed.puzzle) return [reviewed.problem ?? reviewed.error, reviewed.error ? "bad" : ""];
  const question = { puzzle: reviewed.puzzle, metric: place.metric || reviewed.metric };
  const result = askTwice("solve", question, { haste: { timeout: 1 } });
  if (!result) return ["Solving…", ""];
  const { status, length, metric, reason, best, error, isSearching } = result;
  if (error) return [error, "bad"];
  if (status === "solved") return [length ? `Solvable: ${count(length, metric)} at best` : "Already solved", "good"];
  if (status === "unsolvable") return ["Proven unsolvable", "bad"];
  const found = best ? `Solvable: it takes ${bounds(result)}` : bounds(result) ? `Not known: it takes ${bounds(result)}` : "Not known";
  return [`${found}. ${isSearching ? "Searching on…" : sentence(reason)}`, best ? "good" : "", !isSearching];
}

function drawVerdict(reviewed) {
  const [words, tone, hasGivenUp] = verdictOn(reviewed);
  write("verdict", sentence(words));
  $("verdict").dataset.tone = tone;
  $("solve-again").hidden = !hasGivenUp;
}

function drawHistory(record) {
  const { history, index } = record ?? { history: [], index: 0 };
  if (hasChanged("edits", place.draft, index, toolName())) objection = "";
  const loss = index ? removed(history[index - 1], history[index]) : "";
  write("loss", objection || (loss && `Removed ${loss}.`));
  $("remark").hidden = !objection && !loss;
  $("restore").hidden = Boolean(objection);
  $("edit-undo").disabled = !index;
  $("edit-redo").disabled = index >= history.length - 1;
}

/** A size that is typed but not yet entered is the first thing to be undone. */
function undo() {
  if (!draft()) return;
  if (SIDES.every((side) => $(side).valueAsNumber === draft()[side])) travel(-1);
  drawFields(draft());
}

export const ACTIONS = { undo, redo: () => travel(1) };

async function playDraft() {
  go({ tab: "" });
  await until(game.start);
  game.takeBack(Infinity);
  focusBoard();
}

onChoice("tools", (name) => store.set("tool", name));
$("edit-undo").onclick = $("restore").onclick = ACTIONS.undo;
$("edit-redo").onclick = ACTIONS.redo;
$("clear").onclick = () => change({ pieces: [], goal: [], walls: [], gates: [], cover: false });
$("take-position").onclick = () => change(draftOf(game.position()));
$("solve-again").onclick = askAgain;
$("play-draft").onclick = playDraft;
for (const side of SIDES) {
  $(side).onchange = ({ target }) => {
    if (target.value && target.reportValidity()) change({ [side]: target.valueAsNumber });
    else drawFields(draft());
  };
}
for (const rule of RULES) {
  $(rule).onchange = ({ target }) => {
    // Cars are counted in slides, here as wherever their text is read.
    if (rule === "axis" && place.metric === (target.checked ? "step" : "slide")) amend({ metric: "" });
    change({ [rule]: target.checked });
  };
}
