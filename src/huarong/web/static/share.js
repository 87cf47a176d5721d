// The Share dialog: the position as a link, and as text.

import { ask } from "./api.js";
import { entryOf, titleOf } from "./catalogue.js";
import { $, fill, options, write } from "./dom.js";
import { review, savedDraft } from "./draft.js";
import { redraw } from "./drawing.js";
import * as game from "./game.js";
import { linkTo, place } from "./place.js";
import { count, sentence } from "./words.js";

/** The place to share, without what only this browser knows; undefined while it is awaited. */
function shared() {
  const fields = { ...place, draft: "", assumed: "", name: savedDraft()?.name ?? place.name };
  if (place.tab === "edit") return review()?.puzzle ? { ...fields, puzzle: review().puzzle } : undefined;
  const puzzle = game.position()?.puzzle;
  if (!puzzle || puzzle === place.puzzle) return puzzle && fields;
  const name = place.name || entryOf(place.puzzle) ? `${titleOf(place)}, after ${count(game.made(), game.metric())}` : "";
  return { ...fields, puzzle, name, refutes: "", mark: "", back: "", at: "" };
}

function metricNote() {
  const customary = game.start()?.metric;
  if (!place.metric || !customary || place.metric === customary) return "";
  return `The link counts in ${place.metric}s. The text holds no metric, and is counted in ${customary}s unless you choose again.`;
}

export function drawShare() {
  if (!$("share-dialog").open) return;
  const fields = shared();
  const written = (to) => ask("convert", { puzzle: fields.puzzle, to });
  const formats = fields && written("native")?.formats;
  if (formats) fill("format", [String(formats)], () => options(formats.toReversed()));
  const answer = fields && written(formats ? $("format").value : "native");
  const values = { link: fields ? linkTo(fields) : "", written: answer?.text ?? "" };
  for (const [id, value] of Object.entries(values)) if ($(id).value !== value) $(id).value = value;
  write("share-error", answer?.error ? sentence(answer.error) : "");
  write("share-note", metricNote());
  $("share-error").hidden = !answer?.error;
  $("written").hidden = Boolean(answer?.error);
  $("copy-link").disabled = !fields;
  $("copy-text").disabled = !answer?.text;
}

function copyFrom(field, button) {
  const words = button.textContent;
  button.onclick = async () => {
    field.select();
    // The clipboard API is missing where the page comes over a network without HTTPS.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = words), 1500);
  };
}

$("format").onchange = redraw;
copyFrom($("link"), $("copy-link"));
copyFrom($("written"), $("copy-text"));
