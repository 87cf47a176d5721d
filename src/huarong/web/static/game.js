// The game of the window's puzzle: the moves made, and what the server says of the position.

import { ask, askTwice } from "./api.js";
import { review, savedDraft } from "./draft.js";
import { until } from "./drawing.js";
import { notify } from "./notices.js";
import { placesAlong, same } from "./paths.js";
import { amend, arrival, lastPlace, noPuzzle, place, remember } from "./place.js";
import { store } from "./store.js";
import { forPage } from "./words.js";

/** The server replays no more than about this many moves; see `withBase`. */
const STRETCH = 500;
const KEPT_GAMES = 20;

/** Make the window's puzzle the text of its draft, or else the server's own spelling of it. */
export function settlePuzzle() {
  if (savedDraft()) {
    const text = review()?.puzzle;
    if (text && text !== place.puzzle) amend({ puzzle: text });
    return remember();
  }
  if (!place.puzzle) return ask("catalogue")?.first && amend({ puzzle: ask("catalogue").first });
  const read = ask("play", { puzzle: place.puzzle });
  if (!read) return;
  if (read.error) {
    notify(`the link's puzzle cannot be read: ${forPage(read.error)}`);
    amend(lastPlace().puzzle === place.puzzle ? noPuzzle() : lastPlace(), 0);
  } else if (read.puzzle === place.puzzle) remember();
  else amend({ ...fieldsOf(read), name: place.name || read.name });
}

export const fieldsOf = ({ puzzle, name, assumed }) => ({ puzzle, name, assumed: assumed.join("; ") });

/** The puzzle before any move; undefined while it is awaited, as is all that follows from it. */
export function start() {
  const read = place.puzzle && ask("play", { puzzle: place.puzzle });
  const isSettled = savedDraft() ? review() : read?.puzzle === place.puzzle;
  return isSettled && read?.pieces ? read : undefined;
}

export const metric = () => place.metric || start()?.metric;

/** The `moves` made and `undone`, the `earlier` games, and the best lengths that `solved` it. */
export const savedGame = (puzzle) => ({ moves: [], undone: [], earlier: [], ...store.get(`game/${puzzle}`) });

export function record() {
  const saved = savedGame(place.puzzle);
  return saved.time < arrival() ? setAside(saved) : saved;
}

/** The same, back at the start, with its game among the earlier ones. */
export function setAside(game) {
  const { moves, undone, earlier } = game;
  if (!moves.length) return game;
  return { ...game, moves: [], undone: [], earlier: [...earlier, { moves, undone }].slice(-KEPT_GAMES) };
}

/** The question whose answer is the position after these moves. */
export function replaying(puzzle, moves) {
  const first = Math.max(0, moves.findLastIndex((move) => move.base));
  const since = moves.slice(first).map(({ base, ...move }) => move);
  return { puzzle: moves[first]?.base?.puzzle ?? puzzle, ...(since.length && { moves: since }) };
}

const replayed = () => start() && ask("play", replaying(place.puzzle, record().moves));
export const position = () => (replayed()?.pieces ? replayed() : undefined);
export const refusal = () => replayed()?.error;

const lengthOf = (moves, end, unit) => (moves.findLast((move) => move.base)?.base.made[unit] ?? 0) + end.made[unit];

/** The length of the game so far. */
export const made = (unit = metric()) => position() && lengthOf(record().moves, position(), unit);

/** If this puzzle's saved game ends at a goal, keep its lengths where they are the best so far. */
export function noteIfSolved(puzzle) {
  const saved = savedGame(puzzle);
  const end = saved.moves.length && ask("play", replaying(puzzle, saved.moves));
  if (!end?.solved) return;
  const best = (unit) => Math.min(lengthOf(saved.moves, end, unit), saved.solved?.[unit] ?? Infinity);
  const solved = Object.fromEntries(Object.keys(end.made).map((unit) => [unit, best(unit)]));
  if (JSON.stringify(solved) !== JSON.stringify(saved.solved)) store.set(`game/${puzzle}`, { ...saved, solved });
}

