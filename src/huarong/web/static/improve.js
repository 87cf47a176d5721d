// The Lab's last card: where a heuristic has slack, and the rules that `huarong fit` makes of it.

import { $, element, fill, hasChanged, onChoice, options, press, write } from "./dom.js";
import { redraw } from "./drawing.js";
import { heuristicNames } from "./estimates.js";
import { place } from "./place.js";
import { scope } from "./table.js";
import { sentence } from "./words.js";
import { askAbout } from "./yours.js";

/** "slack" or "fit". Each takes a whole sweep, so neither is asked for unbidden. */
let study = "";

function answerFor(heuristic) {
  const more = study === "slack" ? { by: $("by").value || null } : { start: place.puzzle };
  return study && heuristic ? askAbout(heuristic, study, { ...scope(), heuristic, ...more }) : undefined;
}

function noteOn(answer) {
  if (!answer) return study && "Checking every position…";
  if (answer.status === "gave_up") return sentence(`not finished: ${answer.reason}`);
  return answer.error ?? answer.notes.join(" ").replace(", which --list shows", "");
}

export function drawImprove() {
  if (hasChanged("improved", place.puzzle, place.metric, place.set)) {
    study = "";
    fill("by", [], () => []);
  }
  const names = heuristicNames() ?? [];
  fill("improving", [String(names)], () => options(names));
  press("studies", study);
  const answer = answerFor($("improving").value);
  const features = answer?.features;
  if (features) fill("by", [String(features)], () => [element("option", { value: "" }, "its own h"), ...options(features)]);
  $("by").parentNode.hidden = study !== "slack";
  const cells = (row, index) => row.map((cell) => element(index ? "td" : "th", { class: "number" }, cell));
  const rows = study === "slack" ? (answer?.rows ?? []) : [];
  fill("slack", [answer], () => rows.map((row, index) => element("tr", {}, ...cells(row, index))));
  write("rules", answer?.source ?? "");
  $("rules").hidden = !answer?.source;
  write("improve-note", noteOn(answer));
}

onChoice("studies", (name) => {
  study = study === name ? "" : name;
  redraw();
});
$("improving").onchange = $("by").onchange = redraw;
