// The page as a whole. All that it shows follows from the address (place.js), the store (store.js)
// and the server's answers (api.js).

import { ask, dropUnwanted } from "./api.js";
import { drawCatalogue, drawNextLevel, entryOf, titleOf } from "./catalogue.js";
import { $, hasChanged, onChoice, press, write } from "./dom.js";
import { draft, nameOf, review, savedDraft } from "./draft.js";
import { startDrawing } from "./drawing.js";
import { drawEdit } from "./edit.js";
import { drawEstimates } from "./estimates.js";
import { drawExample } from "./example.js";
import * as game from "./game.js";
import { drawImprove } from "./improve.js";
import "./input.js";
import { drawMoves } from "./moves.js";
import { drawNotices, notify } from "./notices.js";
import { drawPaste } from "./paste.js";
import { go, place } from "./place.js";
import { drawPlay, stopShowingIfLeft } from "./play.js";
import { drawSearch } from "./search.js";
import { drawShare } from "./share.js";
import { store } from "./store.js";
import { drawTable } from "./table.js";
import { count, forPage, WAITING } from "./words.js";

const TABS = { play: [drawPlay, drawMoves, drawNextLevel], edit: [drawEdit], lab: [drawPlay, drawNextLevel, drawEstimates, drawTable, drawImprove] };
const ALWAYS = [drawHeading, drawSettings, drawExample, drawSearch, drawCatalogue, drawPaste, drawShare];
const METRICS = {
  step: "A step is one piece going one cell.",
  slide: "A slide is one piece going any distance in a line.",
  move: "A move is one piece going along any path.",
};

function draw() {
  game.settlePuzzle();
  const tab = (document.body.dataset.tab = place.tab || "play");
  press("tabs", tab);
  stopShowingIfLeft();
  for (const view of [...TABS[tab], ...ALWAYS]) view();
  dropUnwanted();
  tellOfPort();
  drawNotices();
}

function tellOfPort() {
  const busy = ask("catalogue")?.busy_port;
  if (!hasChanged("port", busy) || !busy) return;
  notify(`port ${busy} was busy, so this page has another address, and cannot see the games and designs that you keep there. To bring them here, use Export and Import under Puzzles, Yours`);
}

function subtitleOf(start) {
  if (place.tab === "edit") return "Checked as you draw";
  if (savedDraft() && review() && !review().puzzle) return "Your design is unfinished; this is the last whole puzzle";
  const entry = entryOf(place.puzzle);
  if (entry?.simplified) return `${entry.simplified} · ${entry.pinyin}`;
  return start ? `${start.width} × ${start.height}, ${count(start.pieces.length, "piece")}` : "";
}

function drawHeading() {
  const start = game.start();
  const title = savedDraft() ? nameOf(savedDraft()) : start ? titleOf(place) : WAITING;
  write("title", title);
  write("subtitle", subtitleOf(start));
  write("assumed", place.assumed && `Assumed: ${forPage(place.assumed)}.`);
  document.title = `${title} · huarong`;
  $("open-share").disabled = place.tab === "edit" && Boolean(review()) && !review().puzzle;
}

function drawSettings() {
  const metric = place.tab === "edit" ? place.metric || (draft()?.axis ? "slide" : "step") : game.metric();
  press("metrics", metric);
  if (metric) write("metric-help", METRICS[metric]);
  document.documentElement.dataset.theme = store.get("theme") ?? "";
}

onChoice("tabs", (tab) => go({ tab: tab === "play" ? "" : tab }));
onChoice("metrics", game.countIn);
$("theme").onclick = () => {
  const shown = store.get("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  store.set("theme", shown === "dark" ? "light" : "dark");
};
addEventListener("unhandledrejection", ({ reason }) => notify(reason.message));
startDrawing(draw);
