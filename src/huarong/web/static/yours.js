// The heuristic that `huarong serve` was given, whose file may be saved again at any moment.

import { ask } from "./api.js";
import { redraw } from "./drawing.js";
import { place } from "./place.js";

export const YOURS = "yours";
const MILLISECONDS_BETWEEN_LOOKS = 700;
let [looks, version] = [0, undefined];

export const hasYours = () => Boolean(ask("catalogue")?.yours);

function currentVersion() {
  version = ask("version", undefined, looks)?.version ?? version;
  return version;
}

/** Like `ask`, for a question about this heuristic. It is put again whenever yours changes. */
export function askAbout(heuristic, route, body) {
  return heuristic === YOURS ? currentVersion() && ask(route, body, version) : ask(route, body);
}

setInterval(() => {
  if (!version || place.tab !== "lab" || document.hidden || !ask("version", undefined, looks)) return;
  looks++;
  redraw();
}, MILLISECONDS_BETWEEN_LOOKS);
