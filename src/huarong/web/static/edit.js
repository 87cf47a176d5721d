// The Edit tab: a draft, its history, and the server's verdict on it after each stroke.

import { Line } from "./api.js";
import { Canvas } from "./canvas.js";
import { $, count, onChoice, press, sentence, toast } from "./dom.js";
import { game } from "./game.js";
import { showGoal } from "./play.js";
import { draftOf, resized, TOOLS } from "./sketch.js";
import { mount } from "./stage.js";

const drawing = new Line();
const solving = new Line();
let drafts = [];
let index = -1;
let tool;
/** The position that the latest fresh draft was taken from. */
let origin = null;
let text = null;
let onText = () => {};

const canvas = new Canvas(
  $("canvas"),
  (stroke) => tool.cells(drafts[index], stroke),
  (stroke) => {
    const cells = tool.cells(drafts[index], stroke);
    if (cells.length) change(tool.apply(drafts[index], cells, stroke));
  },
);

export const editor = {
  /** The draft as a puzzle's text; null while it is not sound. */
  text: () => text,
  onText: (listener) => (onText = listener),

  /** Take up the game's position if it is a new one. Undo brings the last draft back. */
  open() {
    const { puzzle } = game.position;
    if (puzzle !== origin && puzzle !== text) record(draftOf(game.position));
    origin = puzzle;
    show();
  },

  close() {
    drawing.drop();
    solving.drop();
  },
};

function record(draft) {
  if (JSON.stringify(draft) !== JSON.stringify(drafts[index])) drafts = [...drafts.slice(0, ++index), draft];
}

function change(draft) {
  record(draft);
  show();
}

function goTo(other) {
  index = other;
  show();
}

function showControls(draft) {
  for (const side of ["height", "width"]) $(side).value = draft[side];
  for (const rule of ["axis", "match_shape"]) $(rule).checked = draft[rule];
  $("edit-undo").disabled = index === 0;
  $("edit-redo").disabled = index === drafts.length - 1;
}

async function show() {
  const draft = drafts[index];
  showControls(draft);
  solving.drop();
  const review = await drawing.ask("draft", draft);
  if (!review) return;
  if (!review.svg) {
    toast(sentence(review.reason));
    if (index) drafts.splice(index--);
    return showControls(drafts[index]);
  }
  const svg = mount($("draft"), review.svg);
  // A goal that is being drawn must show even where pieces cover it.
  svg.querySelector(".board").append(...svg.querySelectorAll(".goal"));
  canvas.cover(svg, draft.height, draft.width);
  showGoal("draft-goal", review.goal_svg);
  text = review.puzzle;
  $("play-draft").disabled = !text;
  onText();
  if (text) judge();
  else say(review.problem, "");
}

async function judge() {
  say("Solving…", "");
  const result = await solving.ask("solve", { puzzle: text, metric: game.metric });
  if (!result) return;
  const { status, length, metric, reason, lower_bound } = result;
  if (status === "solved") say(length ? `Solvable: ${count(length, metric)} at best` : "Already solved", "good");
  else if (status === "unsolvable") say("Proven unsolvable", "bad");
  else say(`Not known: ${reason}${lower_bound ? `. It takes at least ${count(lower_bound, metric)}` : ""}`, "");
}

function say(words, tone) {
  $("verdict").textContent = words.endsWith("…") ? words : sentence(words);
  $("verdict").dataset.tone = tone;
}

function choose(name) {
  tool = TOOLS[name];
  press($("tools"), name);
  $("tool-help").textContent = tool.help;
}

game.on("load", () => (origin = null));
onChoice($("tools"), choose);
choose("piece");
$("edit-undo").onclick = () => goTo(index - 1);
$("edit-redo").onclick = () => goTo(index + 1);
$("clear").onclick = () => change({ ...drafts[index], pieces: [], goal: [], walls: [], gates: [] });
for (const side of ["height", "width"]) {
  $(side).onchange = ({ target }) => {
    if (target.value && target.reportValidity()) change(resized(drafts[index], { [side]: target.valueAsNumber }));
    else showControls(drafts[index]);
  };
}
for (const rule of ["axis", "match_shape"]) {
  $(rule).onchange = ({ target }) => change({ ...drafts[index], [rule]: target.checked });
}
