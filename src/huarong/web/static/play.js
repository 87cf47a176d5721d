// The Play tab: the board, the scores, hints, and the solution playing itself.

import { $, count, number, picture, sentence } from "./dom.js";
import { makePlayable } from "./drag.js";
import { game } from "./game.js";
import { moverOf } from "./paths.js";
import { Stage } from "./stage.js";

const WAY_NAMES = { U: "up", D: "down", L: "left", R: "right" };
const KEYS = { z: "undo", y: "redo", h: "hint", n: "step", w: "watch" };

let stage;
/** Stands for the showing that is under way, if there is one. */
let showing = null;

const millisecondsPerCell = () => (showing ? 520 / 2 ** $("speed").value : 110);

export function showGoal(id, svg) {
  $(`${id}-card`).hidden = !svg;
  $(id).replaceChildren(svg ? picture(svg) : "");
}

export function pause() {
  setShowing(null);
}

function setShowing(token) {
  showing = token;
  $("watch").querySelector("span").textContent = token ? "Pause" : "Watch";
  $("watch").querySelector("use").setAttribute("href", token ? "#i-pause" : "#i-play");
}

async function makeBestMove(isWanted = () => true) {
  const move = (await game.settledAdvice())?.move;
  if (!move || !isWanted()) return null;
  await game.move(() => game.advice?.move);
  return move;
}

async function watch() {
  const token = {};
  setShowing(token);
  try {
    while (showing === token) {
      const move = await makeBestMove(() => showing === token);
      if (!move) break;
      const wait = millisecondsPerCell() * (move.path.length + 0.4);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  } finally {
    if (showing === token) pause();
  }
}

async function hint() {
  const move = (await game.settledAdvice())?.move;
  if (move) pointOut(move);
}

export function pointOut(move) {
  const index = moverOf(game.position, move);
  if (index < 0) return;
  stage.showArrow(index, move);
  stage.groups[index].focus({ preventScroll: true });
  const ways = [...move.path].map((way) => WAY_NAMES[way]).join(", ");
  $("note").textContent = `Move ${move.piece} ${ways}.`;
}

function distanceOf(advice) {
  if (advice.status === "solved") return number(advice.distance);
  if (advice.status === "unsolvable") return "∞";
  return advice.lower_bound ? `≥ ${number(advice.lower_bound)}` : "?";
}

function noteOn({ status, reason }) {
  if (status === "unsolvable") return sentence(`proven unsolvable: ${reason ?? "no position within reach is a goal"}`);
  if (status === "gave_up") return sentence(`no hint, and no exact distance: ${reason}`);
  const { solved, goal, goal_svg } = game.position;
  if (solved) return "This position is a goal.";
  if (goal_svg) return "Drag the pieces until they match the goal.";
  return `Drag ${goal[0].label} to the dashed outline.`;
}

function showScores() {
  const { advice, startAdvice, position, metric } = game;
  const [made, best] = [position.made[metric], startAdvice?.distance];
  $("made").textContent = number(made);
  $("made-label").textContent = `${metric}${made === 1 ? "" : "s"} made`;
  $("best").textContent = startAdvice ? distanceOf(startAdvice) : "…";
  $("distance").classList.toggle("stale", !advice);
  $("undo").disabled = $("restart").disabled = !game.moves.length;
  $("redo").disabled = !game.undone.length;
  $("victory").hidden = !position.solved || !made;
  const praise = made === best ? ": none fewer will do" : best ? `; the best is ${number(best)}` : "";
  $("victory-note").textContent = `${count(made, metric)}${praise}`;
  if (!startAdvice) $("distance").textContent = "…";
  $("note").textContent = advice ? noteOn(advice) : startAdvice ? "" : "Searching…";
  if (advice || !startAdvice) {
    for (const id of ["hint", "step", "watch"]) $(id).disabled = Boolean(advice && !advice.move);
    $("distance-label").textContent = `${metric}${advice?.distance === 1 ? "" : "s"} to go`;
    $("progress").value = best && advice?.status === "solved" ? 1 - advice.distance / best : 0;
  }
  if (advice) $("distance").textContent = distanceOf(advice);
}

game.on("load", () => {
  pause();
  stage = new Stage($("board"), game.position);
  makePlayable(stage, pause);
  showGoal("goal", game.position.goal_svg);
});
game.on("position", () => {
  const nearest = [...game.moves.slice(-1), ...game.undone.slice(0, 1)];
  stage.show(game.position, nearest, millisecondsPerCell());
});
game.on("position advice", showScores);

const ACTIONS = {
  undo: () => game.undo(),
  redo: () => game.redo(),
  restart: () => game.undo(Infinity),
  step: () => makeBestMove(),
  hint,
};
for (const [id, act] of Object.entries(ACTIONS)) {
  $(id).onclick = () => {
    pause();
    act();
  };
}
$("watch").onclick = () => (showing ? pause() : watch());

/** The button that a key stands for. */
export function buttonFor({ key, shiftKey }) {
  return key.toLowerCase() === "z" && shiftKey ? "redo" : KEYS[key.toLowerCase()];
}
