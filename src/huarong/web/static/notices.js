// What has gone wrong, said where it can be seen.

import { trouble } from "./api.js";
import { $, write } from "./dom.js";
import { redraw } from "./drawing.js";
import { visits } from "./place.js";
import { store } from "./store.js";
import { sentence } from "./words.js";

const UNSAVED = "This browser is not saving your work: its storage is full or switched off. Under Puzzles, Yours, you can export it, and remove old games.";
let [message, visit] = ["", 0];

/** It stays until the window goes elsewhere. */
export function notify(words) {
  [message, visit] = [words && sentence(words), visits];
  redraw();
}

export function drawNotices() {
  write("trouble", trouble() ? `${sentence(trouble())} Trying again…` : "");
  write("unsaved", store.isSaved() ? "" : UNSAVED);
  if (visit !== visits) message = "";
  write("toast-words", message);
  $("toast").hidden = !message;
  // An open dialog covers all that is outside it.
  const front = document.querySelector("dialog[open]") ?? document.body;
  if ($("notices").parentNode !== front) front.append($("notices"));
}

$("dismiss").onclick = () => notify("");
