// Where this window is: its puzzle, tab, metric and the Lab's choices. The address holds it all,
// after the `#`, so that a puzzle in a link is never sent to any server as part of a URL.

import { redraw } from "./drawing.js";
import { store } from "./store.js";

const OF_PUZZLE = ["puzzle", "name", "assumed", "draft", "refutes", "mark", "back", "metric", "watch", "against", "at"];
const FIELDS = [...OF_PUZZLE, "tab", "set", "list"];
const CHOICES = { metric: ["step", "slide", "move"], tab: ["edit", "lab"], set: ["standard", "two-blank"] };

/** A field that is left out is "": the Play tab, the puzzle's customary metric, and so on. */
export const place = {};

export function parse(fragment) {
  const given = new URLSearchParams(fragment);
  const isSound = (name) => CHOICES[name]?.includes(given.get(name)) ?? given.has(name);
  const fields = Object.fromEntries(FIELDS.map((name) => [name, isSound(name) ? given.get(name) : ""]));
  return { ...fields, puzzle: fields.puzzle || (fragment && "classic") };
}

export function fragmentOf(fields) {
  const pairs = FIELDS.filter((name) => fields[name]).map((name) => [name, fields[name]]);
  return String(new URLSearchParams(pairs)).replaceAll("%2F", "/");
}

export const linkTo = (fields) => new URL(`#${fragmentOf(fields)}`, location).href;

/** When a link or a paste brought this window here, if one did. A game from before then is not
 * what was asked for. A reload keeps this, since it is part of the browser's history. */
export const arrival = () => history.state?.arrival ?? 0;

/** How many places this window has gone to. */
export let visits = 0;

function change(fields, how, time) {
  Object.assign(place, fields);
  const isSame = linkTo(place) === location.href;
  if (!isSame || time !== history.state?.arrival) history[isSame ? "replaceState" : how]({ arrival: time }, "", linkTo(place));
  redraw();
}

/** Back undoes a `go`, but not an `amend`. */
export function go(fields, time = arrival()) {
  visits++;
  change(fields, "pushState", time);
}
export const amend = (fields, time = arrival()) => change(fields, "replaceState", time);

export const noPuzzle = () => Object.fromEntries(OF_PUZZLE.map((name) => [name, ""]));

/** Go on with another puzzle's game; or `arrive` at exactly its start. */
export const choose = (fields) => go({ ...noPuzzle(), ...fields }, 0);
export const arrive = (fields) => go({ ...noPuzzle(), ...fields }, Date.now());

let remembered;

/** A window that is opened with no link goes on from the place that was remembered last. */
export function remember() {
  if (remembered !== fragmentOf(place)) store.set("place", (remembered = fragmentOf(place)));
}

export const lastPlace = () => parse(store.get("place") ?? "");

function followAddress() {
  Object.assign(place, location.hash ? parse(location.hash.slice(1)) : lastPlace());
  visits++;
  if (place.puzzle) amend({}, history.state?.arrival ?? (location.hash ? Date.now() : 0));
}

addEventListener("hashchange", followAddress);
followAddress();
