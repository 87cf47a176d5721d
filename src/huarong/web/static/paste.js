// The Paste dialog, which takes a puzzle in any format, or one of the page's own links.

import { ask } from "./api.js";
import { $, element, fill, options } from "./dom.js";
import { redraw } from "./drawing.js";
import { fieldsOf } from "./game.js";
import { arrive, parse } from "./place.js";
import { focusBoard } from "./play.js";
import { forPage, sentence } from "./words.js";

const OPTIONS = ["pick", "pasted-goal", "pasted-format"];
/** The question that Load has put. */
let loading = null;

function load() {
  const [, fragment] = /^https?:\/\/[^\s#]+#(.*\bpuzzle=.*)$/.exec($("pasted").value.trim()) ?? [];
  if (fragment) return leave(parse(fragment));
  const [pick, goal, format] = OPTIONS.map((id) => $(id).value.trim() || null);
  loading = { puzzle: $("pasted").value, pick, goal, format };
  redraw();
}

function leave(fields) {
  arrive(fields);
  $("paste-dialog").close();
  focusBoard();
}

/** Name the line, quote it, and select it in the box. */
function pointOut({ error, line }) {
  const lines = $("pasted").value.split("\n");
  const quoted = line && lines[line - 1];
  const words = sentence(forPage(line ? `line ${line}: ${error}` : error));
  $("pasted").focus();
  if (!quoted) return [words];
  const end = lines.slice(0, line).join("\n").length;
  $("pasted").setSelectionRange(end - quoted.length, end);
  return [words, element("pre", {}, quoted)];
}

export function drawPaste() {
  if (!$("paste-dialog").open) return void (loading = null);
  const [formats, answer] = [ask("catalogue")?.read, loading && ask("play", loading)];
  fill("pasted-format", [formats], () => [element("option", { value: "" }, "any"), ...options(formats?.toReversed() ?? [])]);
  fill("paste-error", [answer], () => (answer?.error ? pointOut(answer) : []));
  $("paste-error").hidden = !answer?.error;
  $("load-pasted").textContent = loading && !answer ? "Loading…" : "Load";
  if (answer?.puzzle) leave(fieldsOf(answer));
}

$("load-pasted").onclick = load;
$("paste-dialog").oninput = ({ target }) => {
  // A pick is of one text.
  if (target.id === "pasted") $("pick").value = "";
  loading = null;
  redraw();
};
// What was set for one puzzle must not bend the next.
$("open-paste").addEventListener("click", () => OPTIONS.forEach((id) => ($(id).value = "")));
