// Asking the server, which alone knows the rules.

export class Refusal extends Error {
  constructor({ error, line }) {
    super(error);
    this.line = line;
  }
}

export async function ask(path, body, signal) {
  const how = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { ...how, signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal({ error: "the server does not answer; is `huarong serve` still running?" });
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** Questions of which only the newest matters. Dropping one stops its search on the server. */
export class Line {
  #controller;

  drop() {
    this.#controller?.abort();
  }

  /** The answer; a refusal as `gave_up`; or null once a newer question has replaced this one. */
  async ask(path, body) {
    this.drop();
    const { signal } = (this.#controller = new AbortController());
    try {
      return await ask(path, body, signal);
    } catch (error) {
      return signal.aborted ? null : { status: "gave_up", reason: error.message };
    }
  }
}
