// The list of moves: those that were made, and then the rest of a solution in plain words.

import { ask } from "./api.js";
import { $, element, fill, write } from "./dom.js";
import * as game from "./game.js";
import { inWords } from "./paths.js";
import { amend, place } from "./place.js";
import { adviceShown } from "./play.js";
import { count } from "./words.js";

const MOST_MADE = 300;

export function drawMoves() {
  write("list-toggle", place.list ? "Hide the moves" : "List the moves");
  $("moves").hidden = !place.list;
  if (!place.list) return;
  const [advice, position, { moves }] = [adviceShown(), game.position(), game.record()];
  const left = advice?.distance ?? advice?.best?.length;
  // A shorter solution is another answer to the same question.
  const answer = left && ask("solution", { puzzle: position.puzzle, metric: game.metric() }, left);
  $("moves").ariaBusy = !advice || Boolean(left && !answer);
  if (!advice || (left && !answer)) return;
  const [made, words] = [moves.slice(-MOST_MADE), answer?.words ?? []];
  fill("moves-list", [position, answer], () => [
    ...made.map((move) => element("li", { class: "made" }, inWords(move))),
    ...words.map((sentence, index) => element("li", index ? {} : { "aria-current": "step" }, sentence)),
  ]);
  $("moves-list").start = moves.length - made.length + 1;
  write("moves-note", left > words.length ? `${count(left - words.length, game.metric())} more will be listed as you go.` : "");
  if ($("moves-list").dataset.made !== String(moves.length)) showNext(made.length);
  $("moves-list").dataset.made = moves.length;
}

function showNext(made) {
  $("moves-list").scrollTop = $("moves-list").children[Math.max(0, made - 1)]?.offsetTop ?? 0;
}

$("list-toggle").onclick = () => {
  delete $("moves-list").dataset.made;
  amend({ list: place.list ? "" : "moves" });
};
