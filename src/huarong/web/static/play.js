// The board in play: its scores, hints, and the solution playing itself.

import { askAgain } from "./api.js";
import { $, hasChanged, showPicture, write } from "./dom.js";
import { makePlayable, stepByKey } from "./drag.js";
import { redraw } from "./drawing.js";
import { markedMove } from "./example.js";
import * as game from "./game.js";
import { inWords, moverOf } from "./paths.js";
import { place } from "./place.js";
import { Stage } from "./stage.js";
import { store } from "./store.js";
import { bounds, count, number, sentence, WAITING } from "./words.js";

let stage;
/** Stands for the showing that is under way, if there is one. */
let showing = null;
/** Whether a hint is wanted for the position. */
let isHinted = false;

/** Beside the list of moves, the next one is always shown. */
const wantsHint = () => isHinted || Boolean(place.list && !place.tab);

const millisecondsPerCell = () => (showing ? 520 / 2 ** $("speed").value : 110);

function pause() {
  showing = null;
  redraw();
}

export function stopShowingIfLeft() {
  if (hasChanged("scene", place.puzzle, place.tab, document.querySelector("dialog[open]")) && showing) pause();
}

async function watch() {
  const token = (showing = {});
  const isOn = () => showing === token;
  for (let move; (move = await game.makeAdvisedMove(isOn)); ) {
    await new Promise((resolve) => setTimeout(resolve, millisecondsPerCell() * (move.path.length + 0.4)));
  }
  if (isOn()) pause();
}

export const focusBoard = () => $("board").focus({ preventScroll: true });
export const adviceShown = () => game.advice(!showing);

export function drawPlay() {
  const [position, advice] = [game.position(), adviceShown()];
  drawBoard(position, advice);
  drawScores(position, advice, game.startAdvice());
  drawButtons(advice);
  game.noteIfSolved(place.puzzle);
}

function drawBoard(position, advice) {
  const { moves, undone } = game.record();
  const question = game.replaying(place.puzzle, moves);
  if (hasChanged("question", JSON.stringify(question))) isHinted = false;
  $("board").ariaBusy = !position;
  $("board").classList.toggle("outdated", !game.start() || (!position && stage?.puzzle !== question.puzzle));
  $("goal-card").hidden = !game.start()?.goal_svg;
  showPicture("goal", game.start()?.goal_svg);
  if (!position) return stage?.showArrow(null);

  if (stage?.puzzle !== question.puzzle) {
    const hadFocus = $("board").contains(document.activeElement);
    stage = Object.assign(new Stage($("board"), position), { puzzle: question.puzzle });
    makePlayable(stage, pause);
    if (hadFocus) focusBoard();
  }
  if (hasChanged("position", position, stage)) {
    stage.show(position, [...moves.slice(-1), ...undone.slice(0, 1)], millisecondsPerCell());
  }
  const hinted = wantsHint() && game.advisedMove(advice);
  const arrow = hinted || (!moves.length && markedMove());
  if (!hasChanged("arrow", JSON.stringify(arrow), stage, wantsHint()) && stage.arrow) return;
  const index = arrow ? moverOf(position, arrow) : -1;
  stage.showArrow(index < 0 ? null : arrow, index, hinted ? "hint" : "mark");
  if (hinted && isHinted) stage.groups[index].focus({ preventScroll: true });
}

export function distanceOf(advice) {
  if (!advice) return WAITING;
  if (advice.status === "solved") return number(advice.distance);
  if (advice.status === "unsolvable") return "∞";
  if (advice.best) return `${number(advice.lower_bound)}–${number(advice.best.length)}`;
  return advice.lower_bound ? `≥ ${number(advice.lower_bound)}` : "?";
}

function noteOn(position, advice) {
  const error = game.refusal() ?? advice?.error;
  if (error) return sentence(error);
  if (!advice) return position ? "Searching…" : "Waiting for the server…";
  const { status, reason, best, isSearching } = advice;
  const move = game.advisedMove(advice);
  if (wantsHint() && move) return `Move ${inWords(move)}${best ? ": the best move known, but not proven" : ""}.`;
  if (status === "unsolvable") return sentence(`proven unsolvable: ${reason ?? "no position within reach is a goal"}`);
  if (status === "gave_up") {
    const known = best ? `It takes ${bounds(advice)}. Hints follow the best solution known.` : "No solution is known yet.";
    return `${known} ${isSearching ? "Searching on…" : sentence(reason)}`;
  }
  if (position.solved) return "This position is a goal.";
  return position.goal_svg ? "Drag the pieces until they match the goal." : `Drag ${position.goal[0].label} to the dashed outline.`;
}

function drawScores(position, advice, startAdvice) {
  const [made, metric, best] = [game.made(), game.metric(), startAdvice?.distance];
  const unit = (value) => (metric ? `${metric}${value === 1 ? "" : "s"} ` : "");
  write("distance", distanceOf(advice));
  write("distance-label", `${unit(advice?.distance)}to go`);
  write("made", position ? number(made) : WAITING);
  write("made-label", `${unit(made)}made`);
  write("best", distanceOf(startAdvice));
  write("note", noteOn(position, advice));
  $("scores").classList.toggle("bounded", startAdvice?.status === "gave_up" || advice?.status === "gave_up");
  const [whole, left] = [startAdvice, advice].map((each) => each?.distance ?? each?.best?.length);
  if (advice || !startAdvice) $("progress").value = whole && left !== undefined ? 1 - left / whole : 0;
  $("victory").hidden = !position?.solved || !made;
  const praise = made === best ? ": none fewer will do" : best ? `; the best is ${number(best)}` : "";
  write("victory-note", made ? `${count(made, metric)}${praise}` : "");
}

function drawButtons(advice) {
  const { moves, undone, earlier } = game.record();
  $("undo").disabled = !moves.length && Boolean(undone.length || !earlier.length);
  $("restart").disabled = !moves.length;
  $("resume").hidden = !earlier.length;
  $("redo").disabled = !undone.length;
  for (const id of ["hint", "step", "watch"]) $(id).disabled = Boolean(advice && !game.advisedMove(advice));
  $("search-again").hidden = advice?.status !== "gave_up" || Boolean(advice.isSearching || advice.best);
  write("watch-label", showing ? "Pause" : "Watch");
  $("watch").querySelector("use").setAttribute("href", showing ? "#i-pause" : "#i-play");
  if (hasChanged("speed", store.get("speed"))) $("speed").value = store.get("speed") ?? $("speed").defaultValue;
}

const pausing = (act) => (given) => {
  pause();
  act(given);
};

export const ACTIONS = {
  undo: pausing(() => game.undo()),
  redo: pausing(() => game.redo()),
  restart: pausing(() => game.restart()),
  resume: pausing(() => game.resumeEarlier()),
  step: pausing(() => game.makeAdvisedMove()),
  hint: pausing(() => game.move(() => void (isHinted = true)).then(redraw)),
  watch: () => (showing ? pause() : watch()),
};
export const pressArrow = pausing((way) => game.move((position) => stepByKey(stage, position, way)));

for (const [id, act] of Object.entries(ACTIONS)) $(id).onclick = act;
$("search-again").onclick = askAgain;
$("speed").oninput = () => store.set("speed", $("speed").value);
