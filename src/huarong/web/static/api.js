// Asking the server, which alone knows the rules. Each drawing asks all that it needs to know, and
// gets what has come so far. So an answer is only ever shown for its own question.

import { redraw } from "./drawing.js";

const KEPT_ANSWERS = 300;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 4000];
const SILENT = "the server does not answer. Is `huarong serve` still running?";

const questions = new Map();

const keyOf = (route, body, version) => JSON.stringify([route, body, version]);

/** The answer, which is `{ error, line }` for a refusal; undefined while it is awaited.
 * Under another `version`, the same question is put again. */
export function ask(route, body, version) {
  const key = keyOf(route, body, version);
  if (!questions.has(key)) {
    questions.set(key, { controller: new AbortController() });
    pursue(questions.get(key), route, body);
  }
  return Object.assign(questions.get(key), { isWanted: true }).answer;
}

/** A quick answer; and if that gave up, a thorough one. Until then, it `isSearching`.
 * Unless it `isPatient`, it starts no thorough search, but still takes one that has ended. */
export function askTwice(route, body, { isPatient = true, haste = { quick: true } } = {}) {
  const quick = ask(route, { ...body, ...haste });
  if (quick?.status !== "gave_up") return quick;
  const hasEnded = questions.get(keyOf(route, body))?.answer;
  return ((isPatient || hasEnded) && ask(route, body)) || { ...quick, isSearching: true };
}

/** After a drawing. Dropping a question stops its search, and only a full answer is worth keeping. */
export function dropUnwanted() {
  for (const [key, question] of questions) {
    const { answer, isWanted, controller } = question;
    question.isWanted = false;
    if (isWanted || (answer && !isFailure(answer) && questions.size <= KEPT_ANSWERS)) continue;
    controller.abort();
    questions.delete(key);
  }
}

export function askAgain() {
  for (const [key, { answer }] of questions) if (answer && isFailure(answer)) questions.delete(key);
  redraw();
}

/** Why some question is having to be sent again, if one is. */
export const trouble = () => [...questions.values()].find((question) => question.trouble)?.trouble;

const isFailure = ({ error, status, reason }) => error || status === "gave_up" || (!status && reason);

async function pursue(question, route, body) {
  const { signal } = question.controller;
  const how = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  for (let pause = FIRST_PAUSE; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      const response = await fetch(`api/${route}`, { ...how, signal });
      if (response.status === 429 || response.status === 503) question.trouble = "the server is busy";
      else if (response.status >= 500) question.trouble = (await response.json()).error;
      else Object.assign(question, { answer: await response.json(), trouble: null });
    } catch {
      question.trouble = SILENT;
    }
    if (signal.aborted) return;
    redraw();
    if (question.answer) return;
    // Unevenly, or a whole class would come back at the same moment.
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}
