// The Edit tab: the draft's picture and controls, and the server's verdict on it.

import { askAgain, askTwice } from "./api.js";
import { Canvas } from "./canvas.js";
import { $, hasChanged, onChoice, press, showPicture, write } from "./dom.js";
import { begin, draft, draftRecord, edit, review, save, savedDraft, travel } from "./draft.js";
import { redraw } from "./drawing.js";
import * as game from "./game.js";
import { KINDS } from "./kinds.js";
import { amend, go, place } from "./place.js";
import { focusBoard } from "./play.js";
import { blankDraft, changed, draftOf, removed, TOOLS } from "./sketch.js";
import { mount } from "./stage.js";
import { bounds, count, sentence } from "./words.js";

const SIDES = ["height", "width"];
const RULES = ["axis", "match_shape", "cover"];
/** Why the last stroke did nothing. */
let objection = "";

/** Each window has its own. */
let toolName = "piece";

const kind = () => (Object.hasOwn(KINDS, savedDraft()?.kind) ? KINDS[savedDraft().kind] : undefined);
const tool = () => kind() ?? TOOLS[toolName];
const cellsOf = (stroke) => tool().cells(draft(), stroke);
const canvas = new Canvas($("canvas"), cellsOf, (stroke) => change(tool().apply(draft(), cellsOf(stroke), stroke)));

function change(outcome) {
  objection = typeof outcome === "string" ? outcome : "";
  redraw();
  if (objection || !draft()) return;
  const { said, ...changes } = outcome;
  const next = changed(draft(), changes);
  const loss = removed(draft(), kind() ? { ...next, goal: draft().goal } : next, said !== undefined);
  edit(next, [said, loss && `Removed ${loss}.`].filter(Boolean).join(" "));
}

export function drawEdit() {
  const [record, reviewed] = [draftRecord(), review()];
  document.body.classList.toggle("of-a-kind", Boolean(kind()));
  press("tools", toolName);
  write("tool-help", tool().help);
  write("play-draft-label", kind() ? "Solve it" : "Play it");
  if (hasChanged("name", place.draft, record?.name)) $("design-name").value = record?.name ?? "";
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
  if (kind()?.lacks(draft())) return [kind().lacks(draft()), ""];
  if (!reviewed) return ["Waiting for the server…", ""];
  if (!reviewed.puzzle) return [reviewed.problem ?? reviewed.error, reviewed.error ? "bad" : ""];
  const question = { puzzle: reviewed.puzzle, metric: place.metric || reviewed.metric };
  const result = askTwice("solve", question, { haste: { timeout: 1 } });
  if (!result) return ["Solving…", ""];
  const { status, length, metric, reason, best, error, isSearching } = result;
  if (error) return [error, "bad"];
  if (status === "solved") return [length ? `Solvable: ${count(length, metric)} at best` : "Already solved", "good"];
  if (status === "unsolvable") return [kind() ? "This board cannot be solved. Is it just like yours?" : "Proven unsolvable", "bad"];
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
  if (hasChanged("edits", place.draft, index, toolName)) objection = "";
  write("loss", objection || (record?.remark ?? ""));
  $("remark").hidden = !objection && !record?.remark;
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

function playDraft() {
  go({ tab: "", list: kind() ? "moves" : place.list }, Date.now());
  queueMicrotask(focusBoard);
}

function dismissRemark() {
  objection = "";
  if (savedDraft()) save({ remark: "" });
  redraw();
}

onChoice("tools", (name) => {
  toolName = name;
  redraw();
});
onChoice("kinds", (name) => {
  const { blank, metric } = KINDS[name];
  begin(blank, KINDS[name].name, { kind: name, metric });
  $("mine-dialog").close();
});
$("dismiss-remark").onclick = dismissRemark;
$("all-tools").onclick = () => save({ kind: "" });
$("design-name").onchange = ({ target }) => draft() && save({ name: target.value.trim() });
$("new-design").onclick = () => draft() && begin(blankDraft(draft().height, draft().width));
$("edit-undo").onclick = $("restore").onclick = ACTIONS.undo;
$("edit-redo").onclick = ACTIONS.redo;
$("clear").onclick = () => draft() && change(kind()?.blank ?? blankDraft(draft().height, draft().width));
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
