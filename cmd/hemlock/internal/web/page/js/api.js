// Calls the server's JSON API.

/** What the server said was wrong, and with which key of the request. */
export class Refusal extends Error {
  /** @param {{error: string, field?: string}} reply */
  constructor(reply) {
    super(reply.error);
    this.field = reply.field ?? "";
  }
}

const BUSY = 503;
const RETRIES = 5;
const RETRY_MS = 600;

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

/**
 * @param {string} path
 * @param {object | null} body Null for a GET.
 * @param {AbortSignal} signal
 */
async function send(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(`api/${path}`, { ...post, signal }).catch(() => {
      signal.throwIfAborted();
      throw new Refusal({ error: "The server cannot be reached. Is hemlock serve still running?" });
    });
    if (response.ok) return response;
    if (response.status !== BUSY || attempt === RETRIES) throw new Refusal(await response.json());
    await pause(RETRY_MS, signal);
  }
}

/**
 * @template Reply
 * @param {string} path
 * @param {object | null} body Null for a GET.
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function call(path, body, signal) {
  const reply = await (await send(path, body, signal)).json();
  signal.throwIfAborted();
  return reply;
}

/**
 * Passes on each line of a reply as it comes.
 * @template Reply
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(reply: Reply) => void} receive
 */
export async function stream(path, body, signal, receive) {
  const reader = (await send(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    signal.throwIfAborted();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const reply of lines.map((line) => JSON.parse(line))) {
      if (reply.error) throw new Refusal(reply);
      receive(reply);
    }
  }
}

/** Runs one job at a time. A new job, or leaving the view, cancels the last on the server too. */
export class Latest {
  #current = new AbortController();

  /** @param {AbortSignal} view */
  constructor(view) {
    view.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    this.#current.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   * @param {(refusal: Refusal) => void} fail
   */
  async run(job, fail) {
    this.cancel();
    const { signal } = (this.#current = new AbortController());
    try {
      await job(signal);
    } catch (error) {
      if (signal.aborted) return;
      fail(error instanceof Refusal ? error : new Refusal({ error: String(error) }));
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
