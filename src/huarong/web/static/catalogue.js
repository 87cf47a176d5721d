// The Puzzles dialog: the catalogue by family and length, shuffled tiles, and your own games and drafts.

import { ask } from "./api.js";
import { $, button, element, fill, onChoice, picture, press, write } from "./dom.js";
import { exportAll, importAll } from "./backup.js";
import { draftIn, nameOf } from "./draft.js";
import { redraw } from "./drawing.js";
import * as game from "./game.js";
import { arrive, choose, place } from "./place.js";
import { focusBoard } from "./play.js";
import { store } from "./store.js";
import { bounds, count, number, sentence, WAITING } from "./words.js";

const [ALL, YOURS] = ["All", "Yours"];
let family = ALL;
/** The question of a shuffle that has been asked for. */
let shuffle = null;

const entries = () => ask("catalogue")?.puzzles ?? [];
const families = () => ask("catalogue")?.families ?? [];
export const entryOf = (puzzle) => entries().find((entry) => entry.puzzle === puzzle);
const plain = (words) => words.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A level's title may end in its length, which the page shows in the chosen metric. */
const shortTitle = (entry) => entry?.title.replace(/, in \d+ \w+$/, "");

export function titleOf({ puzzle, name }) {
  const entry = entryOf(puzzle);
  return name && name !== entry?.name ? name : (shortTitle(entry) ?? "Untitled puzzle");
}

function open(fields, isLevel = family !== YOURS) {
  const saved = game.savedGame(fields.puzzle);
  // A level that is solved begins again, and offers the old game.
  const isOver = saved.moves.length && ask("play", game.replaying(fields.puzzle, saved.moves))?.solved;
  (isOver && isLevel ? arrive : choose)({ metric: saved.metric ?? "", ...fields });
  $("catalogue-dialog").close();
  focusBoard();
}

function card(fields, svg, title, ...details) {
  const image = svg ? picture(svg) : element("div", { class: "huarong" });
  image.ariaHidden = true;
  const lines = details.filter(Boolean).map((detail) => element("small", {}, detail));
  return button(() => open(fields), {}, image, element("b", {}, title), ...lines);
}

function lengthInWords(found) {
  if (!found) return WAITING;
  if (found.status === "gave_up") return bounds(found) || "length not known";
  return found.status === "solved" ? count(found.length, found.metric) : "unsolvable";
}

function progressOn({ puzzle }, found) {
  const { moves, solved } = game.savedGame(puzzle);
  const made = solved?.[found?.metric];
  if (!made) return moves.length && "begun";
  return element("span", { class: "solved" }, made === found.length ? "✓ solved in the fewest" : `✓ solved in ${number(made)}`);
}

function namedCard(entry, found) {
  const progress = progressOn(entry, found);
  const chinese = entry.simplified && element("span", { lang: "zh" }, entry.simplified);
  const length = element("span", { class: "length" }, lengthInWords(found));
  const node = card({ puzzle: entry.puzzle }, entry.svg, shortTitle(entry), chinese, length, progress);
  return Object.assign(node, { value: entry.name, title: entry.credit });
}

function isInBand(found, band) {
  if (!band || !found) return !band;
  const [least, most] = band.split("-").map(Number);
  return found.status === "solved" ? least <= found.length && found.length <= most : band === found.status;
}

const askLengths = () => ask("lengths", {})?.lengths;

/** A family's levels, from the shortest to the longest. */
function levelsOf(name, among, lengths) {
  const rank = ({ name }) => ({ solved: lengths[name]?.length, gave_up: 1e6, unsolvable: 1e9 })[lengths[name]?.status] ?? 0;
  return among.filter((entry) => entry.family === name).sort((a, b) => rank(a) - rank(b));
}

/** Once a level is solved: the next of its family that is not, or else the first such. */
export function drawNextLevel() {
  const entry = game.position()?.solved && entryOf(place.puzzle);
  const lengths = entry && askLengths();
  const levels = lengths ? levelsOf(entry.family, entries(), lengths) : [];
  const isOpen = (level) => level !== entry && lengths[level.name].status !== "unsolvable" && !game.savedGame(level.puzzle).solved;
  const next = [...levels.slice(levels.indexOf(entry)), ...levels].find(isOpen);
  $("next-level").hidden = !next;
  $("next-level").onclick = () => open({ puzzle: next.puzzle }, true);
}

