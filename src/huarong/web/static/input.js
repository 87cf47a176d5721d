// Keys that work anywhere on the page, and the opening and closing of dialogs.

import { $ } from "./dom.js";
import { redraw } from "./drawing.js";
import { ACTIONS as EDITING } from "./edit.js";
import { ARROWS } from "./paths.js";
import { place } from "./place.js";
import { ACTIONS as PLAYING, pressArrow } from "./play.js";
import { isWatching, ACTIONS as SEARCHING } from "./search.js";

const KEYS = { z: "undo", y: "redo", h: "hint", n: "step", w: "watch" };
const DOUBLE_CLICK = { milliseconds: 500, pixels: 16 };

function actionFor({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const [isCommand, isInField] = [ctrlKey || metaKey, target.closest("select, input:not([type=checkbox])")];
  if (altKey || document.querySelector("dialog[open]")) return null;
  if (key in ARROWS) {
    // The Lab is long, so there the arrows scroll unless the board has the focus.
    const isForBoard = place.tab === "" || target.closest("#board");
    return isForBoard && !isCommand && !isInField && (() => pressArrow(ARROWS[key]));
  }
  const name = key.toLowerCase() === "z" && shiftKey ? "redo" : KEYS[key.toLowerCase()];
  if (isCommand ? name !== "undo" && name !== "redo" : isInField && target.type !== "range") return null;
  return (place.tab === "edit" ? EDITING : isWatching() ? SEARCHING : PLAYING)[name];
}

addEventListener("keydown", (event) => {
  const act = actionFor(event);
  if (!act) return;
  event.preventDefault();
  act();
});

/** The last click in a dialog. If that closed it, a double click's second half must not fall through. */
let click = null;

function swallowEcho(event) {
  if (!click || click.dialog.open || Date.now() - click.time > DOUBLE_CLICK.milliseconds) return;
  if (Math.hypot(event.clientX - click.x, event.clientY - click.y) > DOUBLE_CLICK.pixels) return;
  event.stopPropagation();
  event.preventDefault();
}

for (const type of ["pointerdown", "click"]) addEventListener(type, swallowEcho, { capture: true });

for (const name of ["mine", "catalogue", "paste", "share"]) {
  const dialog = $(`${name}-dialog`);
  dialog.setAttribute("closedby", "any");
  dialog.onclose = redraw;
  dialog.onclick = ({ clientX: x, clientY: y, detail }) => void (click = detail ? { dialog, x, y, time: Date.now() } : null);
  $(`open-${name}`).onclick = () => {
    dialog.showModal();
    redraw();
  };
}
