// What the page keeps in the browser. Each game and each draft has a key of its own, so one
// window never writes over what another is doing. Keys begin with the version of their values.

import { redraw } from "./drawing.js";

const PREFIX = "huarong/1/";
const values = new Map();
const unsaved = new Set();
const listeners = [];

export const store = {
  get(key) {
    if (!values.has(key)) values.set(key, load(key));
    return values.get(key);
  },

  set(key, value) {
    values.set(key, value);
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.add(key);
    }
    redraw();
  },

  remove(key) {
    values.set(key, null);
    unsaved.delete(key);
    attempt(() => localStorage.removeItem(PREFIX + key));
    for (const other of [...unsaved]) this.set(other, values.get(other));
    redraw();
  },

  keys() {
    const saved = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved])];
  },

  /** False while the browser's storage is full or forbidden. */
  isSaved: () => unsaved.size === 0,
};

const load = (key) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)));

function attempt(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

/** `listen` gets the key that another window has changed, and the value that this one had. */
export const onForeignChange = (listen) => listeners.push(listen);

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  const ours = key.slice(PREFIX.length);
  const old = values.get(ours);
  values.delete(ours);
  unsaved.delete(ours);
  for (const listen of listeners) listen(ours, old);
  redraw();
});

// Release 0.1.0 kept only this.
const theme = attempt(() => localStorage.theme);
if (theme && !store.get("theme")) store.set("theme", theme);