function namedCards(lengths) {
  const wanted = plain($("search").value);
  const found = entries()
    .filter((entry) => [ALL, entry.family].includes(family) && isInBand(lengths[entry.name], $("band").value))
    .filter((entry) => [...entry.names, entry.family].some((name) => plain(name).includes(wanted)));
  return families().flatMap((name) => {
    const members = levelsOf(name, found, lengths);
    return members.length ? [element("h3", {}, name), ...members.map((entry) => namedCard(entry, lengths[entry.name]))] : [];
  });
}

/** The saved games and drafts, newest first. */
function ownWork() {
  const saved = store.keys().map((key) => [key, store.get(key)]).filter(([, record]) => record?.time);
  return saved.toSorted(([, a], [, b]) => b.time - a.time).map(([key, record]) => {
    const id = key.slice(key.indexOf("/") + 1);
    const when = new Date(record.time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
    if (record.history) {
      const fields = { puzzle: record.puzzle, draft: id, metric: record.metric ?? "", tab: "edit" };
      return { key, when, fields, title: nameOf(record), svg: ask("draft", draftIn(record))?.svg };
    }
    const fields = { puzzle: id, name: record.name, ...(place.tab === "edit" && { tab: "" }) };
    return { key, when, fields, title: titleOf(fields), svg: ask("play", game.replaying(id, record.moves))?.svg };
  });
}

function ownCard({ key, when, fields, title, svg }) {
  const remove = () => confirm(`Remove “${title}” of ${when} for good?`) && store.remove(key);
  return element("div", { "data-key": key }, card(fields, svg, title, when), button(remove, { class: "quiet" }, "Remove"));
}

function drawShuffle() {
  const answer = shuffle && ask("shuffle", shuffle);
  $("shuffler").hidden = ![ALL, "Tiles"].includes(family);
  write("shuffle-note", answer?.error ? sentence(answer.error) : shuffle ? "Shuffling…" : "");
  if (answer?.puzzle) open({ puzzle: answer.puzzle, name: `Shuffled tiles, ${shuffle.width} × ${shuffle.height}` });
}

export function drawCatalogue() {
  if (!$("catalogue-dialog").open) return void (shuffle = null);
  const choices = [ALL, ...families(), YOURS];
  fill("families", choices, () => choices.map((name) => element("button", { value: name }, name)));
  press("families", family);
  $("filters").hidden = family === YOURS;
  $("backup").hidden = family !== YOURS;
  drawShuffle();
  const orElse = (cards, words) => (cards.length ? cards : [element("p", { class: "note" }, words)]);
  if (family === YOURS) {
    const work = ownWork();
    return fill("catalogue", [JSON.stringify(work)], () => orElse(work.map(ownCard), "Games that you begin and designs that you draw are kept here."));
  }
  for (const { puzzle } of entries()) game.noteIfSolved(puzzle);
  const lengths = askLengths();
  const progress = entries().map(({ puzzle }) => game.savedGame(puzzle)).map(({ moves, solved }) => [moves.length, solved]);
  const shown = [lengths, family, $("search").value, $("band").value, JSON.stringify(progress)];
  fill("catalogue", shown, () => orElse(namedCards(lengths ?? {}), lengths ? "No puzzle is like that." : "Measuring…"));
}

onChoice("families", (name) => {
  family = name;
  redraw();
});
$("export").onclick = exportAll;
$("import").onclick = () => $("import-file").click();
$("import-file").onchange = ({ target }) => target.files[0] && importAll(target.files[0]).finally(() => (target.value = ""));
$("search").oninput = $("band").onchange = redraw;
$("shuffler").onsubmit = (event) => {
  event.preventDefault();
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  shuffle = { height: $("shuffle-height").valueAsNumber, width: $("shuffle-width").valueAsNumber, seed };
  redraw();
};
