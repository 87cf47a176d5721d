// The puzzle that is being drawn, sound or not, with its history. A trial game never changes it.

import { ask } from "./api.js";
import { amend, choose, noPuzzle, place } from "./place.js";
import { draftOf } from "./sketch.js";
import { onForeignChange, store } from "./store.js";

const KEPT_EDITS = 200;

export const savedDraft = () => store.get(`draft/${place.draft}`);

/** Until its first edit, a draft is the start of the window's puzzle, and needs no saving. */
export function draftRecord() {
  if (savedDraft()) return savedDraft();
  const start = place.puzzle && ask("play", { puzzle: place.puzzle });
  return start?.pieces && { history: [draftOf(start)], index: 0 };
}

export const draftIn = (record) => record?.history[record.index];
export const draft = () => draftIn(draftRecord());

/** Its picture, and its text or its problem. */
export const review = () => draft() && ask("draft", draft());

export const freshId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
export const nameOf = (record) => record.name || "Untitled design";

function freeName(stem) {
  const taken = store.keys().filter((key) => key.startsWith("draft/")).map((key) => store.get(key)?.name);
  for (let number = 1; ; number++) if (!taken.includes(`${stem} ${number}`)) return `${stem} ${number}`;
}

/** Change the window's design. If it has none yet, this makes one. */
export function save(changes) {
  const record = savedDraft() ?? { ...draftRecord(), name: freeName("Design"), metric: place.metric };
  if (!savedDraft()) amend({ ...noPuzzle(), puzzle: place.puzzle, metric: place.metric, draft: freshId() });
  store.set(`draft/${place.draft}`, { ...record, ...changes, puzzle: place.puzzle, time: Date.now() });
}

/** Begin another design, beside those that there are. A `kind` is one of kinds.js. */
export function begin(first, stem = "Design", { kind = "", metric = "" } = {}) {
  const [id, puzzle] = [freshId(), place.puzzle];
  store.set(`draft/${id}`, { history: [first], index: 0, name: freeName(stem), kind, metric, puzzle, time: Date.now() });
  choose({ puzzle, draft: id, metric, tab: "edit" });
}

/** The `remark` says what the edit did that its author may not have meant. */
export function edit(next, remark) {
  const { history, index } = draftRecord();
  if (JSON.stringify(next) === JSON.stringify(history[index])) return;
  const kept = [...history.slice(0, index + 1), next].slice(-KEPT_EDITS);
  save({ history: kept, index: kept.length - 1, remark });
}

// Where another window edits the design that this one shows, this one keeps it as a copy.
onForeignChange((key, old) => {
  if (key !== `draft/${place.draft}` || !old || !savedDraft()) return;
  if (JSON.stringify(draftIn(old)) === JSON.stringify(draft())) return;
  amend({ draft: freshId() });
  store.set(`draft/${place.draft}`, { ...old, name: freeName(`${nameOf(old)}, copy`) });
});

/** Undo is -1, and redo is 1. */
export function travel(edits) {
  const record = savedDraft();
  if (record?.history[record.index + edits]) save({ index: record.index + edits, remark: "" });
}