/** Where the quick search finds no solution, one more runs beside the thorough one, for any at all. */
function adviceAt({ puzzle }, isPatient) {
  const question = { puzzle, metric: metric() };
  const given = askTwice("hint", question, { isPatient });
  if (given?.status !== "gave_up" || given.best) return given;
  const first = ask("hint", { ...question, first: true });
  return first?.status === "solved" ? first : { ...given, best: first?.best, isSearching: given.isSearching || !first };
}

export const startAdvice = () => start() && adviceAt(start());

/** The start's hint explores the space. Moves must not cut that short, since it answers them all. */
export const advice = (isPatient) => startAdvice() && position() && adviceAt(position(), isPatient);

export const advisedMove = (given) => given?.move ?? given?.best?.move;

function save(changes) {
  store.set(`game/${place.puzzle}`, { ...record(), ...changes, name: savedDraft()?.name ?? place.name, metric: place.metric, time: Date.now() });
}

/** A game is counted in its own metric, whenever it is taken up again. */
export function countIn(metric) {
  // A counterexample refutes a claim in one metric only.
  amend({ metric, at: "", ...(metric !== (place.metric || start()?.metric) && { refutes: "", mark: "" }) });
  const key = savedDraft() ? `draft/${place.draft}` : `game/${place.puzzle}`;
  store.set(key, { ...(savedDraft() ?? savedGame(place.puzzle)), metric });
}

/** Now and then a move carries the position before it, so that a game may be of any length. */
function withBase(move) {
  const { moves } = record();
  const isDue = replaying(place.puzzle, moves).moves?.length >= STRETCH;
  // One piece's moves may count as one, and so are not parted.
  if (!isDue || same(placesAlong(moves.at(-1)).at(-1), move.from)) return move;
  const lengths = Object.fromEntries(Object.keys(position().made).map((unit) => [unit, made(unit)]));
  return { ...move, base: { puzzle: position().puzzle, made: lengths } };
}

let queue = Promise.resolve();

/** Act once all earlier actions are in, and `isReady` holds; but not if the puzzle has changed. */
function inTurn(isReady, act) {
  const puzzle = start()?.puzzle;
  const isLeft = () => puzzle && puzzle !== place.puzzle;
  const done = queue.then(() => until(() => isLeft() || isReady())).then(() => (isLeft() ? undefined : act()));
  queue = done.catch(() => {});
  return done;
}

function play(chosen) {
  if (chosen) save({ moves: [...record().moves, withBase(chosen)], undone: [] });
  return chosen;
}

/** `choose` gets the position that earlier actions lead to, and gives a move from it, if any. */
export const move = (choose) => inTurn(replayed, () => position() && play(choose(position())));

export const makeAdvisedMove = (isWanted = () => true) =>
  inTurn(
    () => !isWanted() || refusal() || advice(false),
    () => isWanted() && play(advisedMove(advice(false))),
  );

const atOnce = (act) => () => inTurn(() => true, () => act(record()));

/** The latest earlier game takes the place of this one, which becomes the earliest. */
function swapGames({ moves, undone, earlier }) {
  const kept = moves.length ? [{ moves, undone }] : [];
  if (earlier.length) save({ ...earlier.at(-1), earlier: [...kept, ...earlier.slice(0, -1)] });
}

/** At the start, with nothing to redo, it undoes the restart. */
export const undo = atOnce((game) => {
  const { moves, undone } = game;
  if (moves.length) save({ moves: moves.slice(0, -1), undone: [moves.at(-1), ...undone] });
  else if (!undone.length) swapGames(game);
});
export const redo = atOnce(({ moves, undone }) => undone.length && save({ moves: [...moves, undone[0]], undone: undone.slice(1) }));
export const restart = atOnce((game) => save(setAside(game)));
export const resumeEarlier = atOnce(swapGames);
