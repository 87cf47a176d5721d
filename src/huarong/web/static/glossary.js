// A heuristic's name or a term of the Lab is a button, which shows the server's words on it.

import { ask } from "./api.js";
import { $, element } from "./dom.js";

const MARGIN = 8;

export const meaningOf = (name) => ask("catalogue")?.glossary[name] ?? "";
export const term = (name, words = name) => element("button", { class: "term", value: name }, words);

addEventListener("click", ({ target }) => {
  const word = target.closest?.(".term");
  if (!word) return;
  const [tip, { left, top, bottom }] = [$("definition"), word.getBoundingClientRect()];
  tip.replaceChildren(element("b", {}, word.value), `: ${meaningOf(word.value)}`);
  tip.showPopover();
  const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
  tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - tip.offsetWidth - MARGIN))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? bottom : top - tip.offsetHeight)}px`;
});
